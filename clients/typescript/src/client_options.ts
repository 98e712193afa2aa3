/** What a client can be told when it is made, and what it can tell its listeners. */
import type { ThrongError } from "./error.js";
import type { Role } from "./generated/throng/v1/connection_pb.js";
import type { InstanceInfo, Layer, Snapshot, Stats, Welcome, WorldEvent } from "./messages.js";
import type { Mirror } from "./mirror.js";

export interface ClientOptions {
  /** Of the server's WebSocket: `ws://127.0.0.1:7421/ws` by default, and `wss://` for TLS. */
  url?: string;
  /** Workers of a cluster to ask as well, if `url` does not answer. It learns of the rest. */
  otherUrls?: readonly string[];
  /**
   * In a cluster, the zone that it goes to, and follows from worker to worker. By default, the first
   * that it finds. A server that is no worker has all zones.
   */
  zone?: string;
  /** If false, it tries only `url` and `otherUrls`, and no address that a worker tells of. */
  discoversWorkers?: boolean;
  /**
   * By this the server remembers a game. Without one, a batch that is under way when the connection
   * is lost may or may not have been applied, which ends the client.
   */
  name?: string;
  token?: string;
  /** By default, the most that the token allows. */
  role?: Role;
  /** In Node only: the PEM text of the certificates to trust, in place of Node's own. */
  ca?: string | Uint8Array;
  /** If false, a lost connection ends the client. */
  reconnects?: boolean;
  /** A connection that is silent for this long, though it is pinged, is given up. 10,000. */
  patienceMs?: number;
  /** Unless false, an event is confirmed once its listeners have returned. None is awaited. */
  confirmsEvents?: boolean;
  /** Past this many batches with no acknowledgement, `send` rejects. 65,536. */
  maxUnacknowledged?: number;
}

/** The arguments of each kind of listener. One that throws ends the client. */
export interface ClientEvents {
  connect: [welcome: Welcome];
  /** A loss, or a failure to connect, that the client will try to mend. */
  disconnect: [error: ThrongError];
  /** A failure that has ended the client. If nothing hears of it, it is an unhandled rejection. */
  error: [error: ThrongError];
  event: [event: WorldEvent];
  /** Events were lost: they were too old, or the server's history is another. */
  resynchronise: [];
  /** A subscribed instance was found, reloaded, made anew or destroyed. */
  instance: [info: InstanceInfo];
  /** Once the mirror has it. */
  snapshot: [snapshot: Snapshot, mirror: Mirror];
  stats: [stats: Stats];
  layer: [layer: Layer];
}
