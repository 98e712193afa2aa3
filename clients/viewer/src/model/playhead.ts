/**
 * Moves the view through time. A replay's own clock is moved, for all its clients; a live server is
 * only asked to recall, which disturbs nobody.
 */
import { Cell, whenever } from "./cell.js";
import type { Chronicle } from "./chronicle.js";
import { Errand } from "./errand.js";
import type { Feed } from "./feed.js";
import { logHindrance } from "./hindrances.js";
import type { Options } from "./options.js";
import type { ServerClock } from "./server_clock.js";
import type { Session } from "./session.js";

export interface Surroundings {
  session: Session;
  options: Options;
  feed: Feed;
  clock: ServerClock;
  chronicle: Chronicle;
}

const beatMs = 50;
/** A slow answer slows the playback, and does not make it leap. */
const longestStrideMs = 500;

export class Playhead {
  /** The tick that is on its way. */
  readonly wish = new Cell<number | undefined>(undefined);
  /** Of a playback that the page makes itself, tick by tick: 1, -1, or 0 for none. */
  readonly direction = new Cell(0);
  readonly speed = new Cell(1);
  readonly #around: Surroundings;
  readonly #travel: Errand;
  #recalled = 0;
  #lastStrideMs = 0;

  constructor(around: Surroundings) {
    const { session, options, feed, clock } = around;
    this.#around = around;
    this.#travel = new Errand(
      () => this.#fetch(),
      (error) => {
        this.wish.value = undefined;
        this.direction.value = 0;
        session.complain(error);
      },
    );
    setInterval(() => this.#stride(), beatMs);
    whenever([options.instance, options.heat], () => {
      if (feed.isPast.value) {
        this.goTo(this.tick);
      }
    });
    whenever([clock.speed, session.welcome], () => {
      if (session.isReplay) {
        this.speed.value = clock.speed.value;
      }
    });
  }

  /** Where it is, or is going. */
  get tick(): number {
    return this.wish.value ?? this.#around.feed.tick.value;
  }

  /** What a request needs to be about the view. The server is then where it last recalled. */
  get when(): { instance: string; tick?: number } {
    const instance = this.#around.options.instance.value;
    return this.#around.feed.isPast.value ? { instance, tick: this.#recalled } : { instance };
  }

  get isLive(): boolean {
    const { session, feed } = this.#around;
    return !session.isReplay && !feed.isPast.value && this.wish.value === undefined;
  }

  get isMoving(): boolean {
    const { feed, clock } = this.#around;
    return this.direction.value !== 0 || (!feed.isPast.value && clock.isRunning);
  }

  /** Stops there. */
  goTo(tick: number): void {
    this.direction.value = 0;
    this.#aim(tick);
  }

  step(ticks: number): void {
    if (ticks < 0 || !this.isLive) {
      this.goTo(this.tick + ticks);
    }
  }

  goToMark(direction: 1 | -1): void {
    const tick = this.#around.chronicle.markFrom(this.tick, direction);
    if (tick !== undefined) {
      this.goTo(tick);
    }
  }

  goLive(): void {
    if (!this.#around.session.isReplay) {
      this.direction.value = 0;
      this.wish.value = undefined;
      this.#around.session.caveat.value = "";
      this.#around.feed.leavePast();
    }
  }

  /** Plays that way, or stops if it is moving. */
  togglePlay(direction: 1 | -1): void {
    const { session, clock } = this.#around;
    if (logHindrance(session)) {
      return;
    }
    const isForward = this.isMoving && this.direction.value >= 0;
    if (direction > 0 ? this.isMoving : this.direction.value < 0) {
      this.direction.value = 0;
      if (session.isReplay && isForward) {
        clock.control({ pause: {} }).catch(session.complain);
      } else if (this.isLive) {
        this.goTo(this.tick);
      }
    } else if (session.isReplay && direction > 0) {
      clock.control({ resume: {} }).catch(session.complain);
    } else if (direction < 0 || !this.isLive) {
      this.#lastStrideMs = performance.now();
      this.direction.value = direction;
    }
  }

  setSpeed(factor: number): void {
    const { session, clock } = this.#around;
    this.speed.value = factor;
    if (session.isReplay) {
      clock.control({ speed: { factor } }).catch(session.complain);
    }
  }

  #aim(tick: number): void {
    if (!logHindrance(this.#around.session)) {
      this.wish.value = this.#around.chronicle.nearestLogged(tick, tick - this.tick);
      this.#travel.wish();
    }
  }

  #stride(): void {
    const direction = this.direction.value;
    if (direction === 0 || this.wish.value !== undefined) {
      return;
    }
    const { session, chronicle } = this.#around;
    const elapsedMs = Math.min(
      performance.now() - this.#lastStrideMs,
      longestStrideMs / this.#slowness,
    );
    const ticks = Math.round((elapsedMs / 1000) * session.tickRate * this.speed.value);
    if (direction > 0 && this.tick + ticks >= chronicle.last) {
      this.goLive();
    } else if (direction < 0 && this.tick <= chronicle.first) {
      this.direction.value = 0;
    } else if (ticks > 0) {
      this.#lastStrideMs = performance.now();
      this.#aim(this.tick + direction * ticks);
    }
  }

  /** Below 1 where one tick takes longer than the longest stride. */
  get #slowness(): number {
    return Math.min(1, (longestStrideMs / 1000) * this.#around.session.tickRate * this.speed.value);
  }

  async #fetch(): Promise<void> {
    const { session, options, feed, clock } = this.#around;
    const tick = this.wish.value;
    if (tick === undefined) {
      return;
    }
    const [instance, heat] = [options.instance.value, options.heat.value];
    if (session.isReplay) {
      if (clock.isRunning) {
        await clock.control({ pause: {} });
      }
      await clock.control({ seek: { tick } });
    } else {
      this.#recalled = tick;
      const reply = await session.ask({ instance, tick, recall: { layers: feed.layerNames } });
      const isWanted = this.wish.value !== undefined && instance === options.instance.value;
      if (reply.recollection && isWanted) {
        feed.showPast(reply.tick, reply.recollection);
      }
    }
    if (instance !== options.instance.value || heat !== options.heat.value) {
      this.#travel.wish();
    } else if (this.wish.value === tick) {
      this.wish.value = undefined;
    }
  }
}
