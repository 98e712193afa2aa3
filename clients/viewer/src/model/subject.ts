/** What the server says of the selected entity: how it stands, and why. */
import { EntityKind } from "@throng/client";
import type { Explanation, Inspection } from "@throng/client";
import { Cell, whenever } from "./cell.js";
import { Errand } from "./errand.js";
import { inspectHindrance, logHindrance } from "./hindrances.js";
import type { Playhead, Surroundings } from "./playhead.js";
import { reasonOf } from "./session.js";

/** An answer as of a tick, or why there is none. */
export interface Finding<Answer> {
  tick: number;
  answer?: Answer;
  refusal?: string;
}

const inspectRestMs = 250;
/** A trace holds up the log's other answers, so it waits until the view has come to rest. */
const settleMs = 1200;

export class Subject {
  /** Of the world, while nothing is selected. */
  readonly inspection = new Cell<Finding<Inspection> | undefined>(undefined);
  readonly explanation = new Cell<Finding<Explanation> | undefined>(undefined);
  readonly traceSeconds = new Cell(10);
  readonly tracing: Errand;
  readonly #around: Surroundings;
  readonly #playhead: Playhead;
  readonly #selected: Cell<number>;
  /** The tick of the decision that the user went to, where the explanation stays as it is. */
  #visited: number | undefined;
  #settling: ReturnType<typeof setTimeout> | undefined;

  constructor(around: Surroundings, playhead: Playhead, selected: Cell<number>) {
    const { session, options, feed, clock } = around;
    this.#around = around;
    this.#playhead = playhead;
    this.#selected = selected;
    const inspecting = new Errand(() => this.#inspect(), session.complain, inspectRestMs);
    this.tracing = new Errand(() => this.#trace(), session.complain);
    whenever([selected, options.instance], () => {
      this.inspection.value = this.explanation.value = this.#visited = undefined;
    });
    whenever([selected, options.instance, feed.tick, feed.isPast, session.status], inspecting.wish);
    whenever([selected, this.traceSeconds, feed.info], this.tracing.wish);
    whenever([feed.tick, clock.mode, clock.isWaiting, playhead.wish, playhead.direction], () => {
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.#settle(), settleMs);
    });
  }

  /** Goes to one of the explanation's ticks, and keeps the decisions after it in the list. */
  visit(tick: number): void {
    this.#visited = tick;
    this.#playhead.goTo(tick);
  }

  #settle(): void {
    const tick = this.#around.feed.tick.value;
    const isKnown = tick === this.#visited || tick === this.explanation.value?.tick;
    const isAtRest = !this.#playhead.isMoving || this.#around.clock.isWaiting.value;
    if (isAtRest && !isKnown) {
      this.tracing.wish();
    }
  }

  async #inspect(): Promise<void> {
    if (!inspectHindrance(this.#around.session)) {
      const id = this.#selected.value;
      const request = { ...this.#playhead.when, inspect: id === 0 ? {} : { entity: { id } } };
      await this.#find(this.inspection, async () => {
        const { tick, inspection } = await this.#around.session.ask(request);
        return { tick, answer: inspection };
      });
    }
  }

  async #trace(): Promise<void> {
    const { session, options, feed } = this.#around;
    const id = this.#selected.value;
    const kind = feed.mirror.value.find(id)?.kind;
    const hasNoBrain = kind === EntityKind.ACTOR || kind === EntityKind.PROJECTILE;
    const isReady = feed.info.value && this.#playhead.wish.value === undefined;
    if (id !== 0 && !hasNoBrain && isReady && !logHindrance(session)) {
      const why = { entity: { id }, seconds: this.traceSeconds.value };
      const request = { instance: options.instance.value, tick: feed.tick.value, why };
      await this.#find(this.explanation, async () => {
        const { tick, explanation } = await session.ask(request);
        return { tick, answer: explanation };
      });
    }
  }

  /** An answer about an entity that is no longer selected is dropped. */
  async #find<Answer>(
    cell: Cell<Finding<Answer> | undefined>,
    ask: () => Promise<Finding<Answer>>,
  ): Promise<void> {
    const { session, options, feed } = this.#around;
    const [id, instance, tick] = [this.#selected.value, options.instance.value, feed.tick.value];
    const finding = await ask().catch((error: unknown) => ({ tick, refusal: reasonOf(error) }));
    if (id === this.#selected.value && instance === options.instance.value && session.isConnected) {
      cell.value = finding;
    }
  }
}
