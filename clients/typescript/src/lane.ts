/**
 * The commands for one entity, and the search for its zone. They go a batch at a time, so that one
 * that is sent on to another zone is not overtaken.
 */
import { fitsBatch, type Answer } from "./batcher.js";
import type { Errand, Parcel } from "./errand.js";
import type { Command } from "./messages.js";

export class Lane {
  readonly #zones: readonly string[];
  #zone: string;
  readonly #waiting: Errand[] = [];
  #underWay: Errand[] = [];
  /** Where each keyed spawn among them belongs. */
  readonly #birthplaces = new Map<Errand, string>();
  /** Once it is known, an actor is set by this id, so that no zone takes its key for a new one's. */
  #actor = 0;
  /**
   * Its first `count` errands are astray. No later one joins them, as the entity may since have
   * come to be in a zone that was `tried`. The `referrer` is the zone that named the present one.
   */
  #search: { count: number; tried: Set<string>; referrer?: string } | undefined;

  constructor(zones: readonly string[], start: string) {
    this.#zones = zones;
    this.#zone = start;
  }

  /** Whether a new lane would do as well, but for a search. */
  get isDispensable(): boolean {
    return this.#isIdle && this.#actor === 0;
  }

  get #isIdle(): boolean {
    return this.#waiting.length === 0 && this.#underWay.length === 0;
  }

  /** A spawn goes to `zone`. For any other that is a hint, which the lane's own news outweighs. */
  add(errand: Errand, zone: string | undefined): void {
    if (zone !== undefined && errand.command.spawn) {
      this.#birthplaces.set(errand, zone);
    } else if (zone !== undefined && this.#isIdle) {
      this.#zone = zone;
    }
    this.#waiting.push(errand);
  }

  /** What to send now, if anything. `take` or `fail` must follow. */
  depart(): { zone: string; parcels: Parcel[] } | undefined {
    if (this.#underWay.length > 0 || this.#waiting.length === 0) {
      return undefined;
    }
    const [first] = this.#waiting;
    this.#zone = this.#birthplaces.get(first) ?? this.#zone;
    this.#birthplaces.delete(first);
    this.#underWay = this.#waiting.splice(0, this.#countThatCanGo());
    const parcels = this.#underWay.map(({ command, bytes }) => ({
      command: this.#withActor(command),
      bytes,
    }));
    return { zone: this.#zone, parcels };
  }

  take(answers: Answer[]): void {
    const again: Errand[] = [];
    let goesOn: boolean | undefined;
    for (const [index, errand] of this.#underWay.splice(0).entries()) {
      const { result, referral } = answers[index];
      const isAstray = result.entityNotFound || this.#zones.includes(referral);
      if (isAstray && (goesOn ??= this.#lookFurther(errand.command, answers[index]))) {
        again.push(errand);
        continue;
      }
      if (again.length === 0) {
        this.#search = undefined;
      }
      if (!result.refusal) {
        const { setActor, despawn, spawn } = errand.command;
        this.#actor = setActor?.key !== undefined ? result.id : despawn || spawn ? 0 : this.#actor;
      }
      errand.resolve(result);
    }
    this.#waiting.unshift(...again);
    if (this.#search) {
      this.#search.count = again.length;
    }
  }

  fail(error: Error): void {
    this.#search = undefined;
    this.#underWay.splice(0).forEach((errand) => errand.reject(error));
  }

  /** One that can make the entity goes first, or it could be applied while those before are not. */
  #countThatCanGo(): number {
    const most = this.#search?.count ?? this.#waiting.length;
    let count = 1;
    for (let bytes = this.#waiting[0].bytes; count < most; ++count) {
      const next = this.#waiting[count];
      const canMake = next.command.spawn ?? (setsByKey(next.command) && this.#actor === 0);
      bytes += next.bytes;
      if (canMake || !fitsBatch(count + 1, bytes)) {
        break;
      }
    }
    return count;
  }

  #withActor(command: Command): Command {
    return setsByKey(command) && this.#actor !== 0
      ? { ...command, setActor: { ...command.setActor, id: this.#actor } }
      : command;
  }

  /** After an answer that the entity is not here. False if there is nowhere left to look. */
  #lookFurther(command: Command, { result, referral }: Answer): boolean {
    if (referral) {
      this.#actor = setsByKey(command) && result.id !== 0 ? result.id : this.#actor;
      this.#search = { count: 0, tried: new Set(), referrer: this.#zone };
      this.#zone = referral;
      return true;
    }
    const search = (this.#search ??= { count: 0, tried: new Set<string>() });
    // It is still on its way, or else the zone that it left will by now have forgotten it too.
    if (search.referrer !== undefined) {
      this.#zone = search.referrer;
      search.referrer = undefined;
      return true;
    }
    search.tried.add(this.#zone);
    const untried = this.#zones.find((zone) => !search.tried.has(zone));
    if (untried !== undefined) {
      this.#zone = untried;
      return true;
    }
    // An actor that no zone has any more is made anew.
    const hadActor = this.#actor !== 0;
    this.#actor = 0;
    this.#search = undefined;
    return hadActor;
  }
}

function setsByKey({ setActor }: Command): boolean {
  return setActor !== undefined && setActor.id === undefined;
}
