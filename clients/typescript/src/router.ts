/** Sends each command to the zone of its entity, to that of its place, or to all. */
import { Batcher } from "./batcher.js";
import type { Client } from "./client.js";
import { subjectOf, type Errand } from "./errand.js";
import { Lane } from "./lane.js";
import type { Zone } from "./messages.js";

/** Past this many, it forgets where the NPCs are. */
const mostLanes = 2 ** 18;

/** An errand that needs no search. */
interface Delivery {
  errand: Errand;
  zones: readonly string[];
}

/** The zones cover every point once. The server sees a point as two floats, and so does this. */
export function zoneAt(zones: readonly Zone[], point: { x?: number; z?: number } = {}): string {
  const [x, z] = [Math.fround(point.x ?? 0), Math.fround(point.z ?? 0)];
  const holds = ({ minX, maxX, minZ, maxZ }: Zone) =>
    !(x < (minX ?? NaN) || x >= (maxX ?? NaN) || z < (minZ ?? NaN) || z >= (maxZ ?? NaN));
  return (zones.find(holds) ?? zones[0]).name;
}

export class Router {
  readonly #zones: readonly Zone[];
  readonly #names: readonly string[];
  readonly #batchers: Record<string, Batcher>;
  /** By subject. */
  readonly #lanes = new Map<string, Lane>();
  #laneLimit = mostLanes;
  /** In the order in which they came to be so, which is then their order in a batch. */
  readonly #due = new Set<Lane | Delivery>();

  constructor(zones: readonly Zone[], clients: ReadonlyMap<string, Client>) {
    this.#zones = zones;
    this.#names = zones.map(({ name }) => name);
    this.#batchers = Object.fromEntries(
      [...clients].map(([zone, client]) => [zone, new Batcher(zone, client)]),
    );
  }

  add(errand: Errand): void {
    const { command } = errand;
    const { instance = "", spawn, setActor } = command;
    const named = Object.hasOwn(this.#batchers, instance) ? instance : undefined;
    if (named !== undefined) {
      command.instance = undefined;
    }
    // An instance is whole in one zone, wherever its entities stand.
    if (this.#names.length === 1 || command.instance) {
      this.#schedule({ errand, zones: [zoneAt(this.#zones)] });
      return;
    }
    const place = named ?? (spawn && zoneAt(this.#zones, spawn.position));
    const subject = subjectOf(command);
    if (subject === undefined) {
      this.#schedule({ errand, zones: place === undefined ? this.#names : [place] });
      return;
    }
    const lane = this.#lanes.get(subject) ?? this.#openLane(subject, setActor?.position);
    lane.add(errand, place);
    this.#schedule(lane);
  }

  #openLane(subject: string, point: { x?: number; z?: number } | undefined): Lane {
    if (this.#lanes.size >= this.#laneLimit) {
      this.#lanes.forEach((lane, key) => lane.isDispensable && this.#lanes.delete(key));
      this.#laneLimit = Math.max(mostLanes, 2 * this.#lanes.size);
    }
    const lane = new Lane(this.#names, zoneAt(this.#zones, point));
    this.#lanes.set(subject, lane);
    return lane;
  }

  /** What the caller sends before it next awaits shares its batches. */
  #schedule(work: Lane | Delivery): void {
    if (this.#due.size === 0) {
      queueMicrotask(() => this.#dispatch());
    }
    this.#due.add(work);
  }

  #dispatch(): void {
    const due = [...this.#due];
    this.#due.clear();
    for (const work of due) {
      void (work instanceof Lane ? this.#advance(work) : this.#deliver(work));
    }
    Object.values(this.#batchers).forEach((batcher) => batcher.flush());
  }

  async #advance(lane: Lane): Promise<void> {
    const departure = lane.depart();
    if (departure) {
      try {
        lane.take(await this.#batchers[departure.zone].add(departure.parcels));
      } catch (error) {
        lane.fail(error as Error);
      }
      this.#schedule(lane);
    }
  }

  /** It counts as applied if one of the zones applies it. */
  async #deliver({ errand, zones }: Delivery): Promise<void> {
    try {
      const answers = await Promise.all(zones.map((zone) => this.#batchers[zone].add([errand])));
      const results = answers.map(([{ result }]) => result);
      const applied = results.find(({ refusal }) => !refusal);
      // A zone that has forgotten may have applied it, which outweighs a refusal.
      errand.resolve(applied ?? results.find(({ forgotten }) => forgotten) ?? results[0]);
    } catch (error) {
      errand.reject(error as Error);
    }
  }
}
