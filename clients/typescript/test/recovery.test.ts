/** Batches and events through cut connections, silence, and a server that is killed. */
import assert from "node:assert/strict";
import { EventKind, type Client } from "@throng/client";
import { collect, next, roundTrip, scenario, step, until } from "./support/scene.js";
import { rabbits, spawnOx } from "./support/server.js";

/** Spawns oxen in batches that overlap, and checks that each came once, with its one event. */
async function spawnHerd(client: Client, size: number, meanwhile?: (sent: number) => unknown) {
  const events = collect(client, "event");
  client.listen();
  const keys = Array.from({ length: size }, (_, index) => `ox${index}`);
  const sending = [];
  for (const key of keys) {
    sending.push(client.send([spawnOx(key)]));
    await meanwhile?.(sending.length);
    await sending.at(-5);
  }
  const answers = await Promise.all(sending);
  const spawned = () => events.filter((event) => event.kind === EventKind.SPAWNED);
  await until(() => spawned().at(-1)?.key === keys.at(-1));

  const firstId = rabbits + 2;
  assert.deepEqual(
    answers.map((answer) => [answer.number, answer.results]),
    keys.map((_, index) => [
      index + 1,
      [{ refusal: "", id: firstId + index, zone: "", entityNotFound: false }],
    ]),
  );
  assert.deepEqual(
    spawned().map((event) => [event.key, event.tick]),
    keys.map((key, index) => [key, answers[index].tick]),
  );
  assert.deepEqual(
    events.map((event) => event.number),
    events.map((_, index) => events[0].number + index),
  );
}

scenario("batches and events come once each, wherever connections are cut", async (scene) => {
  const proxy = await scene.proxy(await scene.server("--clock", "free"));
  proxy.allowances = Array.from({ length: 24 }, (_, index) => 340 + 37 * index);
  const client = scene.client(proxy, { name: "realm" });
  const losses = collect(client, "disconnect");
  await spawnHerd(client, 200);
  assert.ok(losses.length >= 20);
});

scenario("batches and events come once each, though the server is killed", async (scene) => {
  const server = await scene.server("--clock", "free", "--data", "data");
  const proxy = await scene.proxy(server);
  const client = scene.client(proxy, { name: "realm" });
  const [welcomes, resynchronised] = [collect(client, "connect"), collect(client, "resynchronise")];
  await spawnHerd(client, 70, async (sent) => {
    if (sent % 20 === 0) {
      await server.kill();
      await server.start();
    }
  });
  assert.equal(welcomes.length, 4);
  assert.equal(resynchronised.length, 0);
});

scenario("a batch that was logged but not acknowledged is not applied again", async (scene) => {
  const server = await scene.server("--data", "data");
  const proxy = await scene.proxy(server);
  const client = scene.client(proxy, { name: "realm" });
  const events = collect(client, "event");
  client.listen();
  await roundTrip(client);
  const witness = scene.client(server, { reconnects: false });
  witness.subscribe({ everything: true });
  proxy.loses.toClient = true;
  const sending = client.send([spawnOx("calf")]);
  const stepping = assert.rejects(step(client), { retry: true, message: /lost before the reply/ });
  await until(() => witness.mirror().find("calf") !== undefined);
  await witness.close();
  await server.kill();
  await server.start();

  const { tick, repeated, results } = await sending;
  assert.deepEqual([tick, repeated, results[0].refusal], [1, true, ""]);
  await stepping;
  assert.equal(await step(client), 2);
  assert.deepEqual(
    events.map((event) => [event.number, event.key]),
    [[1, "calf"]],
  );
});

scenario(
  "a silent server is given up, and the batch that it missed is sent again",
  async (scene) => {
    const proxy = await scene.proxy(await scene.server("--clock", "free"));
    const client = scene.client(proxy, { name: "realm", patienceMs: 300 });
    await client.ready();
    Object.assign(proxy.loses, { toServer: true, toClient: true });
    const sending = client.send([spawnOx("calf")]);
    assert.match((await next(client, "disconnect"))[0].message, /has stopped answering/);
    const { repeated, results } = await sending;
    assert.deepEqual([repeated, results[0].refusal], [false, ""]);
  },
);

scenario("a batch's events are not lost with the answer to the first listen", async (scene) => {
  const server = await scene.server("--clock", "free");
  const proxy = await scene.proxy(server);
  const client = scene.client(proxy, { name: "realm" });
  const events = collect(client, "event");
  await client.ready();
  proxy.loses.toClient = true;
  client.listen();
  const sending = client.send([spawnOx("calf")]);
  const other = scene.client(server);
  await other.send([]);
  await other.send([]);
  proxy.cut();
  await sending;
  await client.send([]);
  assert.deepEqual(
    events.map((event) => event.key),
    ["calf"],
  );
});

scenario("a server with another history makes the client resynchronise", async (scene) => {
  const server = await scene.server();
  const client = scene.client(await scene.proxy(server), { name: "realm" });
  const events = collect(client, "event");
  client.listen();
  client.subscribe({ everything: true });
  await Promise.all([client.send([spawnOx("a"), spawnOx("b")]), step(client)]);
  const resynchronised = next(client, "resynchronise");
  await server.kill("SIGTERM");
  await server.start();
  await resynchronised;
  await Promise.all([client.send([spawnOx("c")]), step(client)]);

  assert.deepEqual(
    events.map((event) => `${event.number} ${event.key}`),
    ["1 a", "2 b", "1 c"],
  );
  assert.notEqual(events[2].timeline, events[0].timeline);
  assert.deepEqual([client.mirror().find("a"), client.mirror().find("c")?.key], [undefined, "c"]);
});

scenario("a client with no name ends if it loses a batch that is under way", async (scene) => {
  const client = scene.client(await scene.server());
  await client.ready();
  client.reconnect();
  await client.ready();
  const sending = client.send([spawnOx("calf")]);
  client.reconnect();
  await assert.rejects(sending, { retry: false, message: /no name cannot learn/ });
});
