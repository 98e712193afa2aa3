/** The controls and blocks that the panels are made of. */
import type { Reading } from "@throng/client";
import { whenever, type Cell } from "../model/cell.js";
import { css, type Colour } from "../model/palette.js";
import { clickable, element, styled, type Child } from "./dom.js";
import { icon, type IconName } from "./icons.js";

export function button(label: string, action: () => void): HTMLButtonElement {
  return clickable(element("button", { type: "button" }, label), action);
}

export function iconButton(name: IconName, label: string, action: () => void): HTMLButtonElement {
  const attributes = { type: "button", "aria-label": label, title: label };
  return clickable(element("button.square", attributes, icon(name)), action);
}

export function setPressed(target: Element, isPressed: boolean): void {
  target.setAttribute("aria-pressed", String(isPressed));
}

/** Disables a control for as long as there is a hindrance, and gives that as its tooltip. */
export function hinder(control: HTMLButtonElement | HTMLSelectElement, hindrance: string): void {
  control.disabled = hindrance !== "";
  control.title = hindrance || (control.getAttribute("aria-label") ?? "");
}

export function checkbox(label: string, cell: Cell<boolean>): HTMLElement {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => (cell.value = box.checked));
  whenever([cell], () => (box.checked = cell.value));
  return element("label.check", box, label);
}

/** A row of buttons, of which one is down. */
export function segments<T>(cell: Cell<T>, choices: [value: T, label: string][]): HTMLElement {
  const buttons = choices.map(([value, label]) => button(label, () => (cell.value = value)));
  whenever([cell], () =>
    buttons.forEach((each, index) => setPressed(each, choices[index][0] === cell.value)),
  );
  return element("div.segments", ...buttons);
}

export function dropdown(label: string, choose: (value: string) => void): HTMLSelectElement {
  const select = element("select", { "aria-label": label, title: label });
  select.addEventListener("change", () => {
    choose(select.value);
    // The arrow keys are the timeline's again.
    if (!select.matches(":focus-visible")) {
      select.blur();
    }
  });
  return select;
}

export function offer(
  select: HTMLSelectElement,
  values: string[],
  chosen: string,
  labelOf = (value: string) => value,
): void {
  const all = values.includes(chosen) ? values : [...values, chosen];
  if (all.length !== select.length || all.some((value, at) => select.options[at].value !== value)) {
    select.replaceChildren(...all.map((value) => element("option", { value }, labelOf(value))));
  }
  select.value = chosen;
}

export function section(title: string, ...contents: Child[]): HTMLElement {
  return element("section", { "aria-label": title }, element("h2", title), ...contents);
}

export function swatch(colour: Colour): HTMLElement {
  return styled(element("i.swatch"), { background: css(colour) });
}

export function meter(share: number): HTMLElement {
  const width = `${Math.round(100 * Math.min(Math.max(share, 0), 1))}%`;
  return element("div.meter", styled(element("i"), { width }));
}

export function note(text: string): HTMLElement {
  return element("p.note", text);
}

/** Names and values in two columns. A row with no value is left out. */
export function facts(rows: [name: Child, value: Child][]): HTMLElement {
  const given = rows.filter(([, value]) => value !== undefined && value !== false);
  const cells = given.flatMap(([name, value]) => [element("dt", name), element("dd", value)]);
  return element("dl.facts", ...cells);
}

export function readings(list: Reading[]): HTMLElement {
  return facts(list.map(({ name, value }) => [name, value]));
}
