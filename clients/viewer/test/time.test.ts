/** Going back in time, on a live server with a log and on a replay. */
import assert from "node:assert/strict";
import type { Vec3 } from "@throng/client";
import { scenario, type Scene } from "./support/scene.js";
import { eventually, shows, type Viewer } from "./support/viewer.js";

const lastTick = 100;
const deathTick = 61;

/** Logs an ox that walks east, and another that is killed. Gives where the first was, by tick. */
async function record(scene: Scene) {
  const server = await scene.yard("--clock", "stepped", "--data", "log");
  const game = await scene.game(server);
  const population = game.entities.length;
  const places = [game.entity("ox").position];
  for (let tick = 1; tick <= lastTick; tick++) {
    const order = { order: { npc: { key: "ox" }, moveTo: { x: 28 } } };
    const kill = { kill: { target: { key: "stray" } } };
    await game.step(1, ...(tick === 1 ? [order] : tick === deathTick ? [kill] : []));
    places.push(game.entity("ox").position);
  }
  assert.ok(places[lastTick].x > 15);
  return { server, game, places, population, ox: game.entity("ox").id };
}

/** A tick's walk is 0.2 m, so this tells one tick from the next. */
async function showsOxAt(viewer: Viewer, { x }: Vec3): Promise<void> {
  await eventually(async () => {
    const shown = parseFloat(await viewer.position.innerText());
    assert.ok(Math.abs(shown - x) < 0.07, `the ox is shown at ${shown}, and was at ${x}`);
  });
}

/** Drags from near the timeline's end to a third of its way, and gives the tick there. */
async function scrubBack(viewer: Viewer): Promise<number> {
  const track = viewer.page.getByRole("slider", { name: "Timeline" });
  await eventually(async () => assert.equal(await track.getAttribute("aria-valuemax"), "100"));
  const box = await track.boundingBox();
  assert.ok(box);
  await viewer.page.mouse.move(box.x + 0.9 * box.width, box.y + 8);
  await viewer.page.mouse.down();
  await viewer.page.mouse.move(box.x + 0.35 * box.width, box.y + 8, { steps: 6 });
  await viewer.page.mouse.up();
  await shows(viewer.page.locator(".working-note"), "");
  const tick = Number(await viewer.tickField.inputValue());
  assert.ok(tick > 20 && tick < 40, `it went to tick ${tick}`);
  return tick;
}

scenario(
  "scrubbing a live server back shows the earlier state, and moves no world",
  async (scene) => {
    const { server, game, places, population, ox } = await record(scene);
    const viewer = await scene.view(server, `select=${ox}`);
    await showsOxAt(viewer, places[lastTick]);
    await shows(viewer.population, String(population - 1));

    const tick = await scrubBack(viewer);
    await showsOxAt(viewer, places[tick]);
    await shows(viewer.population, String(population));
    await viewer.page.keyboard.press("ArrowLeft");
    await viewer.isAtTick(tick - 1);
    await showsOxAt(viewer, places[tick - 1]);
    await viewer.button("Next mark").click();
    await viewer.isAtTick(deathTick);
    await shows(viewer.population, String(population - 1));
    assert.equal((await game.client.request({ clock: {} })).tick, lastTick);
    assert.deepEqual(game.entity("ox").position, places[lastTick]);
    assert.ok(await viewer.button("Spawn").isDisabled());

    await game.step(5);
    await viewer.isAtTick(deathTick);
    await viewer.button("Live").click();
    await viewer.isAtTick(lastTick + 5);
    await showsOxAt(viewer, game.entity("ox").position);
  },
);

