/** Values that tell when they change, by which the model drives the scene and the panels. */
export interface Source {
  watch(listener: () => void): void;
}

export class Cell<T> implements Source {
  readonly #listeners: (() => void)[] = [];
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    if (!Object.is(value, this.#value)) {
      this.#value = value;
      this.touch();
    }
  }

  /** For a value that was changed in place. */
  touch(): void {
    this.#listeners.forEach((listener) => listener());
  }

  watch(listener: () => void): void {
    this.#listeners.push(listener);
  }
}

/** Runs `work` soon, and again after each burst of changes, when the sources agree once more. */
export function whenever(sources: Source[], work: () => void): void {
  let isDue = false;
  const schedule = () => {
    if (!isDue) {
      isDue = true;
      queueMicrotask(() => {
        isDue = false;
        work();
      });
    }
  };
  sources.forEach((source) => source.watch(schedule));
  schedule();
}

export function toggle(cell: Cell<boolean>): void {
  cell.value = !cell.value;
}
