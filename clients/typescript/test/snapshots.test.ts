/** Subscriptions to a real server, whose compact encodings are held against the plain one. */
import assert from "node:assert/strict";
import { Encoding, EntityKind } from "@throng/client";
import type { Client, Command, Mirror, Subscription } from "@throng/client";
import { collect, next, roundTrip, scenario, step, until, type Scene } from "./support/scene.js";
import { rabbits, spawnOx } from "./support/server.js";

interface Slack {
  metres: number;
  degrees: number;
  metresPerSecond: number;
}

/** The server works in 32-bit floats. */
const rounding = 1e-4;
const packedSlack = { metres: 0.005, degrees: 0.5, metresPerSecond: 0.05 };
const segmentSlack = { metres: 0.5, degrees: 15, metresPerSecond: Infinity };

function assertAlike(mirror: Mirror, truth: Mirror, slack: Slack): void {
  assert.deepEqual(new Set(mirror.entities.keys()), new Set(truth.entities.keys()));
  for (const exact of truth.entities.values()) {
    const entity = mirror.find(exact.id);
    assert.ok(entity);
    const check = (what: string, error: number, most: number) =>
      assert.ok(
        Math.abs(error) <= most + rounding,
        `at tick ${truth.tick}, the ${what} of entity ${exact.id} is out by ${error}`,
      );
    for (const axis of ["x", "y", "z"] as const) {
      check(axis, entity.position[axis] - exact.position[axis], slack.metres);
      check(`v${axis}`, entity.velocity[axis] - exact.velocity[axis], slack.metresPerSecond);
    }
    check("yaw", ((entity.yaw - exact.yaw + 540) % 360) - 180, slack.degrees);
    const motion = { position: 0, velocity: 0, yaw: 0, segment: 0 };
    assert.deepEqual({ ...entity, ...motion }, { ...exact, ...motion });
  }
}

/** An actor circles the yard, while oxen come, are thrown into the air, and go. */
function commandsOf(round: number): Command[] {
  const position = { x: 9 * Math.cos(round / 10), z: 9 * Math.sin(round / 10) };
  return [
    { setActor: { key: "ada", position, yaw: ((round * 7) % 360) - 179 } },
    spawnOx(`ox${round}`),
    { push: { target: { key: `ox${round - 1}` }, impulse: { x: 300, y: 400 } } },
    { despawn: { key: `ox${round - 8}` } },
  ];
}

async function watch(scene: Scene, wish: Subscription) {
  const server = await scene.server();
  const [game, viewer] = [scene.client(server), scene.client(server)];
  const around = [{ entity: { key: "ada" }, radius: 9 }];
  game.subscribe({ around, hysteresis: 0 });
  viewer.subscribe({ around, hysteresis: 0, ...wish });
  const snapshots = collect(viewer, "snapshot");
  await roundTrip(viewer);
  return { game, viewer, snapshots };
}

async function play(game: Client, ...commands: Command[]): Promise<number> {
  const [, tick] = await Promise.all([game.send(commands), step(game)]);
  return tick;
}

for (const [name, wish, slack] of [
  ["packed", { encoding: Encoding.PACKED }, packedSlack],
  ["segment", { encoding: Encoding.SEGMENTS }, segmentSlack],
] as const) {
  scenario(`a ${name} mirror keeps to a plain one as entities enter and leave`, async (scene) => {
    const { game, viewer, snapshots } = await watch(scene, wish);
    let highest = 0;
    for (let round = 0; round < 80; round++) {
      await play(game, ...commandsOf(round));
      const tick = await step(game, 1 + (round % 9));
      await until(() => viewer.mirror().tick === tick);
      assertAlike(viewer.mirror(), game.mirror(), slack);
      viewer.mirror().entities.forEach(({ position }) => (highest = Math.max(highest, position.y)));
    }
    assert.ok(snapshots.flatMap((each) => each.left).length > rabbits);
    assert.equal(snapshots.filter((each) => each.full).length, 1);
    assert.ok(highest > 0.3);
  });

  scenario(`a ${name} mirror on a budget is right whenever nothing is deferred`, async (scene) => {
    const { game, viewer, snapshots } = await watch(scene, { ...wish, bytesPerSecond: 9000 });
    let compared = 0;
    for (let round = 0; round < 300; round++) {
      const tick = await play(game, ...(round % 30 === 0 ? commandsOf(round) : []));
      // A budget may leave a snapshot out, so none can be waited for.
      await roundTrip(viewer);
      if (viewer.mirror().tick === tick && snapshots.at(-1)?.deferred === 0) {
        assertAlike(viewer.mirror(), game.mirror(), slack);
        compared += 1;
      }
    }
    assert.ok(compared > 0);
    assert.ok(snapshots.some((each) => each.deferred > 0));
  });
}

scenario("a mirror gives names and plain numbers, beside stats and layers", async (scene) => {
  const client = scene.client(await scene.server());
  client.subscribe({ everything: true, stats: true, layers: ["scent"] });
  const [stats, layers] = [collect(client, "stats"), collect(client, "layer")];
  await play(
    client,
    { setActor: { key: "ada", faction: "players", position: { x: 1, z: 2 } } },
    { stamp: { layer: "scent", position: {} } },
  );
  const [ada, ox] = [client.mirror().find("ada"), client.mirror().find("ox")];
  assert.deepEqual([ada?.kind, ada?.faction], [EntityKind.ACTOR, "players"]);
  assert.deepEqual(ada?.position, { x: 1, y: 0, z: 2 });
  assert.deepEqual([ox?.id, ox?.archetype, ox?.hp], [1, "ox", 100]);
  assert.deepEqual([stats.at(-1)?.tick, stats.at(-1)?.npcs], [1, rabbits + 1]);
  assert.equal(typeof stats[0].hash, "bigint");
  while (!layers.some((layer) => layer.name === "scent" && layer.value.length > 0)) {
    await step(client, 50);
  }
});

scenario("each instance has its own mirror, which outlasts a lost connection", async (scene) => {
  const proxy = await scene.proxy(await scene.server());
  const client = scene.client(proxy, { name: "realm" });
  client.subscribe({ everything: true });
  client.subscribe({ instance: "cave", everything: true, encoding: Encoding.PACKED });
  const [main, cave] = [client.mirror(), client.mirror("cave")];
  await play(client, { instance: "cave", createInstance: {} });
  proxy.cut();
  await next(client, "disconnect");
  assert.equal(cave.entities.size, rabbits + 1);

  await play(client, { instance: "cave", ...spawnOx("calf") });
  assert.deepEqual([main.tick, main.entities.size], [2, rabbits + 1]);
  assert.deepEqual([cave.tick, cave.entities.size], [2, rabbits + 2]);
  await play(client, { instance: "cave", destroyInstance: {} });
  assert.deepEqual([cave.info?.missing, cave.entities.size], [true, 0]);
});

scenario("a subscription can be ended and made again at once, in any encoding", async (scene) => {
  const client = scene.client(await scene.server());
  const sizes = [];
  for (const pause of [{}, { stats: true }]) {
    for (const encoding of [Encoding.PLAIN, Encoding.PLAIN, Encoding.PACKED, Encoding.SEGMENTS]) {
      client.subscribe(pause);
      assert.equal(client.mirror().entities.size, 0);
      client.subscribe({ everything: true, encoding });
      await step(client);
      sizes.push(client.mirror().entities.size);
    }
  }
  assert.deepEqual(sizes, Array(8).fill(rabbits + 1));
  client.subscribe({});
  await step(client);
  assert.equal(client.mirror().entities.size, 0);
});
