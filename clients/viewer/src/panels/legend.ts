/** The colours of the groups, with how many each has. A click hides a group. */
import { EntityKind } from "@throng/client";
import { whenever } from "../model/cell.js";
import type { Model } from "../model/model.js";
import { groupColours } from "../model/palette.js";
import { count } from "../model/wording.js";
import { clickable, element, refill } from "./dom.js";
import { section, segments, swatch } from "./widgets.js";

export function legend({ feed, options }: Model): HTMLElement {
  const list = element("div.legend");
  const total = element("span.total");
  const toggle = (name: string) => {
    const hidden = new Set(options.hiddenGroups.value);
    if (!hidden.delete(name)) {
      hidden.add(name);
    }
    options.hiddenGroups.value = hidden;
  };
  whenever([feed.mirror, options.colourBy, options.hiddenGroups], () => {
    const grouping = options.colourBy.value;
    const sizes = new Map<string, number>();
    let living = 0;
    for (const entity of feed.mirror.value.entities.values()) {
      if (entity.kind !== EntityKind.PROJECTILE && entity.kind !== EntityKind.CORPSE) {
        sizes.set(entity[grouping], (sizes.get(entity[grouping]) ?? 0) + 1);
        living += 1;
      }
    }
    const colourOf = groupColours(feed.info.value, grouping);
    // By name, so that a row does not move away from the pointer.
    const names = [...sizes.keys()].sort((a, b) => Number(!a) - Number(!b) || a.localeCompare(b));
    const rows = names.map((name) => {
      const isShown = !options.hiddenGroups.value.has(name);
      const row = element(
        "button.entry",
        { type: "button", "data-group": name, "aria-pressed": String(isShown) },
        swatch(colourOf(name)),
        element("span.name", name || `no ${grouping}`),
        element("span.number", count(sizes.get(name) ?? 0)),
      );
      return clickable(row, () => toggle(name));
    });
    refill(list, ...rows);
    refill(total, count(living));
  });
  const chooser = segments(options.colourBy, [
    ["faction", "Faction"],
    ["state", "State"],
    ["archetype", "Archetype"],
  ]);
  const panel = section("Population", chooser, list);
  panel.firstElementChild?.append(total);
  return panel;
}
