/** Work that is done one run at a time, however often it is wished for. */
import { Cell } from "./cell.js";

export class Errand {
  readonly isBusy = new Cell(false);
  readonly #work: () => Promise<void>;
  readonly #onFailure: (error: unknown) => void;
  readonly #restMs: number;
  #isWished = false;
  #isLooping = false;

  /** `work` reads what is wanted when it starts, so wishes that come meanwhile merge into one. */
  constructor(work: () => Promise<void>, onFailure: (error: unknown) => void, restMs = 0) {
    this.#work = work;
    this.#onFailure = onFailure;
    this.#restMs = restMs;
  }

  readonly wish = (): void => {
    this.#isWished = true;
    if (!this.#isLooping) {
      void this.#loop();
    }
  };

  async #loop(): Promise<void> {
    this.#isLooping = true;
    while (this.#isWished) {
      this.#isWished = false;
      this.isBusy.value = true;
      await this.#work().catch(this.#onFailure);
      this.isBusy.value = false;
      await new Promise((resolve) => setTimeout(resolve, this.#restMs));
    }
    this.#isLooping = false;
  }
}
