/** How entities, numbers and times are put into words. */
import { EntityKind, EventKind } from "@throng/client";
import type { Entity, Vec3 } from "@throng/client";

const kindNames: Record<EntityKind, string> = {
  [EntityKind.UNSPECIFIED]: "entity",
  [EntityKind.NPC]: "NPC",
  [EntityKind.ACTOR]: "actor",
  [EntityKind.SIMULATED_PLAYER]: "simulated player",
  [EntityKind.PROJECTILE]: "projectile",
  [EntityKind.CORPSE]: "corpse",
};

export function kindOf(entity: Entity): string {
  return kindNames[entity.kind];
}

export function nameOf(entity: Entity): string {
  return entity.key || `${entity.archetype || kindOf(entity)} #${entity.id}`;
}

export function eventName(kind: EventKind): string {
  return kind in EventKind ? EventKind[kind].toLowerCase().replaceAll("_", " ") : "event";
}

const grouped = new Intl.NumberFormat("en");

export function count(value: number): string {
  return grouped.format(value);
}

/** To one decimal place, or to two figures if it is less than 1. */
export function amount(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(2) : value.toFixed(1)));
}

export function point({ x, y, z }: Vec3): string {
  return [x, y, z].map((value) => Number(value.toFixed(1))).join(", ");
}

/** In the browser's time zone. */
export function timeOfDay(unixMs: number, decimals = 0): string {
  const date = new Date(unixMs);
  const fraction = String(date.getMilliseconds()).padStart(3, "0").slice(0, decimals);
  return date.toTimeString().slice(0, 8) + (fraction && `.${fraction}`);
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}
