/** Where a cluster's commands go, among real workers and on a lone server. */
import assert from "node:assert/strict";
import { mock } from "node:test";
import { RefusalCode, type Cluster, type Command } from "@throng/client";
import { census, oxHp, startPasture, watch } from "./support/pasture.js";
import { scenario, step, until } from "./support/scene.js";
import { spawnOx, tickRate } from "./support/server.js";

function hit(key: string): Command {
  return { damage: { target: { key }, amount: 1 } };
}

async function applied(cluster: Cluster, ...commands: Command[]) {
  const results = await Promise.all(commands.map((command) => cluster.send(command)));
  assert.deepEqual(
    results.filter(({ refusal }) => refusal),
    [],
  );
  return results;
}

async function allWithKey(cluster: Cluster, key: string) {
  return (await census(cluster)).filter((entity) => entity.key === key);
}

scenario("commands follow an NPC and an actor that are handed over", async (scene) => {
  const cluster = watch(scene.cluster((await startPasture(scene)).spare, { name: "realm" }));
  const [{ id, zone }] = await applied(cluster, hit("ox"));
  assert.equal(zone, "east");

  let hits = 1;
  for (const [x, goal] of [
    [-17, "west"],
    [5, "east"],
  ] as const) {
    await applied(cluster, { teleport: { npc: { id }, position: { x } } });
    await until(async () => {
      const byId = { damage: { target: { id }, amount: 1 } };
      const results = await applied(cluster, hit("ox"), byId, hit("ox"));
      hits += results.length;
      return results.every((result) => result.zone === goal);
    });
    const found = await allWithKey(cluster, "ox");
    assert.deepEqual(
      found.map((ox) => [ox.zone, ox.hp]),
      [[goal, oxHp - hits]],
    );
  }

  const walk = (x: number): Command => ({ setActor: { key: "ada", position: { x, z: 9 } } });
  const steps = await applied(cluster, walk(18), walk(17));
  assert.equal(steps[0].zone, "east");
  // The west has no mirror from so far, so by the key alone it would make a second.
  steps.push(...(await applied(cluster, { ...walk(-18), instance: "west" }, walk(-17))));
  await until(async () => (await applied(cluster, walk(-16)))[0].zone === "west");
  assert.equal(new Set(steps.map((step) => step.id)).size, 1);
  assert.deepEqual(
    (await allWithKey(cluster, "ada")).map((ada) => [ada.zone, ada.id, ada.position.x]),
    [["west", steps[0].id, -16]],
  );

  await applied(cluster, { despawn: { id: steps[0].id } });
  const [anew] = await applied(cluster, walk(18));
  assert.deepEqual([anew.zone, anew.id === steps[0].id], ["east", false]);
});

scenario("a command goes to its place or to all zones, and keeps its turn", async (scene) => {
  const cluster = watch(scene.cluster((await startPasture(scene)).west, { name: "realm" }));
  await cluster.ready();
  assert.deepEqual(
    [-0.1, 0, -1e-60].map((x) => cluster.zoneAt({ x })),
    ["west", "east", "east"],
  );
  assert.throws(() => cluster.client("moon"), { name: "RangeError", message: /"moon".*"west"/ });

  // The first hit has yet to search the zones when the spawn is ready to go.
  const calf: Command = { spawn: { key: "calf", archetype: "ox", position: { x: -17 } } };
  const changeThreat = { source: { key: "calf" }, redirect: { key: "bull" }, seconds: 5 };
  await applied(cluster, { spawn: { key: "bull", archetype: "ox", position: { x: -14 } } });
  const [early, born, late, redirected] = await Promise.all(
    [hit("calf"), calf, hit("calf"), { changeThreat }].map((command) => cluster.send(command)),
  );
  assert.deepEqual([redirected.zone, redirected.refusal], ["west", ""]);
  assert.deepEqual([early.entityNotFound, early.refusal !== ""], [true, true]);
  assert.deepEqual([born.zone, born.refusal, late.zone, late.refusal], ["west", "", "west", ""]);
  assert.equal((await allWithKey(cluster, "calf"))[0].hp, oxHp - 1);

  const rock = (key: string) => ({ setObstacle: { key, position: { z: 15 }, radius: 1 } });
  const rocksIn = async (zone: string) => {
    const { landmarks } = await cluster.client(zone).request({ landmarks: {} });
    return landmarks?.fixtures.map(({ key }) => key).sort();
  };
  await applied(
    cluster,
    rock("all"),
    ...["west", "east"].map((instance) => ({ ...rock(instance), instance })),
  );
  await until(async () => (await rocksIn("west"))?.join() === "all,west");
  await until(async () => (await rocksIn("east"))?.join() === "all,east");
  for (const key of ["west", "east"]) {
    assert.equal((await applied(cluster, { removeObstacle: { key } }))[0].zone, key);
  }
  assert.notEqual((await cluster.send({ removeObstacle: { key: "west" } })).refusal, "");

  const den = { instance: "den" };
  const inDen = await applied(cluster, { ...den, createInstance: {} }, { ...den, ...calf });
  assert.deepEqual(
    inDen.map(({ zone }) => zone),
    ["east", "east"],
  );
});

