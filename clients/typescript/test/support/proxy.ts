/** Stands between clients and a server, to lose bytes and cut connections. It follows restarts. */
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import type { Server } from "./server.js";

export class Proxy {
  readonly #server: Server;
  readonly #listener = createServer({ noDelay: true }, (client) => this.#accept(client));
  readonly #sockets = new Set<Socket>();
  /** The directions in which bytes vanish, until the next connection is made. */
  loses: { toServer?: boolean; toClient?: boolean } = {};
  /** Each connection takes the first of these, and is cut when so many bytes have passed. */
  allowances: number[] = [];
  url = "";

  constructor(server: Server) {
    this.#server = server;
  }

  async start(): Promise<void> {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `ws://127.0.0.1:${(this.#listener.address() as AddressInfo).port}/ws`;
  }

  cut(): void {
    this.#sockets.forEach((socket) => socket.destroy());
  }

  async close(): Promise<void> {
    this.cut();
    await once(this.#listener.close(), "close");
  }

  #accept(client: Socket): void {
    if (this.#server.port === 0) {
      client.destroy();
      return;
    }
    const server = connect({ port: this.#server.port, host: "127.0.0.1", noDelay: true });
    const loses: typeof this.loses = (this.loses = {});
    let allowance = this.allowances.shift() ?? Infinity;
    const relay = (from: Socket, to: Socket, direction: keyof typeof loses) => {
      this.#sockets.add(from);
      from.on("data", (bytes: Buffer) => {
        if (!loses[direction] && allowance > 0) {
          to.write(bytes.subarray(0, allowance));
          allowance -= bytes.length;
        }
        if (allowance <= 0) {
          from.destroy();
        }
      });
      from.on("error", () => from.destroy());
      from.on("close", () => {
        this.#sockets.delete(from);
        to.destroySoon();
      });
    };
    relay(client, server, "toServer");
    relay(server, client, "toClient");
  }
}
