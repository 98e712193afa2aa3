/** On a worker of a cluster: where the zones are, and the addresses of their viewers. */
import type { Zone } from "@throng/client";
import { Cell } from "./cell.js";
import { Errand } from "./errand.js";
import type { Session } from "./session.js";

const pollMs = 2000;
const hostAndPort = /^([\w.-]+|\[[\da-f:.]+\]):\d+$/i;

export class Zones {
  /** As last heard of. A lone server has none. */
  readonly all = new Cell<Zone[]>([]);

  constructor(session: Session) {
    const { client } = session;
    client.on("connect", ({ zones }) => (this.all.value = zones?.zones ?? []));
    client.on("disconnect", ({ zones }) => (this.all.value = zones?.zones ?? this.all.value));
    const poll = new Errand(async () => {
      if (session.isConnected && session.zone) {
        this.all.value = (await client.zones()).zones;
      }
    }, session.complain);
    setInterval(poll.wish, pollMs);
  }
}

/** A worker chooses its own address, so one that is more than a host and a port gets no link. */
export function viewerOf({ worker }: Zone): string | undefined {
  const scheme = location.protocol === "https:" ? "https" : "http";
  return worker && hostAndPort.test(worker.http) ? `${scheme}://${worker.http}/` : undefined;
}