scenario(
  "a command for all zones is forgotten if one forgets and none applies it",
  async (scene) => {
    const cluster = scene.cluster((await startPasture(scene)).west, { name: "realm" });
    await cluster.ready();
    const answer = { number: 1, tick: 0, results: [], repeated: true, setAside: false };
    for (const { name } of cluster.zones) {
      const send = mock.method(cluster.client(name), "send", () =>
        Promise.resolve({ ...answer, forgotten: true }),
      );
      const { zone, forgotten } = await cluster.send({ removeObstacle: { key: "rock" } });
      assert.deepEqual([zone, forgotten], [name, true]);
      send.mock.restore();
    }
  },
);

scenario("a result that went unheard for over 30 s of sending is forgotten", async (scene) => {
  const server = await scene.server();
  const proxy = await scene.proxy(server);
  const cluster = scene.cluster(proxy, { name: "realm", patienceMs: 120_000 });
  const witness = scene.client(server);
  witness.subscribe({ everything: true });
  await cluster.ready();
  await cluster.client("").ready();
  proxy.loses.toClient = true;
  const stepUntilThereIs = (key: string) =>
    until(async () => (await step(witness)) > 0 && witness.mirror().find(key) !== undefined);

  const sending = [cluster.send(spawnOx("early"))];
  await stepUntilThereIs("early");
  await step(witness, 31 * tickRate);
  sending.push(cluster.send(spawnOx("late")));
  await stepUntilThereIs("late");
  proxy.cut();
  const [early, late] = await Promise.all(sending);
  assert.deepEqual([early.forgotten, early.tick], [true, 0]);
  assert.match(early.refusal, /forgotten/);
  assert.deepEqual([late.forgotten, late.id], [false, witness.mirror().find("late")?.id]);
});

scenario("a lone server is a cluster of one zone, which takes all in order", async (scene) => {
  const cluster = scene.cluster(await scene.server("--clock", "free"), { maxUnacknowledged: 2500 });
  const opened: unknown[] = [];
  cluster.on("zone", (zone, client) => opened.push([zone, client.welcome]));
  assert.throws(() => cluster.zoneAt({}), RangeError);

  const command = spawnOx("calf");
  const sending = [cluster.send(command)];
  command.spawn = {};
  const faulty = assert.rejects(cluster.send({ spawn: { kee: "a" } } as Command), TypeError);
  const huge = assert.rejects(cluster.send(hit("x".repeat(2 ** 20))), RangeError);
  // More than one batch can hold, both in number and in bytes.
  while (sending.length < 2499) {
    sending.push(cluster.send(hit(sending.length < 4 ? "x".repeat(2 ** 19) : "nobody")));
  }
  sending.push(cluster.send(hit("calf")));
  await Promise.all([faulty, huge, assert.rejects(cluster.send(hit("calf")), /2500 commands/)]);
  const results = await Promise.all(sending);
  assert.deepEqual(
    results.flatMap(({ refusal, zone, id }, index) => (refusal ? [] : [[index, zone, id]])),
    [0, 2499].map((index) => [index, "", results[0].id]),
  );
  assert.deepEqual(opened, [["", undefined]]);
  assert.deepEqual([cluster.zones, cluster.unacknowledged], [[{ name: "" }], 0]);
});

scenario(
  "what is pending rejects when a cluster closes or one of its clients ends",
  async (scene) => {
    const server = await scene.server();
    const closing = scene.cluster(server);
    const pending = [closing.ready(), closing.send(hit("ox"))];
    await Promise.all([
      ...pending.map((promise) => assert.rejects(promise, /the cluster is closed/)),
      closing.close(),
    ]);

    const cluster = scene.cluster(server, { name: "realm" });
    const codes: RefusalCode[] = [];
    cluster.on("error", ({ code }) => codes.push(code));
    await cluster.ready();
    await cluster.client("").ready();
    // The clock is stepped, so this has no result.
    const sending = assert.rejects(cluster.send(hit("ox")), { code: RefusalCode.REPLACED });
    scene.client(server, { name: "realm" });
    await sending;
    await assert.rejects(cluster.send(hit("ox")), { code: RefusalCode.REPLACED });
    assert.deepEqual(codes, [RefusalCode.REPLACED]);

    const careless = scene.cluster(server);
    careless.on("zone", () => assert.fail("a slip"));
    await assert.rejects(careless.ready(), /a slip/);
  },
);
