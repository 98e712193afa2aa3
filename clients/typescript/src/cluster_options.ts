/** What a cluster can be told when it is made, and what it gives back. */
import type { Client } from "./client.js";
import type { ClientOptions } from "./client_options.js";
import type { ThrongError } from "./error.js";

/** For each zone's client. The URLs are of any workers, and `maxUnacknowledged` counts commands. */
export type ClusterOptions = Omit<ClientOptions, "zone">;

/** The arguments of each kind of listener. One that throws ends the cluster. */
export interface ClusterEvents {
  /** Once for each zone, before its client connects: the place to listen and to subscribe. */
  zone: [zone: string, client: Client];
  /** A loss, or a failure to connect, that will be mended. It has no zone until they are known. */
  disconnect: [error: ThrongError, zone: string | undefined];
  /** A failure that has ended all its clients. If nothing hears of it, it is an unhandled rejection. */
  error: [error: ThrongError];
}

/** How a command went, in the zone where it ended up. */
export interface ClusterResult {
  /** Why the command was refused; empty if it was applied. */
  refusal: string;
  /** The entity that it made or acted on. */
  id: number;
  /** The zone that gave this result. */
  zone: string;
  /** On that zone's clock. 0 if it is forgotten. */
  tick: number;
  /** With a refusal: no zone knows the entity that it is for. */
  entityNotFound: boolean;
  /** With a refusal: it may have been applied, but so long ago that its result is gone. */
  forgotten: boolean;
}
