/** Where events begin, and how confirming them carries over to a game's next run. */
import assert from "node:assert/strict";
import type { Client, Listen } from "@throng/client";
import { collect, next, scenario, step, type Scene } from "./support/scene.js";
import { spawnOx, type Server } from "./support/server.js";

async function spawn(client: Client, ...keys: string[]): Promise<void> {
  await Promise.all([client.send(keys.map(spawnOx)), step(client)]);
}

/** The keys of the events that a new run of the game hears. */
async function heardOnReturn(scene: Scene, server: Server, wish?: Listen): Promise<string[]> {
  const client = scene.client(server, { name: "realm" });
  const events = collect(client, "event");
  client.listen(wish);
  await step(client);
  await client.close();
  return events.map((event) => event.key);
}

scenario("a game's next run hears what happened while it was away", async (scene) => {
  const server = await scene.server();
  const client = scene.client(server, { name: "realm" });
  client.listen();
  await spawn(client, "a", "b");
  assert.equal(client.lastEvent, 2);
  await client.close();
  await spawn(scene.client(server), "c");
  assert.deepEqual(await heardOnReturn(scene, server), ["c"]);
});

scenario("a game that confirms by hand hears the rest again", async (scene) => {
  const server = await scene.server();
  const client = scene.client(server, { name: "realm", confirmsEvents: false });
  const events = collect(client, "event");
  client.listen();
  await spawn(client, "a", "b", "c");
  client.confirm(events[0]);
  client.confirm({ number: 2, timeline: events[1].timeline ^ 1n });
  await client.close();
  assert.deepEqual(await heardOnReturn(scene, server), ["b", "c"]);
  const { number: after, timeline } = events[1];
  assert.deepEqual(await heardOnReturn(scene, server, { after, timeline }), ["c"]);
});

scenario("a listener that throws ends the client, and its event comes again", async (scene) => {
  const server = await scene.server();
  const client = scene.client(server, { name: "realm" });
  const fault = new Error("the database is down");
  client.on("event", (event) => {
    if (event.key === "b") {
      throw fault;
    }
  });
  client.listen();
  await assert.rejects(spawn(client, "a", "b", "c"), { cause: fault });
  await client.close();
  assert.deepEqual(await heardOnReturn(scene, server), ["b", "c"]);
});

scenario("a listener may listen anew or reconnect in the middle of a tick", async (scene) => {
  const client = scene.client(await scene.server(), { name: "realm" });
  const keys: string[] = [];
  client.on("event", ({ key }) => {
    keys.push(key);
    if (key === "a") {
      client.listen();
    } else if (key === "c") {
      client.reconnect();
    }
  });
  client.listen();
  await client.ready();
  const reconnected = next(client, "connect");
  await spawn(client, "a", "b", "c", "d");
  await reconnected;
  await spawn(client, "e");
  assert.deepEqual(keys, ["a", "b", "c", "d", "e"]);
});

scenario("a batch's promise settles before the events of its tick", async (scene) => {
  const client = scene.client(await scene.server());
  const order: string[] = [];
  client.on("event", (event) => order.push(`event of ${event.id}`));
  client.listen();
  await Promise.all([
    client.send([spawnOx("a")]).then(({ results }) => order.push(`result ${results[0].id}`)),
    step(client).then(() => order.push("reply")),
  ]);
  assert.deepEqual(order, ["result 42", "event of 42", "reply"]);
});
