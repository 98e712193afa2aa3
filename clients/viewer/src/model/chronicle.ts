/** What the log holds: its ticks, their times of day, and the marks of events. */
import type { LogOverview } from "@throng/client";
import { Cell, whenever } from "./cell.js";
import { Errand } from "./errand.js";
import type { Feed } from "./feed.js";
import { logHindrance } from "./hindrances.js";
import type { Options } from "./options.js";
import type { Session } from "./session.js";

export interface Span {
  from: number;
  to: number;
}

const pollMs = 3000;
const restMs = 250;
const spans = 400;

export class Chronicle {
  readonly timeline = new Cell<LogOverview>({ stretches: [], marks: [], times: [] });
  /** The part that the user has zoomed into. */
  readonly zoom = new Cell<Span | undefined>(undefined);
  readonly #session: Session;
  readonly #feed: Feed;

  constructor(session: Session, options: Options, feed: Feed, selected: Cell<number>) {
    this.#session = session;
    this.#feed = feed;
    const read = async () => {
      if (!logHindrance(session)) {
        const id = options.marksOnlySelected.value ? selected.value : 0;
        const query = { ...this.zoom.value, spans, id };
        const { overview } = await session.ask({
          instance: options.instance.value,
          overview: query,
        });
        this.timeline.value = overview ?? this.timeline.value;
      }
    };
    const errand = new Errand(session.tolerant(read), session.complain, restMs);
    setInterval(errand.wish, pollMs);
    const { instance, marksOnlySelected } = options;
    whenever([session.status, instance, marksOnlySelected, selected, this.zoom], errand.wish);
  }

  get first(): number {
    return this.timeline.value.stretches.at(0)?.firstTick ?? 0;
  }

  get last(): number {
    return Math.max(this.timeline.value.stretches.at(-1)?.lastTick ?? 0, this.#feed.head.value);
  }

  get shown(): Span {
    return this.zoom.value ?? { from: this.first, to: Math.max(this.last, this.first + 1) };
  }

  /** A tick in a gap goes on to the gap's end that lies in `direction`. */
  nearestLogged(wanted: number, direction: number): number {
    const { stretches } = this.timeline.value;
    const isKnown = stretches.length > 0 || !this.#session.isReplay;
    const tick = Math.max(this.first, Math.min(Math.round(wanted), isKnown ? this.last : Infinity));
    const next = stretches.findIndex(({ lastTick }) => tick <= lastTick);
    if (next > 0 && tick < stretches[next].firstTick) {
      return direction < 0 ? stretches[next - 1].lastTick : stretches[next].firstTick;
    }
    return tick;
  }

  /** In milliseconds since 1970. */
  timeOf(tick: number): number | undefined {
    const { times } = this.timeline.value;
    const anchor = times.filter((time) => time.tick <= tick).at(-1) ?? times.at(0);
    return anchor && anchor.unixMs + ((tick - anchor.tick) * 1000) / this.#session.tickRate;
  }

  /** The tick of the nearest mark in that direction. */
  markFrom(tick: number, direction: 1 | -1): number | undefined {
    const gaps = this.timeline.value.marks.map((mark) => (mark.tick - tick) * direction);
    const ahead = gaps.filter((gap) => gap > 0);
    return ahead.length > 0 ? tick + direction * Math.min(...ahead) : undefined;
  }
}
