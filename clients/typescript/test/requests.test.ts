/** Queries, controls, the order of batches and requests, and what is refused before it is sent. */
import assert from "node:assert/strict";
import { ClockMode, PathStatus, type Command } from "@throng/client";
import { scenario, step } from "./support/scene.js";
import { spawnOx, tickRate } from "./support/server.js";

scenario("queries answer from the map and its doors", async (scene) => {
  const client = scene.client(await scene.server());
  const line = { from: { x: -3, y: 1 }, to: { x: 3, y: 1, z: 8 } };
  const { path } = await client.request({ path: line });
  assert.equal(path?.status, PathStatus.COMPLETE);
  assert.ok(Math.abs(path.length - 10) < 0.01);
  assert.equal((await client.request({ nearest: { point: { x: 3 } } })).nearest?.point?.x, 3);
  assert.deepEqual((await client.request({ nearest: { point: { x: 99 } } })).nearest, {});
  assert.equal((await client.request({ sight: line })).sight?.clear, true);
  const door = { key: "gate", position: { z: 4 }, size: { x: 6, y: 3, z: 1 } };
  await Promise.all([client.send([{ setDoor: door }]), step(client, tickRate)]);
  assert.equal((await client.request({ sight: line })).sight?.clear, false);
  await assert.rejects(client.request({ instance: "nowhere", sight: line }), {
    name: "ThrongError",
    refusal: /nowhere/,
  });
});

scenario("batches and steps keep their order, though queued before the welcome", async (scene) => {
  const client = scene.client(await scene.server());
  const answers = await Promise.all([
    client.send([spawnOx("a")]),
    client.request({ step: { ticks: 3 } }),
    client.send([spawnOx("b")]),
    client.send([spawnOx("c")]),
    client.request({ step: { until: 9 } }),
    client.send([]),
    client.request({ step: {} }),
  ]);
  assert.deepEqual(
    answers.map((answer) => answer.tick),
    [1, 3, 4, 4, 9, 10, 10],
  );
  assert.deepEqual([client.welcome?.tickRate, client.unacknowledged], [tickRate, 0]);
});

scenario("an id from a result names an entity, and a refusal harms no other", async (scene) => {
  const client = scene.client(await scene.server("--clock", "free"));
  const { results } = await client.send([{ despawn: { key: "nobody" } }, spawnOx("calf")]);
  assert.match(results[0].refusal, /nobody/);
  const { inspection } = await client.request({ inspect: { entity: { id: results[1].id } } });
  assert.ok(inspection?.fields.some((field) => field.value.includes("calf")));
  assert.equal((await client.request({ pause: {} })).clock?.mode, ClockMode.PAUSED);
  const [{ results: reloads }] = await Promise.all([
    client.send([{ reload: { files: { "world.yaml": "tick_rate: [" } } }]),
    client.request({ resume: {} }),
  ]);
  assert.match(reloads[0].refusal, /world\.yaml/);
});

scenario("a faulty batch, or one over a limit, rejects and takes no number", async (scene) => {
  const client = scene.client(await scene.server(), { maxUnacknowledged: 2 });
  const faults: [unknown, RegExp][] = [
    [{ spawn: { colour: "red" } }, /Spawn has no field "colour"/],
    [{ spawn: { position: { x: "1" } } }, /Vec3\.x/],
    [{ spawn: { position: [1, 0, 2] } }, /Vec3 must be an object/],
    [{ despawn: { id: -1 } }, /Despawn\.id/],
    [{ spawn: {}, despawn: {} }, /"spawn" or "despawn"/],
  ];
  for (const [command, message] of faults) {
    await assert.rejects(client.send([command as Command]), { name: "TypeError", message });
  }
  await assert.rejects(client.send(Array<Command>(16385).fill({})), RangeError);
  await assert.rejects(client.send([spawnOx("x".repeat(2 ** 20))]), RangeError);
  const sending = [client.send([]), client.send([spawnOx("x".repeat(2 ** 20 - 64))])];
  await assert.rejects(client.send([]), /2 batches already await/);
  await step(client);
  assert.deepEqual(
    (await Promise.all(sending)).map((answer) => answer.number),
    [1, 2],
  );
});

scenario("closing rejects what is pending, and all that comes after", async (scene) => {
  const client = scene.client(await scene.server());
  await client.ready();
  const pending = assert.rejects(client.send([]), /the client is closed/);
  await client.close();
  await pending;
  await assert.rejects(client.request({ step: {} }), {
    message: /the client is closed/,
    refusal: undefined,
  });
  assert.throws(() => client.listen(), /the client is closed/);
  assert.equal(client.welcome, undefined);
});
