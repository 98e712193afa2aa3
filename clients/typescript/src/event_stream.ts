/** Keeps a listener's place among the events, so that none is skipped or repeated. */
import { frameOf } from "./messages.js";
import type { Listen, Listening, TickEvents, WorldEvent, Write } from "./messages.js";

export class EventStream {
  #wish: Listen | undefined;
  #place: { after: number; timeline: bigint } | undefined;
  #link: { write: Write; timeline: bigint } | undefined;
  #unanswered = 0;

  get lastEvent(): number | undefined {
    return this.#place?.after;
  }

  get place(): { after: number; timeline: bigint } | undefined {
    return this.#place;
  }

  /** Whether events are wanted, but a lost connection would move the place where they begin. */
  get isAdrift(): boolean {
    return this.#wish !== undefined && this.#wish.after === undefined && !this.#place;
  }

  listen(wish: Listen): void {
    // A faulty wish must throw to its caller, and not at some later welcome.
    frameOf({ listen: wish });
    this.#wish = structuredClone(wish);
    this.#ask();
  }

  welcome(timeline: bigint, write: Write): void {
    this.#link = { write, timeline };
    this.#ask();
  }

  disconnect(): void {
    this.#link = undefined;
    this.#unanswered = 0;
  }

  /** Gives the place where events go on, unless a later Listen has yet to be answered. */
  takeListening({ after }: Listening): { number: number; timeline: bigint } | undefined {
    if (!this.#link || --this.#unanswered > 0) {
      return undefined;
    }
    this.#place = { after, timeline: this.#link.timeline };
    return { number: after, timeline: this.#link.timeline };
  }

  /** It stops if the caller disconnects or listens anew meanwhile, as the rest then come again. */
  *takeEvents({ tick, instance, first, events }: TickEvents): Generator<WorldEvent> {
    if (events.length === 0 && this.#link && this.#unanswered === 0) {
      this.#place = { after: first - 1, timeline: this.#link.timeline };
    }
    for (const [index, event] of events.entries()) {
      if (!this.#link || this.#unanswered > 0) {
        return;
      }
      const { timeline } = this.#link;
      this.#place = { after: first + index, timeline };
      yield { ...event, number: first + index, timeline, tick, instance };
    }
  }

  #ask(): void {
    if (this.#wish && this.#link) {
      this.#link.write(frameOf({ listen: { ...this.#wish, ...this.#place } }));
      this.#unanswered += 1;
    }
  }
}
