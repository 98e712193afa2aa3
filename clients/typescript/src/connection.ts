/** One connection as messages: it says hello, and gives up a server that has gone silent. */
import { fromBinary } from "@bufbuild/protobuf";
import { openSocket } from "#socket";
import { ThrongError } from "./error.js";
import { ServerMessageSchema } from "./generated/throng/v1/connection_pb.js";
import { frameOf, type Hello, type ServerMessage, type Write } from "./messages.js";
import { toPlain } from "./plain.js";
import type { Socket } from "./socket.js";

/** Silence is counted in beats, not by a clock, so that a stall here is not laid to the server. */
const beatsOfPatience = 4;
const longestFarewellMs = 1000;

export interface Endpoint {
  url: string;
  ca?: string | Uint8Array;
  patienceMs: number;
}

/** It hears nothing after `lost`, `abort` or `close`. */
export interface ConnectionListener {
  received(message: ServerMessage): void;
  lost(error: ThrongError): void;
}

export class Connection {
  readonly #url: string;
  readonly #socket: Socket;
  readonly #pulse: ReturnType<typeof setInterval>;
  #listener: ConnectionListener | undefined;
  #silentBeats = 0;
  #isWelcome = false;
  #onEnded: (() => void) | undefined;

  constructor(endpoint: Endpoint, hello: Hello, listener: ConnectionListener) {
    const greeting = frameOf({ hello });
    this.#url = endpoint.url;
    this.#listener = listener;
    this.#socket = openSocket(endpoint.url, endpoint.ca, {
      opened: () => this.write(greeting),
      received: (frame) => this.#receive(frame),
      ended: (error) => {
        this.#onEnded?.();
        this.#lose(error);
      },
    });
    this.#pulse = setInterval(() => this.#beat(), endpoint.patienceMs / beatsOfPatience);
  }

  readonly write: Write = (frame) => this.#socket.send(frame);

  abort(): void {
    this.#fallSilent();
    this.#socket.abort();
  }

  /** Resolves once the server has read all that was written, or after a second. */
  close(): Promise<void> {
    this.#fallSilent();
    return new Promise((resolve) => {
      const deadline = setTimeout(() => {
        this.#socket.abort();
        resolve();
      }, longestFarewellMs);
      this.#onEnded = () => {
        clearTimeout(deadline);
        resolve();
      };
      this.#socket.close();
    });
  }

  #fallSilent(): void {
    this.#listener = undefined;
    clearInterval(this.#pulse);
  }

  #lose(error: ThrongError): void {
    const listener = this.#listener;
    if (listener) {
      this.abort();
      listener.lost(error);
    }
  }

  #beat(): void {
    this.#silentBeats += 1;
    if (this.#silentBeats > beatsOfPatience) {
      this.#lose(new ThrongError(`${this.#url} has stopped answering`, { retry: true }));
    } else if (this.#silentBeats === beatsOfPatience / 2 && this.#isWelcome) {
      this.write(frameOf({ ping: {} }));
    }
  }

  #receive(frame: Uint8Array): void {
    this.#silentBeats = 0;
    let message: ServerMessage;
    try {
      message = toPlain(ServerMessageSchema, fromBinary(ServerMessageSchema, frame));
    } catch (cause) {
      this.#lose(new ThrongError(`${this.#url} sent a message that cannot be read`, { cause }));
      return;
    }
    this.#isWelcome ||= message.welcome !== undefined;
    if (message.refusal) {
      const { reason, ...details } = message.refusal;
      this.#lose(new ThrongError(`${this.#url} closed the connection: ${reason}`, details));
    } else if (this.#isWelcome) {
      this.#listener?.received(message);
    } else {
      this.#lose(new ThrongError(`${this.#url} does not speak Throng's protocol`));
    }
  }
}
