/** Runs a test with servers, proxies, clients and a folder of its own, and removes them after. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Cluster } from "@throng/client";
import type { ClientEvents, ClientOptions, ClusterOptions } from "@throng/client";
import { Nats } from "./nats.js";
import { Proxy } from "./proxy.js";
import { Server } from "./server.js";

/** It only keeps a broken test from hanging. */
const deadlineMs = 60_000;

export class Scene {
  readonly folder = mkdtempSync(join(tmpdir(), "throng-client-"));
  readonly #endings: (() => Promise<void>)[] = [];

  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  /** The clock is stepped unless the flags say otherwise. */
  async server(...flags: string[]): Promise<Server> {
    const clock = flags.includes("--clock") ? [] : ["--clock", "stepped"];
    const server = new Server(this.folder, [...clock, ...flags]);
    this.#endings.push(() => server.kill());
    await server.start();
    return server;
  }

  async nats(): Promise<Nats> {
    const nats = new Nats();
    this.#endings.push(() => nats.kill());
    await nats.start(join(this.folder, "nats"));
    return nats;
  }

  async worker(nats: Nats, world: string, ...flags: string[]): Promise<Server> {
    const joining = ["--cluster", nats.url, "--nats-replicas", "1"];
    const worker = new Server(this.folder, [...joining, ...flags], world);
    this.#endings.push(() => worker.kill());
    await worker.start();
    return worker;
  }

  async proxy(server: Server): Promise<Proxy> {
    const proxy = new Proxy(server);
    this.#endings.push(() => proxy.close());
    await proxy.start();
    return proxy;
  }

  client({ url }: { url: string }, options: ClientOptions = {}): Client {
    const client = new Client({ url, ...options });
    this.#endings.push(() => client.close());
    return client;
  }

  cluster({ url }: { url: string }, options: ClusterOptions = {}): Cluster {
    const cluster = new Cluster({ url, ...options });
    this.#endings.push(() => cluster.close());
    return cluster;
  }

  async end(): Promise<void> {
    for (const end of this.#endings.splice(0).reverse()) {
      await end();
    }
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function scenario(name: string, body: (scene: Scene) => Promise<void>): void {
  void test(name, { timeout: deadlineMs }, async (context) => {
    const scene = new Scene();
    context.after(() => scene.end());
    await body(scene);
  });
}

export function next<Name extends keyof ClientEvents>(client: Client, name: Name) {
  return new Promise<ClientEvents[Name]>((resolve) => {
    const remove = client.on(name, (...values) => {
      remove();
      resolve(values);
    });
  });
}

/** Gives a list that grows by the first argument of each. */
export function collect<Name extends keyof ClientEvents>(client: Client, name: Name) {
  const heard: ClientEvents[Name][0][] = [];
  client.on(name, (...values) => heard.push(values[0]));
  return heard;
}

export async function until(isDone: () => boolean | Promise<boolean>): Promise<void> {
  const start = Date.now();
  while (!(await isDone())) {
    await sleep(1);
    if (Date.now() - start > deadlineMs) {
      throw new Error(`it never came true: ${String(isDone)}`);
    }
  }
}

/** Resolves once the server has read all that the client sent before. */
export async function roundTrip(client: Client): Promise<void> {
  await client.request({ nearest: { point: {} } });
}

export async function step(client: Client, ticks = 1): Promise<number> {
  return (await client.request({ step: { ticks } })).tick;
}
