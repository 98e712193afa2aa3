/** Tells the server now and then which batches and events it need keep no longer. */
import { frameOf, type Write } from "./messages.js";

const periodMs = 250;

export class Confirmations {
  #batch = 0;
  #event = 0;
  #timeline: bigint | undefined;
  #write: Write | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** It says the last again, which may have been lost with the connection before. */
  welcome(timeline: bigint, write: Write): void {
    if (timeline !== this.#timeline) {
      this.#timeline = timeline;
      this.#batch = 0;
      this.#event = 0;
    }
    this.#write = write;
    this.flush();
  }

  disconnect(): void {
    this.#write = undefined;
    this.flush();
  }

  confirmBatch(number: number): void {
    this.#batch = number;
    this.#schedule();
  }

  /** A number of another timeline would name some other event, so it is passed over. */
  confirmEvent({ number, timeline }: { number: number; timeline: bigint }): void {
    if (timeline === this.#timeline) {
      this.#event = Math.max(this.#event, number);
      this.#schedule();
    }
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#batch > 0 || this.#event > 0) {
      this.#write?.(frameOf({ confirm: { batch: this.#batch, event: this.#event } }));
    }
  }

  #schedule(): void {
    if (this.#write) {
      this.#timer ??= setTimeout(() => this.flush(), periodMs);
    }
  }
}
