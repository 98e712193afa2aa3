/** Runs a test with servers, tabs, clients and a folder of its own, and removes them after. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Client, type Command, type Entity } from "@throng/client";
import type { Browser } from "playwright-core";
import { Nats } from "../../../typescript/test/support/nats.js";
import { launchChromium } from "./chromium.js";
import { Server } from "./server.js";
import { patienceMs, Viewer } from "./viewer.js";
import { level, world } from "./yard.js";

export class Scene {
  readonly folder = mkdtempSync(join(tmpdir(), "throng-viewer-"));
  readonly viewers: Viewer[] = [];
  readonly #endings: (() => Promise<void>)[] = [];
  #browser: Browser | undefined;

  write(name: string, text: string): void {
    writeFileSync(join(this.folder, name), text);
  }

  async run(...words: string[]): Promise<Server> {
    const server = new Server(this.folder, words);
    this.#endings.push(() => server.stop("SIGKILL"));
    await server.start();
    return server;
  }

  async nats(): Promise<Nats> {
    const nats = new Nats();
    this.#endings.push(() => nats.kill());
    await nats.start(join(this.folder, "nats"));
    return nats;
  }

  yard(...flags: string[]): Promise<Server> {
    this.write("yard.obj", level);
    this.write("world.yaml", world);
    return this.run("serve", "world.yaml", "--threads", "1", ...flags);
  }

  async game(server: Server): Promise<Game> {
    const client = new Client({ url: `ws://${server.address}/ws` });
    this.#endings.push(() => client.close());
    client.subscribe({ everything: true });
    await new Promise((resolve) => client.on("snapshot", resolve));
    return new Game(client);
  }

  async view(server: Server, hash = ""): Promise<Viewer> {
    this.#browser ??= await launchChromium();
    const page = await this.#browser.newPage({ viewport: { width: 1280, height: 760 } });
    const viewer = new Viewer(page);
    this.viewers.push(viewer);
    await viewer.open(server.address, hash);
    return viewer;
  }

  async end(): Promise<void> {
    await this.#browser?.close();
    for (const end of this.#endings.splice(0).reverse()) {
      await end();
    }
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Another client of the same server, which sets the scene and knows the truth. */
export class Game {
  readonly client: Client;

  constructor(client: Client) {
    this.client = client;
  }

  get tick(): number {
    return this.client.mirror().tick;
  }

  get entities(): Entity[] {
    return [...this.client.mirror().entities.values()];
  }

  entity(key: string): Entity {
    const entity = this.client.mirror().find(key);
    assert.ok(entity, `there is no ${key}`);
    return structuredClone(entity);
  }

  /** Applies the commands at the first of so many ticks. */
  async step(ticks: number, ...commands: Command[]): Promise<void> {
    const sending = this.client.send(commands);
    await this.client.request({ step: { ticks } });
    assert.deepEqual(
      (await sending).results.filter(({ refusal }) => refusal),
      [],
    );
  }
}

/** It also fails if a page logs an error, complains to its user, or asks another host. */
export function scenario(name: string, body: (scene: Scene) => Promise<void>): void {
  void test(name, { timeout: 4 * patienceMs }, async () => {
    const scene = new Scene();
    try {
      await body(scene);
      for (const { page } of scene.viewers.filter(({ page }) => !page.isClosed())) {
        assert.deepEqual(await page.locator(".toast.fault").allTextContents(), []);
      }
      assert.deepEqual(
        scene.viewers.flatMap(({ faults }) => faults),
        [],
      );
    } finally {
      await scene.end();
    }
  });
}
