/** The panel about the selected entity, or about the world while there is none. */
import type { Portrait } from "@throng/client";
import { Cell, whenever } from "../model/cell.js";
import { inspectHindrance } from "../model/hindrances.js";
import type { Model } from "../model/model.js";
import { groupColours } from "../model/palette.js";
import { amount, kindOf, nameOf, point, sentence } from "../model/wording.js";
import { brainDrawing } from "./brain.js";
import { element, refill } from "./dom.js";
import { plansView, portraitView } from "./portrait.js";
import { whyPanel } from "./why_panel.js";
import { checkbox, iconButton, meter, note, readings, section } from "./widgets.js";
import { segments, setPressed, swatch } from "./widgets.js";
import { worldView } from "./world_view.js";

export function inspector(model: Model): HTMLElement {
  const { session, subject, selected, feed } = model;
  const tab = new Cell<"mind" | "state" | "fields">("mind");
  const tabs = segments(tab, [
    ["mind", "Brain and why"],
    ["state", "State"],
    ["fields", "Fields"],
  ]);
  const mind = element("div", brainPanel(model), whyPanel(model));
  const page = element("div");
  whenever(
    [selected, tab, subject.inspection, session.status, feed.stats, model.chronicle.timeline],
    () => {
      const isWorld = selected.value === 0;
      const { portrait, fields } = subject.inspection.value?.answer ?? {};
      tabs.hidden = isWorld;
      mind.hidden = isWorld || tab.value !== "mind";
      if (isWorld) {
        refill(page, ...worldView(model, absence(model)));
      } else if (tab.value === "mind") {
        refill(page);
      } else if (!portrait || !fields) {
        refill(page, section("State", note(absence(model))));
      } else if (tab.value === "state") {
        refill(page, ...portraitView(portrait, (id) => model.reveal(id)));
      } else {
        refill(page, section("Fields", readings(fields)));
      }
    },
  );
  const body = element("div.scroll", mind, page);
  return element("aside.inspector", { "aria-label": "Inspector" }, heading(model), tabs, body);
}

function absence({ session, subject }: Model): string {
  const refusal = subject.inspection.value?.refusal;
  return inspectHindrance(session) || (refusal ? sentence(refusal) : "Inspecting…");
}

function heading(model: Model): HTMLElement {
  const { feed, selected, subject, viewpoint, options } = model;
  const title = element("h2");
  const summary = element("div.summary");
  const follow = iconButton("follow", "Follow", () => model.toggleFollow());
  const close = iconButton("close", "Deselect", () => (selected.value = 0));
  whenever(
    [feed.mirror, selected, subject.inspection, viewpoint.followed, options.colourBy],
    () => {
      const entity = feed.mirror.value.find(selected.value);
      follow.hidden = close.hidden = selected.value === 0;
      setPressed(follow, viewpoint.followed.value === selected.value);
      if (selected.value === 0) {
        refill(title, options.instance.value || "Main world");
        refill(
          summary,
          element("div.aside", "Click an NPC, or search for one, to see what it thinks."),
        );
      } else if (!entity) {
        refill(title, subject.explanation.value?.answer?.who?.name ?? `#${selected.value}`);
        refill(summary, element("div.aside", "It is not in the world at this tick."));
      } else {
        const grouping = options.colourBy.value;
        const colour = groupColours(feed.info.value, grouping)(entity[grouping]);
        const traits = [kindOf(entity), entity.key && entity.archetype, entity.faction];
        const health = `${amount(entity.hp)} / ${amount(entity.maxHp)}`;
        refill(title, swatch(colour), nameOf(entity));
        refill(
          summary,
          element(
            "div.line.aside",
            element("span", traits.filter(Boolean).join(" · ")),
            element("span.position", { title: "Position" }, point(entity.position)),
          ),
          entity.maxHp > 0 &&
            element("div.health", meter(entity.hp / entity.maxHp), element("span.number", health)),
          chips(subject.inspection.value?.answer?.portrait, entity.state),
        );
      }
    },
  );
  return element("header", element("div.line", title, follow, close), summary);
}

function chips(portrait: Portrait | undefined, state: string): HTMLElement {
  const { statePath = [], flags = [], isAsleep = false, target } = portrait ?? {};
  const path = statePath.join(" › ") || state;
  return element(
    "div.chips",
    path && element("span.chip.state", path),
    target?.name && element("span.chip.target", `→ ${target.name}`),
    ...[...flags, ...(isAsleep ? ["asleep"] : [])].map((flag) => element("span.chip", flag)),
  );
}

function brainPanel(model: Model): HTMLElement {
  const { subject, session } = model;
  const activeOnly = new Cell(false);
  const name = element("span.aside");
  const frame = element("div.brain-frame");
  const plans = element("div");
  const panel = section("Brain", frame, plans);
  panel.firstElementChild?.append(name, checkbox("Active only", activeOnly));
  let lastLit = "";
  whenever([subject.inspection, activeOnly, session.status], () => {
    const portrait = subject.inspection.value?.answer?.portrait;
    const nodes = portrait?.nodes ?? [];
    const lack = portrait ? "It has none." : absence(model);
    name.textContent = portrait?.brain ?? "";
    refill(frame, nodes.length > 0 ? brainDrawing(nodes, activeOnly.value) : note(lack));
    refill(plans, ...(portrait ? plansView(portrait) : []));
    const lit = [activeOnly.value, ...nodes.map(({ isActive }) => isActive)].join();
    if (lit !== lastLit) {
      lastLit = lit;
      scrollToInnermost(frame);
    }
  });
  return panel;
}

function scrollToInnermost(frame: HTMLElement): void {
  const node = [...frame.querySelectorAll(".node.active")].at(-1)?.getBoundingClientRect();
  const { top, bottom, height } = frame.getBoundingClientRect();
  if (node && (node.top < top || node.bottom > bottom)) {
    frame.scrollTop += node.bottom - bottom + height / 4;
  }
}
