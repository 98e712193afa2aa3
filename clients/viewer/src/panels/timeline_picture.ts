/** Paints the timeline: a ruler in time of day, a lane for each sort of event, and the playhead. */
import { EventKind } from "@throng/client";
import type { Mark } from "@throng/client";
import type { Span } from "../model/chronicle.js";
import type { Model } from "../model/model.js";
import { count, timeOfDay } from "../model/wording.js";
import { inks } from "./canvas_2d.js";

/** The last takes every kind that the others do not. */
const lanes = [
  { name: "pulls", colour: "#ffb454", kinds: [EventKind.ENGAGED] },
  { name: "evades", colour: "#b9a0ff", kinds: [EventKind.EVADE_BEGAN] },
  { name: "deaths", colour: "#ff6b6b", kinds: [EventKind.DIED] },
  { name: "other", colour: "#5fc9d8", kinds: [] },
];
const rulerHeight = 20;
const leftMargin = 56;
const rightMargin = 10;
const labelSpacing = 110;
const rulerStepsS = [
  0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21600, 86400,
];

/** Between ticks and the canvas's pixels. */
export class Axis {
  readonly span: Span;
  readonly pixelsPerTick: number;
  readonly laneHeight: number;

  constructor(span: Span, width: number, height: number) {
    this.span = span;
    this.pixelsPerTick = (width - leftMargin - rightMargin) / (span.to - span.from);
    this.laneHeight = (height - rulerHeight) / lanes.length;
  }

  xOf(tick: number): number {
    return leftMargin + (tick - this.span.from) * this.pixelsPerTick;
  }

  tickAt(x: number): number {
    const tick = Math.round(this.span.from + (x - leftMargin) / this.pixelsPerTick);
    return Math.min(Math.max(tick, this.span.from), this.span.to);
  }

  /** The nearest in the lane under the pointer, within a few pixels. */
  markAt(marks: Mark[], x: number, y: number): Mark | undefined {
    const lane = Math.floor((y - rulerHeight) / this.laneHeight);
    const gap = (mark: Mark) => Math.abs(this.xOf(mark.tick) - x);
    const near = marks.filter((mark) => laneOf(mark) === lane && gap(mark) < 5);
    return near.sort((first, second) => gap(first) - gap(second)).at(0);
  }
}

function laneOf({ kind }: Mark): number {
  const lane = lanes.findIndex(({ kinds }) => kinds.includes(kind));
  return lane >= 0 ? lane : lanes.length - 1;
}

export function paintTimeline(pen: CanvasRenderingContext2D, axis: Axis, model: Model): void {
  const { chronicle, feed, playhead } = model;
  const { stretches, marks } = chronicle.timeline.value;
  const [left, right] = [axis.xOf(axis.span.from), axis.xOf(axis.span.to)];
  const bottom = rulerHeight + lanes.length * axis.laneHeight;
  lanes.forEach(({ name }, lane) => {
    const top = rulerHeight + lane * axis.laneHeight;
    pen.fillStyle = inks.faint;
    pen.fillText(name, 0, top + axis.laneHeight / 2);
    pen.fillStyle = inks.well;
    pen.fillRect(left, top, right - left, axis.laneHeight - 1);
  });
  pen.beginPath();
  pen.rect(left - 6, 0, right - left + 12, bottom);
  pen.clip();
  paintRuler(pen, axis, model, bottom);

  pen.fillStyle = "#ff616133";
  stretches.slice(1).forEach(({ firstTick }, before) => {
    const from = axis.xOf(stretches[before].lastTick);
    pen.fillRect(from, 0, Math.max(axis.xOf(firstTick) - from, 2), bottom);
  });
  const most = lanes.map(() => 1);
  marks.forEach((mark) => (most[laneOf(mark)] = Math.max(most[laneOf(mark)], mark.count)));
  for (const mark of marks) {
    const lane = laneOf(mark);
    const rise = (axis.laneHeight - 3) * (0.3 + 0.7 * Math.sqrt(mark.count / most[lane]));
    const floor = rulerHeight + (lane + 1) * axis.laneHeight - 1;
    pen.fillStyle = lanes[lane].colour;
    pen.fillRect(Math.round(axis.xOf(mark.tick)) - 1, floor - rise, 2, rise);
  }
  paintNeedle(pen, axis.xOf(feed.tick.value), bottom, playhead.isLive ? "#6fdc8c" : "#ffffff");
  if (playhead.wish.value !== undefined) {
    paintNeedle(pen, axis.xOf(playhead.wish.value), bottom, inks.accent);
  }
}

/** Its lines fall on round times of day, as the left end's time counts them. */
function paintRuler(pen: CanvasRenderingContext2D, axis: Axis, model: Model, bottom: number): void {
  const { chronicle, session } = model;
  const leastS = labelSpacing / axis.pixelsPerTick / session.tickRate;
  const stepS = rulerStepsS.find((seconds) => seconds >= leastS) ?? leastS;
  const startS = (chronicle.timeOf(axis.span.from) ?? 0) / 1000;
  const lead = (Math.ceil(startS / stepS) * stepS - startS) * session.tickRate;
  for (let tick = axis.span.from + lead; tick <= axis.span.to; tick += stepS * session.tickRate) {
    const x = Math.round(axis.xOf(tick));
    const time = chronicle.timeOf(tick);
    const [decimals, unitMs] = stepS < 1 ? [1, 100] : [0, 1000];
    const label =
      time === undefined
        ? count(Math.round(tick))
        : timeOfDay(Math.round(time / unitMs) * unitMs, decimals);
    pen.fillStyle = inks.rule;
    pen.fillRect(x, 4, 1, bottom - 4);
    pen.fillStyle = inks.faint;
    if (x + pen.measureText(label).width < axis.xOf(axis.span.to)) {
      pen.fillText(label, x + 5, rulerHeight / 2);
    }
  }
}

function paintNeedle(pen: CanvasRenderingContext2D, x: number, bottom: number, ink: string): void {
  pen.fillStyle = ink;
  pen.fillRect(x - 1, 0, 2, bottom);
  pen.beginPath();
  pen.moveTo(x - 6, 0);
  pen.lineTo(x + 6, 0);
  pen.lineTo(x, 8);
  pen.fill();
}
