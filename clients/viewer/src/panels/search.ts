/** Finds entities by id, key, archetype, faction or state. */
import type { Entity } from "@throng/client";
import type { Model } from "../model/model.js";
import { groupColours } from "../model/palette.js";
import { count, nameOf } from "../model/wording.js";
import { element } from "./dom.js";
import { icon } from "./icons.js";
import { swatch } from "./widgets.js";

const mostResults = 10;

export function searchBox(model: Model): { element: HTMLElement; focus: () => void } {
  const input = element("input", {
    type: "search",
    "aria-label": "Search",
    placeholder: "Find by id, key, archetype, faction or state",
    spellcheck: "false",
  });
  const list = element("div.results", { role: "listbox", hidden: true });
  let found: Entity[] = [];
  let active = 0;

  const choose = (entity: Entity | undefined) => {
    if (entity) {
      model.reveal(entity.id);
      input.value = "";
      input.blur();
    }
  };
  const show = () => {
    const grouping = model.options.colourBy.value;
    const colourOf = groupColours(model.feed.info.value, grouping);
    const rows = found.slice(0, mostResults).map((entity, index) => {
      const row = element(
        "div.result",
        { role: "option", "aria-selected": String(index === active) },
        swatch(colourOf(entity[grouping])),
        element("b", nameOf(entity)),
        element("span", [entity.faction, entity.state].filter(Boolean).join(" · ")),
      );
      row.addEventListener("mousedown", () => choose(entity));
      return row;
    });
    const total = found.length === 0 ? "Nothing matches." : `${count(found.length)} found`;
    list.replaceChildren(...rows, element("p.note", total));
    list.hidden = input.value.trim() === "";
  };
  const search = () => {
    found = matches(model, input.value);
    active = 0;
    show();
  };
  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("blur", () => (list.hidden = true));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      choose(found.at(active));
    } else if (event.key === "Escape") {
      input.blur();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const rows = Math.min(found.length, mostResults) || 1;
      active = (active + (event.key === "ArrowDown" ? 1 : rows - 1)) % rows;
      event.preventDefault();
      show();
    }
  });
  const box = element("div.search", icon("search"), input, element("kbd", "/"), list);
  return { element: box, focus: () => input.focus() };
}

/** Every word must match. An exact key or id comes first, and then the nearest to the camera. */
function matches({ feed, viewpoint }: Model, query: string): Entity[] {
  const whole = query.trim().toLowerCase();
  const words = whole.split(/\s+/).filter(Boolean);
  const isId = (entity: Entity, word: string) => word.replace(/^#/, "") === String(entity.id);
  const fits = (entity: Entity) => {
    const text =
      `${entity.key} ${entity.archetype} ${entity.faction} ${entity.state}`.toLowerCase();
    return words.every((word) => isId(entity, word) || text.includes(word));
  };
  const { x, z } = viewpoint.pose.value;
  const rank = (entity: Entity) =>
    isId(entity, whole) || entity.key.toLowerCase() === whole
      ? -1
      : Math.hypot(entity.position.x - x, entity.position.z - z);
  const all = words.length > 0 ? [...feed.mirror.value.entities.values()] : [];
  return all.filter(fits).sort((first, second) => rank(first) - rank(second));
}
