/** What the client needs of a WebSocket, which Node and browsers each give in their own way. */
import type { ThrongError } from "./error.js";

export interface SocketListener {
  opened(): void;
  /** Each comes in a task of its own, so the promises that one settles run before the next. */
  received(frame: Uint8Array): void;
  /** Once, whoever ended it. */
  ended(error: ThrongError): void;
}

export interface Socket {
  send(frame: Uint8Array): void;
  /** Ends it after what has been sent. */
  close(): void;
  /** Ends it without waiting for the other end. */
  abort(): void;
}

export type OpenSocket = (
  url: string,
  ca: string | Uint8Array | undefined,
  listener: SocketListener,
) => Socket;
