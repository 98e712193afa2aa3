/** Graphs the time of the latest ticks, stacked by phase. */
import type { Stats } from "@throng/client";
import { whenever } from "../model/cell.js";
import { statsKept } from "../model/feed.js";
import type { Model } from "../model/model.js";
import { css, seriesColour } from "../model/palette.js";
import { inks, painter } from "./canvas_2d.js";
import { element, refill } from "./dom.js";
import { section, swatch } from "./widgets.js";

/** The costliest phases get a colour each, and the rest share one. */
const namedPhases = 5;
const restColour = 0x566070;

interface Band {
  name: string;
  colour: number;
  /** For each tick. */
  times: number[];
}

export function profiler({ feed, session }: Model): HTMLElement {
  const canvas = element("canvas", { "aria-label": "Tick time by phase" });
  const key = element("div.phases");
  const headline = element("span.aside");
  const repaint = painter(canvas, (pen, width, height) => {
    // A tick that was loaded or sought to has no times.
    const timed = feed.stats.value.filter(({ phases }) => phases.some(({ ms }) => ms > 0));
    const bands = bandsOf(timed);
    const stats = timed.at(-1);
    paintBands(pen, width, height, bands);
    const rows = bands.map(({ name, colour, times }) =>
      element(
        "div.entry",
        swatch(colour),
        element("span.name", name),
        element("span.number", mean(times).toFixed(2)),
      ),
    );
    refill(key, ...rows);
    const period = (1000 / session.tickRate).toFixed(0);
    refill(headline, stats && `${stats.meanTickMs.toFixed(2)} ms of ${period}`);
  });
  whenever([feed.stats], repaint);
  const panel = section("Tick time", element("div.chart", canvas, key));
  panel.firstElementChild?.append(headline);
  panel.classList.add("profiler");
  return panel;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function mean(values: number[]): number {
  return sum(values) / (values.length || 1);
}

function bandsOf(history: Stats[]): Band[] {
  const names = [...new Set(history.flatMap(({ phases }) => phases.map(({ name }) => name)))];
  const all = names.map((name, index) => ({
    name,
    colour: seriesColour(index),
    times: history.map(({ phases }) => phases.find((phase) => phase.name === name)?.ms ?? 0),
  }));
  const costliest = [...all].sort((a, b) => sum(b.times) - sum(a.times)).slice(0, namedPhases);
  const others = all.filter((band) => !costliest.includes(band));
  const times = history.map((_, at) => sum(others.map((band) => band.times[at])));
  const rest = others.length > 0 ? [{ name: "the rest", colour: restColour, times }] : [];
  return [...all.filter((band) => costliest.includes(band)), ...rest];
}

function paintBands(pen: CanvasRenderingContext2D, width: number, height: number, bands: Band[]) {
  const ticks = bands.at(0)?.times.length ?? 0;
  const totals = Array.from({ length: ticks }, (_, at) => sum(bands.map(({ times }) => times[at])));
  // A rare spike runs off the top, and does not flatten all the others.
  const usual = [...totals].sort((a, b) => a - b).at(Math.floor(0.95 * ticks)) ?? 1;
  const ceilingMs = 2 ** Math.ceil(Math.log2(Math.max(1.15 * usual, 0.1)));
  const column = width / statsKept;
  const floors = new Array<number>(ticks).fill(height);
  for (const { colour, times } of bands) {
    pen.fillStyle = `${css(colour)}d0`;
    times.forEach((ms, at) => {
      const [left, right] = [at, at + 1].map((edge) => Math.round(width - (ticks - edge) * column));
      const rise = (ms / ceilingMs) * height;
      floors[at] -= rise;
      pen.fillRect(left, floors[at], right - left, rise);
    });
  }
  const label = ticks > 0 ? `${ceilingMs} ms` : "No ticks yet";
  pen.fillStyle = inks.well;
  pen.fillRect(0, 0, pen.measureText(label).width + 10, 17);
  pen.fillStyle = inks.faint;
  pen.fillText(label, 5, 9);
}
