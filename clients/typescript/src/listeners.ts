/** Typed callbacks by name, as Node's EventEmitter is not in browsers. */
export class Listeners<Events extends Record<keyof Events, unknown[]>> {
  /** A list is replaced and never changed, so a listener may add or remove one as it runs. */
  readonly #lists: { [Name in keyof Events]?: ((...values: Events[Name]) => void)[] } = {};

  add<Name extends keyof Events>(name: Name, listener: (...values: Events[Name]) => void) {
    this.#lists[name] = [...(this.#lists[name] ?? []), listener];
    return () => {
      this.#lists[name] = this.#lists[name]?.filter((each) => each !== listener);
    };
  }

  /** Gives whether anyone heard. */
  emit<Name extends keyof Events>(name: Name, ...values: Events[Name]): boolean {
    const list = this.#lists[name] ?? [];
    list.forEach((listener) => listener(...values));
    return list.length > 0;
  }
}
