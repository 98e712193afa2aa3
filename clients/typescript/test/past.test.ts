/** The requests that read a log, held against what a subscription saw as it happened. */
import assert from "node:assert/strict";
import { Mirror, Surface } from "@throng/client";
import { scenario, step } from "./support/scene.js";
import { spawnOx, tickRate } from "./support/server.js";

scenario("a recalled tick fills a mirror as it was, and leaves the client's own", async (scene) => {
  const client = scene.client(await scene.server("--data", "log"));
  client.subscribe({ everything: true });
  const tick = await step(client, 300);
  const then = structuredClone([...client.mirror().entities.values()]);
  await Promise.all([client.send([spawnOx("late")]), step(client, 300)]);

  const { recollection } = await client.request({ tick, recall: {} });
  assert.ok(recollection?.instance && recollection.snapshot);
  const past = new Mirror();
  past.describe(recollection.instance, tickRate);
  past.apply(recollection.snapshot);
  assert.equal(past.entities.size, then.length);
  for (const { id, position } of then) {
    assert.ok(Math.abs((past.find(id)?.position.x ?? Infinity) - position.x) < 0.006);
  }
  assert.ok(client.mirror().find("late"));
  const { overview } = await client.request({ overview: {} });
  assert.deepEqual(overview?.stretches, [{ firstTick: 0, lastTick: 600 }]);
});

scenario("the level comes as the triangles that it was made of", async (scene) => {
  const client = scene.client(await scene.server());
  const { surface } = await client.request({ surface: { surface: Surface.LEVEL } });
  assert.ok(surface);
  assert.equal(surface.triangles.length, 2 * 9);
  assert.deepEqual(new Set(surface.triangles), new Set([-20, 0, 20]));
});
