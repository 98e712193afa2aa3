/** Changing a live world from the page, checked by another client. */
import assert from "node:assert/strict";
import { ClockMode, EntityKind, type Vec3 } from "@throng/client";
import { scenario } from "./support/scene.js";
import { above, eventually, shows } from "./support/viewer.js";
import { wolfHome } from "./support/yard.js";

function gap(from: Vec3, to: Vec3): number {
  return Math.hypot(to.x - from.x, to.z - from.z);
}

scenario("a dropped player gets chased, walks by keys and clicks, and hits", async (scene) => {
  const server = await scene.yard();
  const game = await scene.game(server);
  const start = { ...wolfHome, x: wolfHome.x + 8 };
  const viewer = await scene.view(server, above(start));
  const player = () => {
    const actor = game.entities.find(({ kind }) => kind === EntityKind.ACTOR);
    assert.ok(actor);
    return actor;
  };
  await viewer.showsGround();
  assert.equal(game.entity("fang").state, "lurk");
  await viewer.button("Drop player").click();
  await viewer.clickScene();
  await eventually(() => assert.ok(gap(player().position, start) < 0.3));
  await eventually(() => assert.equal(game.entity("fang").target, player().id));
  await eventually(() => assert.ok(gap(game.entity("fang").position, start) < 3));

  await shows(viewer.page.locator(".notices"), /Walk with/);
  await viewer.page.keyboard.down("s");
  await eventually(() => assert.ok(player().position.z > start.z + 4));
  await viewer.page.keyboard.up("s");
  assert.ok(Math.abs(player().position.x - start.x) < 0.5);

  await viewer.clickScene(200, 0);
  await eventually(() => assert.ok(player().position.x > start.x + 8));
  await eventually(() => assert.ok(gap(game.entity("fang").position, player().position) < 3));
  await viewer.search("fang");
  await viewer.page.keyboard.press("h");
  await eventually(() => assert.equal(game.entity("fang").hp, 80 - 25));
  await viewer.button("Remove player").click();
  await eventually(() => assert.ok(game.entities.every(({ kind }) => kind !== EntityKind.ACTOR)));
});

scenario("NPCs are spawned where the ground is clicked, and a door opens", async (scene) => {
  const server = await scene.yard();
  const game = await scene.game(server);
  const place = { x: -15, y: 0, z: 10 };
  const viewer = await scene.view(server, above(place));
  await viewer.showsGround();
  await viewer.page.getByLabel("Archetype to spawn").selectOption("ox");
  await viewer.page.getByLabel("How many").fill("4");
  await viewer.button("Spawn").click();
  await viewer.clickScene();
  await eventually(() => {
    const near = game.entities.filter(({ position }) => gap(position, place) < 4);
    assert.deepEqual(
      near.map(({ archetype }) => archetype),
      ["ox", "ox", "ox", "ox"],
    );
  });

  const throughGate = { from: { y: 1, z: 22 }, to: { y: 1, z: 26 } };
  const isClear = async () => (await game.client.request({ sight: throughGate })).sight?.clear;
  assert.equal(await isClear(), false);
  await viewer.button("Open gate").click();
  await eventually(async () => assert.equal(await isClear(), true));
  await shows(viewer.page.locator(".door"), "open");
});

scenario("the server's clock is paused and stepped by its own controls", async (scene) => {
  const server = await scene.yard();
  const game = await scene.game(server);
  const viewer = await scene.view(server);
  await viewer.button("Pause").click();
  await viewer.button("Resume").waitFor();
  const { clock, tick } = await game.client.request({ clock: {} });
  assert.equal(clock?.mode, ClockMode.PAUSED);
  await viewer.isAtTick(tick);
  await viewer.button("Step world").click();
  await viewer.isAtTick(tick + 1);
  await viewer.button("Resume").click();
  await eventually(() => assert.ok(game.tick > tick + 5));
});
