/** The entities and the layer that are on show: the subscription's, or those of a recalled tick. */
import { Encoding, Mirror } from "@throng/client";
import type { InstanceInfo, Layer, Recollection, Stats } from "@throng/client";
import { Cell, whenever } from "./cell.js";
import type { Options } from "./options.js";
import type { Session } from "./session.js";

export const statsKept = 120;
/** Over a longer wait between snapshots, entities jump and do not glide. */
const longestGlideMs = 400;

export class Feed {
  /** It is touched at each snapshot. */
  readonly mirror = new Cell(new Mirror());
  readonly info = new Cell<InstanceInfo | undefined>(undefined);
  readonly layer = new Cell<Layer | undefined>(undefined);
  readonly tick = new Cell(0);
  /** The server's own tick, which runs on while the past is shown. */
  readonly head = new Cell(0);
  readonly isPast = new Cell(false);
  /** The oldest first. */
  readonly stats = new Cell<Stats[]>([]);
  readonly everyTicks = new Cell(1);
  readonly #session: Session;
  readonly #options: Options;
  #subscribed: string | undefined;
  /** Of the subscription in force, so that it is not sent twice. */
  #wording = "";
  #liveLayer: Layer | undefined;
  #glide = { from: 0, startMs: 0, lengthMs: 0 };

  constructor(session: Session, options: Options) {
    this.#session = session;
    this.#options = options;
    const { client } = session;
    const isOurs = ({ instance }: { instance: string }) => instance === options.instance.value;
    client.on("connect", ({ tick }) => (this.head.value = tick));
    client.on("instance", (info) => {
      if (isOurs(info) && info.missing) {
        this.#showPresent();
      }
    });
    client.on("snapshot", (snapshot) => {
      if (isOurs(snapshot)) {
        this.head.value = snapshot.tick;
        this.#showPresent(!snapshot.full);
      }
    });
    client.on("layer", (layer) => {
      if (isOurs(layer) && layer.name === options.heat.value) {
        this.#liveLayer = layer;
        this.layer.value = this.isPast.value ? this.layer.value : layer;
      }
    });
    client.on("stats", (stats) => {
      if (isOurs(stats)) {
        this.stats.value = [...this.stats.value.slice(1 - statsKept), stats];
      }
    });
    whenever([options.instance, options.heat], () => {
      this.#liveLayer = undefined;
      this.layer.value = undefined;
    });
    whenever([options.instance, options.heat, this.everyTicks, this.info], () => this.#subscribe());
  }

  /** The layers to ask for. A link may name one that this world does not have. */
  get layerNames(): string[] {
    return this.info.value?.layers.filter((name) => name === this.#options.heat.value) ?? [];
  }

  /** The moment to draw, which glides from one snapshot to the next. */
  momentAt(nowMs: number): number {
    const { from, startMs, lengthMs } = this.#glide;
    const share = (nowMs - startMs) / lengthMs;
    return share < 1 ? from + (this.tick.value - from) * Math.max(share, 0) : this.tick.value;
  }

  showPast(tick: number, { instance, snapshot, layers }: Recollection): void {
    const mirror = new Mirror();
    if (instance) {
      mirror.describe(instance, this.#session.tickRate);
    }
    if (snapshot) {
      mirror.apply(snapshot);
    }
    this.isPast.value = true;
    this.layer.value = layers.find(({ name }) => name === this.#options.heat.value);
    this.#show(mirror, tick, false);
  }

  /** An instance that is missing sends no snapshots to tell the server's tick by. */
  hearOf(tick: number): void {
    if (this.#session.client.mirror(this.#options.instance.value).info?.missing) {
      this.head.value = tick;
      this.#showPresent();
    }
  }

  leavePast(): void {
    this.isPast.value = false;
    this.layer.value = this.#liveLayer;
    this.#showPresent();
  }

  #showPresent(glides = false): void {
    if (!this.isPast.value) {
      const mirror = this.#session.client.mirror(this.#options.instance.value);
      this.#show(mirror, this.head.value, glides);
    }
  }

  #show(mirror: Mirror, tick: number, glides: boolean): void {
    const startMs = performance.now();
    const waitMs = startMs - this.#glide.startMs;
    const from = glides && waitMs < longestGlideMs ? this.momentAt(startMs) : tick;
    // Snapshots come unevenly, so a glide is a little longer than the mean wait.
    const lengthMs = 0.8 * this.#glide.lengthMs + 0.25 * Math.min(waitMs, longestGlideMs);
    this.#glide = { from, startMs, lengthMs };
    this.tick.value = tick;
    if (JSON.stringify(mirror.info) !== JSON.stringify(this.info.value)) {
      this.info.value = mirror.info;
    }
    this.mirror.value = mirror;
    this.mirror.touch();
  }

  #subscribe(): void {
    const { phase } = this.#session.status.value;
    if (phase !== "connected" && phase !== "connecting" && phase !== "cut off") {
      return;
    }
    const instance = this.#options.instance.value;
    const isKnown = this.info.value?.instance === instance;
    const subscription = {
      instance,
      everything: true,
      encoding: Encoding.PACKED,
      everyTicks: this.everyTicks.value,
      stats: true,
      phases: true,
      layers: isKnown ? this.layerNames : [],
    };
    const wording = JSON.stringify(subscription);
    if (wording !== this.#wording) {
      if (this.#subscribed !== undefined && this.#subscribed !== instance) {
        this.#session.client.subscribe({ instance: this.#subscribed });
      }
      this.#session.client.subscribe(subscription);
      this.#subscribed = instance;
      this.#wording = wording;
    }
  }
}
