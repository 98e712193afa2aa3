/** A client among real workers: how it finds its zone, and follows it when the leader goes. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, EventKind, RefusalCode, type ClusterResult } from "@throng/client";
import { census, oxHp, startPasture, watch } from "./support/pasture.js";
import { collect, next, scenario, until } from "./support/scene.js";

scenario("any worker leads a client to its zone, or says that there is none", async (scene) => {
  const { west, east, spare } = await startPasture(scene);
  const [westHttp, eastHttp] = [west, east].map(({ port }) => `127.0.0.1:${port}`);

  // With no second try, only the refusal's map can have brought them there.
  for (const [from, zone] of [
    [spare, "west"],
    [spare, "east"],
    [west, "east"],
  ] as const) {
    const client = scene.client(from, { zone, reconnects: false });
    assert.equal((await client.ready()).zone, zone);
  }
  const { zones } = await scene.client(spare, { reconnects: false }).zones();
  assert.deepEqual(zones.map((zone) => [zone.name, zone.minX, zone.worker?.http]).sort(), [
    ["east", 0, eastHttp],
    ["west", undefined, westHttp],
  ]);

  for (const worker of [spare, west]) {
    await assert.rejects(scene.client(worker, { zone: "moon" }).ready(), {
      code: RefusalCode.INVALID,
      retry: false,
      message: /moon/,
    });
  }

  const homebody = scene.client(spare, { zone: "east", discoversWorkers: false });
  const refusals = collect(homebody, "disconnect");
  await until(() => refusals.length >= 3);
  for (const { code, message, zones } of refusals) {
    assert.deepEqual([code, zones?.workers.length], [RefusalCode.ELSEWHERE, 3]);
    assert.ok(message.startsWith(spare.url));
  }
  await homebody.close();

  const gone = { url: spare.url };
  await spare.kill();
  const client = scene.client(gone, { zone: "east", otherUrls: [west.url] });
  assert.equal((await client.ready()).zone, "east");
  assert.throws(() => new Client({ url: west.url, otherUrls: ["ws://"] }), TypeError);
});

scenario("a lone server has every zone, and no map", async (scene) => {
  const client = scene.client(await scene.server(), { zone: "east" });
  assert.equal((await client.ready()).zone, "");
  await assert.rejects(client.zones(), { retry: false, message: /no worker of a cluster/ });
});

for (const [fate, signal, leaseS] of [
  ["killed", "SIGKILL", 4],
  ["drained", "SIGTERM", 60],
] as const) {
  scenario(`commands and events come once each, though the leader is ${fate}`, async (scene) => {
    const { east } = await startPasture(scene, leaseS);
    // Neither is told of any other worker, and the listener not even of its zone.
    const cluster = watch(scene.cluster(east, { name: "realm" }));
    const listener = scene.client(east);
    const [events, resynchronised] = [
      collect(listener, "event"),
      collect(listener, "resynchronise"),
    ];
    const troubled = new Set<string | undefined>();
    cluster.on("disconnect", (_, zone) => troubled.add(zone));
    listener.listen({ after: 0 });
    await listener.ready();

    const [hits, spawns]: Promise<ClusterResult>[][] = [[], []];
    const play = async (turns: number) => {
      for (let turn = 0; turn < turns; ++turn) {
        await sleep(5);
        hits.push(cluster.send({ damage: { target: { key: "ox" }, amount: 1 } }));
        // With no key, one that was applied twice would make two.
        const position = { x: 14, z: (spawns.length % 30) - 15 };
        spawns.push(cluster.send({ spawn: { archetype: "ox", position } }));
      }
    };
    await play(1);
    await Promise.all([...hits, ...spawns]);
    await play(30);
    const heir = next(listener, "connect");
    await Promise.all([east.kill(signal), play(30)]);
    assert.equal((await heir)[0].zone, "east");
    await play(10);

    const results = await Promise.all([...hits, ...spawns]);
    assert.deepEqual(
      results.filter(({ refusal, zone }) => refusal !== "" || zone !== "east"),
      [],
    );
    const ids = (await Promise.all(spawns)).map(({ id }) => id);
    const found = await census(cluster);
    assert.equal(found.find(({ key }) => key === "ox")?.hp, oxHp - hits.length);
    assert.deepEqual(
      found.flatMap(({ key, id }) => (key === "ox" ? [] : id)).sort((a, b) => a - b),
      ids,
    );
    const spawned = () =>
      events.filter(({ kind, key }) => kind === EventKind.SPAWNED && key !== "ox");
    await until(() => spawned().at(-1)?.id === ids.at(-1));
    assert.deepEqual(
      spawned().map(({ id }) => id),
      ids,
    );
    assert.deepEqual(
      events.map(({ number }) => number),
      events.map((_, index) => index + 1),
    );
    assert.equal(resynchronised.length, 0);
    assert.ok(troubled.has("east"));
  });
}
