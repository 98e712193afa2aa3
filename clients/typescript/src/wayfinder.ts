/** Which URL a client tries next. Of a lone server there is only one. */
import type { ClientOptions } from "./client_options.js";
import type { Welcome, ZoneMap, ZoneWorker } from "./messages.js";

/** Two workers may each name the other for a moment. */
const mostQuickHops = 2;
const hostAndPort = /^([\w.-]+|\[[\da-f:.]+\]):\d+$/i;

export class Wayfinder {
  readonly #seeds: string[];
  readonly #discovers: boolean;
  #known: string[];
  #turn = 0;
  #hops = 0;
  #url: string;
  #zone: string;

  constructor(options: ClientOptions) {
    const { url = "ws://127.0.0.1:7421/ws", otherUrls = [] } = options;
    this.#seeds = this.#known = [...new Set([url, ...otherUrls])];
    const faulty = this.#seeds.find((seed) => !isSocketUrl(seed));
    if (faulty !== undefined) {
      throw new TypeError(`"${faulty}" is not a URL such as ws://127.0.0.1:7421/ws`);
    }
    this.#discovers = options.discoversWorkers ?? true;
    this.#url = url;
    this.#zone = options.zone ?? "";
  }

  get url(): string {
    return this.#url;
  }

  get zone(): string {
    return this.#zone;
  }

  get hasChoice(): boolean {
    return this.#known.length > 1;
  }

  /** From now on it keeps to that zone, as its batches and events are numbered there. */
  arrive(welcome: Welcome): void {
    this.#zone = welcome.zone || this.#zone;
    this.#learn(welcome.zones);
    this.#hops = 0;
  }

  /** After a failure, with its map. Gives whether that showed the way, so that it need not wait. */
  moveOn(map: ZoneMap | undefined): boolean {
    this.#learn(map);
    const lead = this.#leadTo(this.#zone, map);
    if (lead !== undefined && lead !== this.#url) {
      this.#url = lead;
      return ++this.#hops <= mostQuickHops;
    }
    // The one that has failed may be frozen, and would keep it waiting again.
    const known = this.#known;
    this.#turn += known[(this.#turn + 1) % known.length] === this.#url ? 2 : 1;
    this.#url = known[this.#turn % known.length];
    return false;
  }

  /** The options with which another client goes straight to a zone. */
  directionsTo(zone: string, map: ZoneMap | undefined): ClientOptions {
    this.#learn(map);
    return { zone, url: this.#leadTo(zone, map) ?? this.#url, otherUrls: this.#known };
  }

  #learn(map: ZoneMap | undefined): void {
    if (map?.zones.length) {
      const urls = map.workers.flatMap((worker) => this.#urlOf(worker) ?? []);
      this.#known = [...new Set([...this.#seeds, ...urls])];
    }
  }

  #leadTo(zone: string, map: ZoneMap | undefined): string | undefined {
    const led = map?.zones.find(({ name, worker }) => worker && (zone === "" || name === zone));
    return led?.worker && this.#urlOf(led.worker);
  }

  /** It has the first seed's scheme, so no map can take a token off TLS. */
  #urlOf({ http }: ZoneWorker): string | undefined {
    const url = `${new URL(this.#seeds[0]).protocol}//${http}/ws`;
    return this.#discovers && hostAndPort.test(http) && isSocketUrl(url) ? url : undefined;
  }
}

/** A WebSocket throws at any other, which for a later one would be in a timer, with no caller. */
function isSocketUrl(text: string): boolean {
  try {
    return /^wss?:\/\//i.test(text) && new URL(text).hash === "";
  } catch {
    return false;
  }
}
