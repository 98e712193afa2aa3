/** The keyboard's shortcuts, and the help that lists them. */
import { toggle } from "../model/cell.js";
import type { Model } from "../model/model.js";
import { groupings } from "../model/options.js";
import { element } from "./dom.js";
import { iconButton, section } from "./widgets.js";

/** One with no action is only listed. `keys` are as `KeyboardEvent.key` gives them. */
type Shortcut = [keys: string[], help: string, action?: (event: KeyboardEvent) => void];

const keyNames: Partial<Record<string, string>> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
};

function shortcutsOf(model: Model, focusSearch: () => void, showHelp: () => void) {
  const { playhead, viewpoint, options, sandbox, selected, session, feed } = model;
  const step = ({ key, shiftKey }: KeyboardEvent) =>
    playhead.step((key === "ArrowLeft" ? -1 : 1) * (shiftKey ? session.tickRate : 1));
  const recolour = () => {
    const next = (groupings.indexOf(options.colourBy.value) + 1) % groupings.length;
    options.colourBy.value = groupings[next];
  };
  const cancel = () => {
    selected.value = sandbox.tool.value === "select" ? 0 : selected.value;
    sandbox.tool.value = "select";
  };
  const table: Record<string, Shortcut[]> = {
    Time: [
      [[" "], "Play or pause the view", () => playhead.togglePlay(1)],
      [["r"], "Play backwards", () => playhead.togglePlay(-1)],
      [["ArrowLeft", "ArrowRight"], "Step a tick; with Shift, a second", step],
      [["[", "]"], "Previous or next mark", ({ key }) => playhead.goToMark(key === "[" ? -1 : 1)],
      [["l"], "Back to live", () => playhead.goLive()],
      [["Wheel"], "Zoom the timeline"],
      [["Double click"], "Select a mark's entity"],
    ],
    Camera: [
      [["Drag"], "Pan; so do W, A, S and D"],
      [["Right drag"], "Orbit; so does a drag with Shift"],
      [["Wheel"], "Zoom"],
      [["Double click"], "Go close"],
      [["t"], "Top-down or 3D", () => toggle(viewpoint.isTopDown)],
      [["f"], "Follow the selected, or the player", () => model.toggleFollow()],
      [["Home"], "Show the whole level", () => viewpoint.frame(feed.info.value?.bounds)],
    ],
    View: [
      [["/"], "Search", focusSearch],
      [["c"], "Colour by faction, state or archetype", recolour],
      [["n"], "Navmesh", () => toggle(options.showsNavmesh)],
      [["Escape"], "Cancel, or deselect", cancel],
      [["?"], "This help", showHelp],
    ],
    Player: [
      [["p"], "Drop a player", () => sandbox.toggle("drop")],
      [["w", "a", "s", "d"], "Walk"],
      [["Click"], "Walk to that ground"],
      [["h"], "Hit the selected, or the nearest", () => sandbox.hit(selected.value)],
    ],
  };
  return table;
}

/** Whether a key is meant for the control that has the focus. */
export function isTaken({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const matches = (selector: string) => target instanceof Element && target.matches(selector);
  const isTyping = matches("input:not([type=checkbox], [type=range]), dialog, dialog *");
  const isChoosing = matches("select, [type=range]") && /^(Arrow|Home)/.test(key);
  const isPressing = key === " " && matches("button, summary, input, select");
  return ctrlKey || metaKey || altKey || isTyping || isChoosing || isPressing;
}

/** Gives the help. */
export function attachShortcuts(model: Model, focusSearch: () => void): HTMLDialogElement {
  const dialog = element("dialog.help", { "aria-label": "Keys and mouse" });
  const table = shortcutsOf(model, focusSearch, () => dialog.showModal());
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const all = Object.values(table).flat();
    const action = all.find(([keys]) => keys.includes(key))?.[2];
    if (action && !isTaken(event)) {
      event.preventDefault();
      action(event);
    }
  });
  // A control that was clicked gives up the focus, or Space would press it again.
  addEventListener("pointerup", () => {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused.matches("button, summary, [type=checkbox]")) {
      focused.blur();
    }
  });
  const keycap = (key: string) =>
    element("kbd", keyNames[key] ?? (key.length === 1 ? key.toUpperCase() : key));
  const groups = Object.entries(table).map(([title, shortcuts]) => {
    const rows = shortcuts.map(([keys, help]) =>
      element("div.shortcut", element("span", ...keys.map(keycap)), help),
    );
    return section(title, ...rows);
  });
  const close = iconButton("close", "Close", () => dialog.close());
  dialog.append(element("div.line", element("h2", "Keys and mouse"), close));
  dialog.append(element("div.groups", ...groups));
  return dialog;
}
