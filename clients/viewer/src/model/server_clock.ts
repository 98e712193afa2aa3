/** The server's own clock, which all its clients share. */
import { ClockMode } from "@throng/client";
import type { Request } from "@throng/client";
import { Cell, whenever } from "./cell.js";
import { Errand } from "./errand.js";
import type { Feed } from "./feed.js";
import type { Session } from "./session.js";

const pollMs = 1000;
/** Past this many entities, decoding snapshots at the full rate would take most of a frame. */
const greatCrowd = 25_000;

export class ServerClock {
  readonly mode = new Cell(ClockMode.UNSPECIFIED);
  readonly speed = new Cell(1);
  /** It runs but makes no ticks, as a replay does at the end of its log. */
  readonly isWaiting = new Cell(false);
  readonly #session: Session;
  readonly #feed: Feed;
  #lastTick = -1;

  constructor(session: Session, feed: Feed) {
    this.#session = session;
    this.#feed = feed;
    const poll = new Errand(() => this.control({ clock: {} }), session.complain);
    setInterval(poll.wish, pollMs);
    session.client.on("connect", ({ clock }) => {
      this.mode.value = clock?.mode ?? ClockMode.UNSPECIFIED;
      this.speed.value = clock?.speed ?? 1;
    });
    whenever([this.mode, this.speed, this.isWaiting, feed.isPast, feed.info], () => {
      const isGreat = feed.mirror.value.entities.size > greatCrowd;
      const perSecond = feed.isPast.value ? 2 : isGreat ? 4 : 15;
      const ticks = Math.round((session.tickRate * this.speed.value) / perSecond);
      // Where the ticks stop, the last of them must not be one that is skipped.
      feed.everyTicks.value = this.isRunning && !this.isWaiting.value ? Math.max(ticks, 1) : 1;
    });
  }

  get isRunning(): boolean {
    return this.mode.value === ClockMode.FREE;
  }

  /** For any request whose answer is the clock. */
  async control(request: Request): Promise<void> {
    const { clock, tick } = await this.#session.ask(request);
    if (clock) {
      this.mode.value = clock.mode;
      this.speed.value = clock.speed;
      this.isWaiting.value =
        this.isRunning && request.clock !== undefined && tick === this.#lastTick;
      this.#lastTick = tick;
      this.#feed.hearOf(tick);
    }
  }
}
