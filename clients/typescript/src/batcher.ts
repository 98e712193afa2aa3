/** Gathers the commands that are due to one zone into few batches, and shares out the results. */
import type { Client } from "./client.js";
import type { ClusterResult } from "./cluster_options.js";
import type { Parcel } from "./errand.js";
import type { Acknowledgement, Command } from "./messages.js";
import { maxBatchBytes } from "./outbox.js";

const commandsPerBatch = 1000;
const forgottenRefusal = "it has been dealt with, but the server has forgotten how it went";

export function fitsBatch(commands: number, bytes: number): boolean {
  return commands <= commandsPerBatch && bytes <= maxBatchBytes;
}

export interface Answer {
  result: ClusterResult;
  /** The zone that it names as the entity's, or empty. */
  referral: string;
}

export class Batcher {
  readonly #zone: string;
  readonly #client: Client;
  readonly #commands: Command[] = [];
  #bytes = 0;
  readonly #waiters: ((sending: Promise<Acknowledgement>) => void)[] = [];

  constructor(zone: string, client: Client) {
    this.#zone = zone;
    this.#client = client;
  }

  /** They must fit a batch, as they stay together: one tick applies them all. */
  async add(parcels: Parcel[]): Promise<Answer[]> {
    const bytes = parcels.reduce((sum, parcel) => sum + parcel.bytes, 0);
    if (!fitsBatch(this.#commands.length + parcels.length, this.#bytes + bytes)) {
      this.flush();
    }
    const first = this.#commands.length;
    this.#commands.push(...parcels.map(({ command }) => command));
    this.#bytes += bytes;
    const { results, tick, forgotten } = await new Promise<Acknowledgement>((resolve) =>
      this.#waiters.push(resolve),
    );
    return parcels.map((_, index) => {
      const given = results.at(first + index);
      const { refusal = forgottenRefusal, id = 0, entityNotFound = false, zone = "" } = given ?? {};
      const result = { refusal, id, zone: this.#zone, tick, entityNotFound, forgotten };
      return { result, referral: zone };
    });
  }

  flush(): void {
    if (this.#commands.length > 0) {
      const sending = this.#client.send(this.#commands.splice(0));
      this.#bytes = 0;
      this.#waiters.splice(0).forEach((waiter) => waiter(sending));
    }
  }
}