scenario("the past plays back to the log's start, and forward into the present", async (scene) => {
  const { server, places, ox } = await record(scene);
  const viewer = await scene.view(server, `tick=20&select=${ox}`);
  await viewer.isAtTick(20);
  await viewer.page.getByLabel("Playback speed").selectOption("4");
  await viewer.button("Play backwards").click();
  await viewer.isAtTick(0);
  await showsOxAt(viewer, places[0]);
  await viewer.page.getByRole("button", { name: "Play backwards", pressed: false }).waitFor();
  await viewer.button("Play or pause the view").click();
  await viewer.page.getByRole("button", { name: "Live", pressed: true }).waitFor();
  await showsOxAt(viewer, places[lastTick]);
});

scenario("the timeline zooms, and a double click on a mark selects its entity", async (scene) => {
  const { server } = await record(scene);
  const viewer = await scene.view(server);
  await shows(viewer.section("Latest marks"), /died/);
  const { mouse } = viewer.page;
  const box = await viewer.page.getByRole("slider", { name: "Timeline" }).boundingBox();
  assert.ok(box);
  // The lanes' names and a margin take 56 and 10 pixels, and deaths are the third lane of four.
  const x = box.x + 56 + ((box.width - 66) * deathTick) / lastTick;
  const y = box.y + 20 + (box.height - 20) * (2.5 / 4);
  await mouse.move(x, y);
  await shows(viewer.page.locator(".tip"), new RegExp(`^died: #\\d+ · tick ${deathTick} · `));
  await mouse.dblclick(x, y);
  await viewer.isAtTick(deathTick);
  await viewer.button("Step back").click();
  await shows(viewer.title, "stray");

  await mouse.move(x, y);
  await mouse.wheel(0, -100);
  await viewer.button("Whole log").waitFor();
  await mouse.click(box.x + 20, box.y + 8);
  await viewer.isAtTick(Math.floor(deathTick - deathTick / 1.4));
});

scenario("a replay plays, scrubs back and steps, and takes no commands", async (scene) => {
  const { server, game, places, population, ox } = await record(scene);
  await game.client.close();
  await server.stop();
  const viewer = await scene.view(await scene.run("replay", "serve", "log"), `select=${ox}`);
  await shows(viewer.page.locator(".status"), "Replay");
  await shows(viewer.section("Sandbox"), /A replay takes no commands/);
  await showsOxAt(viewer, places[0]);
  await viewer.page.getByLabel("Playback speed").selectOption("8");
  await viewer.button("Play or pause the view").click();
  await viewer.isAtTick(lastTick);
  await shows(viewer.population, String(population - 1));

  const tick = await scrubBack(viewer);
  await showsOxAt(viewer, places[tick]);
  await shows(viewer.population, String(population));
  await viewer.button("Step back").click();
  await showsOxAt(viewer, places[tick - 1]);
  await viewer.button("Step forward").click();
  await viewer.button("Step forward").click();
  await viewer.isAtTick(tick + 1);
  await showsOxAt(viewer, places[tick + 1]);
});

scenario("a link restores the tick, the camera and the selection", async (scene) => {
  const { server, places } = await record(scene);
  const first = await scene.view(server);
  await first.isAtTick(lastTick);
  await first.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await first.button("Copy link").click();
  await shows(first.page.locator(".toast"), /^Copied/);
  assert.match(await first.page.evaluate(() => navigator.clipboard.readText()), /#tick=100&/);
  await first.tickField.fill("40");
  await first.page.keyboard.press("Enter");
  await shows(first.page.locator(".banner.past"), /3\.0 s ago/);
  await first.search("ox");
  await first.button("Top").click();
  await eventually(() => assert.match(first.page.url(), /tick=40&select=\d+&camera=.*view=top/));
  const link = new URL(first.page.url());
  await first.page.close();

  const second = await scene.view(server, link.hash.slice(1));
  await second.isAtTick(40);
  await shows(second.title, "ox");
  await showsOxAt(second, places[40]);
  await second.page.getByRole("button", { name: "Top", pressed: true }).waitFor();
  await second.button("Deselect").click();
  await eventually(() => assert.equal(second.page.url(), link.href.replace(/&select=\d+/, "")));
  await second.clickScene();
  await shows(second.title, "ox");
});
