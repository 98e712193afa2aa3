/** Draws a brain: its nodes as a tree, its transitions as arrows, and what is active lit. */
import type { BrainNode } from "@throng/client";
import { headHeight, indent, layOut, type Arrow, type Box } from "./brain_layout.js";
import { drawing } from "./dom.js";

const width = 372;
/** Of the monospaced type that the style sheet gives it. */
const characterWidth = 6.35;
const padding = 7;
const widestGutter = 70;

export function brainDrawing(nodes: BrainNode[], activeOnly: boolean): SVGElement {
  const { boxes, arrows, lanes, height } = layOut(nodes, activeOnly);
  const laneWidth = Math.min(7, widestGutter / Math.max(lanes, 1));
  const right = width - (lanes > 0 ? 9 + lanes * laneWidth : 1);
  const litLast = (first: boolean, second: boolean) => Number(first) - Number(second);
  const branches = [...boxes].sort((a, b) => litLast(a.node.isActive, b.node.isActive));
  arrows.sort((a, b) => litLast(a.isActive, b.isActive));
  return drawing(
    "svg.brain",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The brain" },
    drawing("g", ...branches.map(branchDrawing)),
    drawing("g", ...arrows.map((arrow) => arrowDrawing(arrow, right, laneWidth))),
    drawing("g", ...boxes.map((box) => boxDrawing(box, right))),
  );
}

function lit(isActive: boolean): string {
  return isActive ? "active" : "";
}

function branchDrawing({ node, parent, x, y }: Box): SVGElement | undefined {
  const start = parent && `M${parent.x + indent / 2} ${parent.y + parent.height}`;
  const d = `${start ?? ""}V${y + headHeight / 2}H${x}`;
  return parent && drawing(`path.branch.${lit(node.isActive)}`, { d });
}

function arrowDrawing(arrow: Arrow, right: number, laneWidth: number): SVGElement {
  const { fromY, toY, lane, isActive } = arrow;
  const x = right + 11 + lane * laneWidth;
  const bend = 4 * Math.sign(toY - fromY);
  const out = `M${right} ${fromY}H${x - 4}q4 0 4 ${bend}`;
  const back = `V${toY - bend}q0 ${bend} -4 ${bend}H${right + 1}m4 -3l-4 3l4 3`;
  return drawing(`path.transition.${lit(isActive)}`, { d: out + back });
}

function boxDrawing({ node, x, y, height, lines }: Box, right: number): SVGElement {
  const room = Math.floor((right - x - 2 * padding) / characterWidth);
  const left = x + padding;
  const title = clipped(node.name || node.kind, room);
  const aside = node.name ? node.kind : (node.details.at(0) ?? "");
  const texts = lines.map(({ text, y: middle, isTransition }) =>
    drawing(
      `text.${isTransition ? "exit" : "detail"}`,
      { x: left, y: middle },
      clipped(text, room),
    ),
  );
  const transitions = lines.filter(({ isTransition }) => isTransition).map(({ text }) => text);
  const tooltip = [`${node.kind} ${node.name}`, ...node.details, ...transitions, node.place];
  return drawing(
    `g.node.${node.kind === "state" ? "state" : ""}.${lit(node.isActive)}`,
    drawing("title", tooltip.join("\n")),
    drawing("rect", { x, y, width: right - x, height, rx: 4 }),
    drawing(
      "text",
      { x: left, y: y + headHeight / 2 },
      drawing("tspan.title", title),
      drawing("tspan.detail", clipped(` ${aside}`, room - title.length)),
    ),
    ...texts,
  );
}

function clipped(text: string, room: number): string {
  return text.length > room ? `${text.slice(0, Math.max(room - 1, 0))}…` : text;
}
