/** The colours of groups and of heat, shared by the scene and its legends. */
import type { InstanceInfo } from "@throng/client";
import type { Grouping } from "./options.js";

/** As 0xRRGGBB. */
export type Colour = number;

const series = [
  0x4fd8e8, 0xffd454, 0x5c9dff, 0xff6161, 0xc78bff, 0x7fcf7a, 0xff9f4a, 0xff8fc7, 0x35c4a2,
  0xc9e265, 0x9aa5ff, 0xd9a679,
];
/** Quiet, so that those with no faction do not drown those with one. */
const ungrouped = 0x98a2b0;

export function seriesColour(index: number): Colour {
  const [base, round] = [series[index % series.length], Math.floor(index / series.length)];
  // Later rounds lean towards white, and then towards another of the series.
  const other = round === 1 ? 0xffffff : series[(index + round + 1) % series.length];
  return round === 0 ? base : mix(base, other, 0.45);
}

/** A name's colour goes by its place in the world's lists, so it is the same at every tick. */
export function groupColours(
  info: InstanceInfo | undefined,
  grouping: Grouping,
): (name: string) => Colour {
  const lists = { faction: info?.factions, state: info?.states, archetype: info?.archetypes };
  const names = [...new Set(lists[grouping])].filter((name) => name !== "");
  const colours = new Map(names.map((name, index) => [name, seriesColour(index)]));
  return (name) => colours.get(name) ?? ungrouped;
}

const warm = [0x4a2a80, 0xb5367a, 0xf8765c, 0xffe9a0];
const cool = [0x2c3a8c, 0x2a6fd0, 0x38b6e8, 0xc4f5ff];

/** For a share of the greatest size, from -1 to 1. */
export function heatColour(share: number): Colour {
  const ramp = share < 0 ? cool : warm;
  const place = Math.min(Math.abs(share), 1) * (ramp.length - 1);
  const below = Math.min(Math.floor(place), ramp.length - 2);
  return mix(ramp[below], ramp[below + 1], place - below);
}

/** The range that a layer's scale spans, which always holds 0. */
export function heatRange(values: number[]): { low: number; high: number; greatest: number } {
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), 0);
  return { low, high, greatest: Math.max(-low, high) || 1 };
}

export function css(colour: Colour): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

function mix(from: Colour, to: Colour, share: number): Colour {
  const channel = (shift: number) =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}
