/** Lays a brain out as an outline of boxes, with a lane at its side for each state's arrows. */
import type { BrainNode } from "@throng/client";

export interface Line {
  text: string;
  /** Of its middle. */
  y: number;
  isTransition: boolean;
}

export interface Box {
  node: BrainNode;
  parent: Box | undefined;
  x: number;
  y: number;
  height: number;
  lines: Line[];
}

/** From the side of one box, down or up its lane, to the head of another. */
export interface Arrow {
  fromY: number;
  toY: number;
  lane: number;
  isActive: boolean;
}

export interface Layout {
  boxes: Box[];
  arrows: Arrow[];
  lanes: number;
  height: number;
}

export const headHeight = 20;
export const indent = 12;
const lineHeight = 14;
const gap = 4;
/** Deeper nodes would leave no room for their text. */
const deepestIndent = 12 * indent;

/** With `activeOnly`, what lies within an inactive node is folded away. */
export function layOut(nodes: BrainNode[], activeOnly: boolean): Layout {
  const children = nodes.map((): number[] => []);
  const roots: number[] = [];
  nodes.forEach(({ parent }, at) => (parent === undefined ? roots : children[parent]).push(at));
  const boxes = new Map<number, Box>();
  let y = 1;
  const place = (at: number, parent: Box | undefined) => {
    const node = nodes[at];
    const isFolded = activeOnly && !node.isActive;
    const transitions = node.transitions.map(
      ({ to, cause }) => `→ ${to.map((state) => nodes[state].name).join(" | ")}  ${cause}`,
    );
    const details = node.name ? node.details : node.details.slice(1);
    const lines = (isFolded ? [] : [...details, ...transitions]).map((text, row) => ({
      text,
      y: y + headHeight + (row + 0.5) * lineHeight - 2,
      isTransition: row >= details.length,
    }));
    const height = headHeight + lines.length * lineHeight + (lines.length > 0 ? 1 : 0);
    const x = parent ? Math.min(parent.x + indent, deepestIndent) : 1;
    const box = { node, parent, x, y, height, lines };
    boxes.set(at, box);
    y += height + gap;
    if (!isFolded) {
      children[at].forEach((child) => place(child, box));
    }
  };
  roots.forEach((root) => place(root, undefined));
  return { boxes: [...boxes.values()], ...route(boxes), height: y };
}

/** The arrows to one state share a lane, and short runs take the inner lanes. */
function route(boxes: Map<number, Box>): { arrows: Arrow[]; lanes: number } {
  const byTarget = new Map<Box, Arrow[]>();
  for (const { node, lines } of boxes.values()) {
    lines
      .filter(({ isTransition }) => isTransition)
      .forEach(({ y: fromY }, row) => {
        for (const target of node.transitions[row].to.flatMap((to) => boxes.get(to) ?? [])) {
          const arrow = { fromY, toY: target.y + headHeight / 2, lane: 0, isActive: node.isActive };
          byTarget.set(target, [...(byTarget.get(target) ?? []), arrow]);
        }
      });
  }
  const runs = [...byTarget.values()].map((arrows) => {
    const heights = arrows.flatMap(({ fromY, toY }) => [fromY, toY]);
    return { arrows, top: Math.min(...heights), bottom: Math.max(...heights) };
  });
  const lanes: (typeof runs)[] = [];
  for (const run of runs.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
    const isClear = (other: typeof run) => other.bottom < run.top || other.top > run.bottom;
    const free = lanes.findIndex((taken) => taken.every(isClear));
    const lane = free >= 0 ? free : lanes.push([]) - 1;
    lanes[lane].push(run);
    run.arrows.forEach((arrow) => (arrow.lane = lane));
  }
  return { arrows: runs.flatMap(({ arrows }) => arrows), lanes: lanes.length };
}
