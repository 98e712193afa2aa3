/**
 * A game's end of a whole cluster: a client for each zone, and commands that find their entity
 * wherever it has gone. Given a lone server, it has one zone, whose name is empty.
 */
import { Client } from "./client.js";
import type { ClusterEvents, ClusterOptions, ClusterResult } from "./cluster_options.js";
import { parcelOf, type Errand } from "./errand.js";
import { ThrongError } from "./error.js";
import { Role } from "./generated/throng/v1/connection_pb.js";
import { Listeners } from "./listeners.js";
import type { Command, Zone, ZoneMap } from "./messages.js";
import { defaultMaxUnacknowledged } from "./outbox.js";
import { Router, zoneAt } from "./router.js";
import { Wayfinder } from "./wayfinder.js";

export class Cluster {
  readonly #options: ClusterOptions;
  readonly #listeners = new Listeners<ClusterEvents>();
  /** It asks for the zones, and is then closed. */
  readonly #scout: Client;
  readonly #clients = new Map<string, Client>();
  /** Those with no result yet, in their order. */
  readonly #errands = new Set<Errand>();
  readonly #waiters: { resolve(): void; reject(error: Error): void }[] = [];
  #zones: readonly Zone[] = [];
  #router: Router | undefined;
  /** Why it is of no more use. */
  #ending: ThrongError | undefined;

  /** Begins to ask for the zones. `send` may be called at once, and is queued. */
  constructor(options: ClusterOptions = {}) {
    this.#options = { ...options, otherUrls: options.otherUrls?.slice() };
    // A standby's refusal tells as much as a welcome, so there is no need to be led anywhere.
    const scouting = { name: undefined, zone: "", role: Role.OBSERVER, discoversWorkers: false };
    this.#scout = new Client({ ...options, ...scouting });
    this.#scout.on("connect", ({ zones }) => this.#open(zones));
    this.#scout.on("disconnect", (error) =>
      error.zones?.zones.length
        ? this.#open(error.zones)
        : this.#listeners.emit("disconnect", error, undefined),
    );
    this.#scout.on("error", (error) =>
      error.zones?.zones.length ? this.#open(error.zones) : this.#fail(error),
    );
  }

  /** Their names and bounds; empty until it is ready. `Client.zones` tells who has them now. */
  get zones(): readonly Omit<Zone, "worker">[] {
    return this.#zones;
  }

  /** How many commands await their results. */
  get unacknowledged(): number {
    return this.#errands.size;
  }

  /** Gives a function that removes the listener. */
  on<Name extends keyof ClusterEvents>(
    name: Name,
    listener: (...values: ClusterEvents[Name]) => void,
  ): () => void {
    return this.#listeners.add(name, listener);
  }

  /** Resolves once it knows the zones, and has a client for each. Those may yet have to connect. */
  async ready(): Promise<void> {
    this.#checkAlive();
    if (!this.#router) {
      await new Promise<void>((resolve, reject) => this.#waiters.push({ resolve, reject }));
    }
  }

  /**
   * One that changes an entity goes to that entity's zone, after the earlier ones that name it in
   * the same way. A spawn goes to the zone of its position. Any other goes to all, and counts as
   * applied if one applies it. Its `instance` may name a zone: where to look first, or for those
   * others the only one. It rejects as `Client.send` does.
   */
  send(command: Command): Promise<ClusterResult> {
    return new Promise((resolve, reject) => {
      this.#checkAlive();
      if (this.unacknowledged >= (this.#options.maxUnacknowledged ?? defaultMaxUnacknowledged)) {
        throw new RangeError(`${this.unacknowledged} commands already await their results`);
      }
      const errand: Errand = {
        ...parcelOf(command),
        resolve: (result) => {
          this.#errands.delete(errand);
          resolve(result);
        },
        reject: (error) => {
          this.#errands.delete(errand);
          reject(error);
        },
      };
      this.#errands.add(errand);
      this.#router?.add(errand);
    });
  }

  /** The name of the zone that a point is in. It throws a RangeError until the cluster is ready. */
  zoneAt(point: { x?: number; z?: number }): string {
    this.#checkZonesKnown();
    return zoneAt(this.#zones, point);
  }

  /** For a zone's mirror, requests and instances. It throws a RangeError if none has that name. */
  client(zone: string): Client {
    this.#checkZonesKnown();
    const client = this.#clients.get(zone);
    if (!client) {
      const names = this.#zones.map(({ name }) => `"${name}"`).join(", ");
      throw new RangeError(`there is no zone "${zone}", only ${names}`);
    }
    return client;
  }

  /** Closes all its clients. What is pending rejects, so await that first. */
  async close(): Promise<void> {
    await this.#end(new ThrongError("the cluster is closed"));
  }

  #checkAlive(): void {
    if (this.#ending) {
      throw this.#ending;
    }
  }

  #checkZonesKnown(): void {
    if (this.#zones.length === 0) {
      throw new RangeError("no worker has told of the zones yet; await ready()");
    }
  }

  #open(map: ZoneMap | undefined): void {
    void this.#scout.close();
    this.#zones = map?.zones.length ? map.zones.map(withoutWorker) : [{ name: "" }];
    const way = new Wayfinder(this.#options);
    try {
      for (const { name } of this.#zones) {
        const client = new Client({ ...this.#options, ...way.directionsTo(name, map) });
        client.on("disconnect", (error) => this.#listeners.emit("disconnect", error, name));
        client.on("error", (error) => this.#fail(error));
        this.#clients.set(name, client);
      }
      for (const [name, client] of this.#clients) {
        if (!this.#ending) {
          this.#listeners.emit("zone", name, client);
        }
      }
    } catch (cause) {
      this.#fail(new ThrongError(`the zones could not be opened: ${String(cause)}`, { cause }));
    }
    const router = (this.#router = new Router(this.#zones, this.#clients));
    this.#errands.forEach((errand) => router.add(errand));
    this.#waiters.splice(0).forEach((waiter) => waiter.resolve());
  }

  #end(error: ThrongError): Promise<unknown> {
    this.#ending ??= error;
    [...this.#waiters.splice(0), ...this.#errands].forEach((pending) => pending.reject(error));
    return Promise.all([this.#scout, ...this.#clients.values()].map((client) => client.close()));
  }

  #fail(error: ThrongError): void {
    const isAwaited = this.#waiters.length + this.#errands.size > 0;
    void this.#end(error);
    if (!this.#listeners.emit("error", error) && !isAwaited) {
      void Promise.reject(error);
    }
  }
}

function withoutWorker(zone: Zone): Zone {
  const bounds = { ...zone };
  delete bounds.worker;
  return bounds;
}
