/** Selecting an NPC, and reading its mind. */
import assert from "node:assert/strict";
import { scenario } from "./support/scene.js";
import { above, shows } from "./support/viewer.js";
import { wolfHome, world } from "./support/yard.js";

const prey = { key: "ada", faction: "players", position: { ...wolfHome, x: wolfHome.x + 9 } };

scenario("a click inspects an NPC, and its brain's lit state follows it", async (scene) => {
  const server = await scene.yard("--clock", "stepped");
  const game = await scene.game(server);
  await game.step(1);
  const viewer = await scene.view(server, above(wolfHome));
  await shows(viewer.population, String(game.entities.length));
  await viewer.clickScene();
  await shows(viewer.title, "fang");
  await shows(viewer.page.locator(".brain .state .title"), /lurk\nhunt\ncower/);
  const lit = viewer.page.locator(".brain .state.active .title");
  await shows(lit.last(), "lurk");
  assert.equal(await viewer.page.locator(".brain .transition").count(), 3);
  await shows(viewer.section("Why"), /Serve with --data/);
  assert.ok(await viewer.button("Step back").isDisabled());

  await game.step(10, { setActor: prey });
  await shows(lit.last(), "hunt");
  await viewer.page.getByLabel("Inspector").getByRole("button", { name: "State" }).click();
  await shows(viewer.section("Situation"), /Targetada/);
  await shows(viewer.section("Senses"), /12 m, 360° wide.*adaperceived/);
  await shows(viewer.section("Blackboard"), /courage7/);
  await viewer.section("Senses").getByRole("button", { name: "ada" }).click();
  await shows(viewer.title, "ada");
});

scenario("why gives a decision's place, values and input, and goes to its tick", async (scene) => {
  const server = await scene.yard("--clock", "stepped", "--data", "log");
  const game = await scene.game(server);
  await game.step(20);
  await game.step(1, { setActor: prey });
  while (game.entity("fang").state !== "hunt") {
    await game.step(1);
  }
  const decided = game.tick;
  await game.step(30);
  const viewer = await scene.view(server);
  await shows(viewer.population, String(game.entities.length));
  await viewer.search("fang");

  const card = viewer.page.locator(".decisions:not(.standing) .decision", {
    hasText: /lurk.*hunt/,
  });
  const line = world.split("\n").findIndex((text) => text.includes("enemy.distance < 11")) + 1;
  await shows(card, new RegExp(`world\\.yaml:${line}:`));
  await shows(card.locator(".candidate.chosen"), /enemy\.distance < 11.*enemy\.distance 9/);
  await shows(card.locator(".candidate:not(.chosen)"), /hp_pct < 10.*hp_pct 100/);
  await shows(card.locator(".cause"), /setActor.*ada/);
  await card.locator("summary").getByRole("button").click();
  await viewer.isAtTick(decided);
  await viewer.button("Step back").click();
  await shows(viewer.page.locator(".brain .state.active .title").last(), "lurk");
});

scenario("markup in a name stays text wherever the name is shown", async (scene) => {
  const server = await scene.yard("--clock", "stepped", "--data", "log");
  const game = await scene.game(server);
  const name = "<img src=x onerror=alert(1)>";
  const setDoor = { key: name, position: { x: -12, z: -12 }, size: { x: 1, y: 1, z: 1 } };
  await game.step(15, { setActor: { ...prey, key: name } }, { setDoor });
  const viewer = await scene.view(server, `${above(wolfHome)}&select=${game.entity("fang").id}`);
  const asText = /<img src=x onerror=alert\(1\)>/;
  for (const place of [".chip.target", ".doors", ".label.landmark", ".decisions"]) {
    await shows(viewer.page.locator(place), asText);
  }
  await viewer.page.getByRole("searchbox").fill("<img");
  await shows(viewer.page.getByRole("listbox"), asText);
  assert.equal(await viewer.page.locator("img").count(), 0);
  await viewer.page.keyboard.press("Enter");
  await shows(viewer.title, name);
  await shows(viewer.page.locator(".label.selected"), name);
  assert.equal(await viewer.page.locator("img").count(), 0);
});

scenario("the picker shows an instance that was made after the page opened", async (scene) => {
  const server = await scene.yard("--clock", "stepped");
  const game = await scene.game(server);
  const viewer = await scene.view(server);
  const before = game.entities.length;
  await shows(viewer.population, String(before));
  const spawn = { archetype: "ox", position: {}, radius: 5, count: 3 };
  await game.step(1, { instance: "run-1", createInstance: {} }, { instance: "run-1", spawn });
  await viewer.page.getByLabel("Instance").hover();
  await viewer.page.getByLabel("Instance").selectOption("run-1");
  await shows(viewer.population, String(before + 3));
  await game.step(1, { instance: "run-1", destroyInstance: {} });
  await shows(viewer.page.locator(".banner.caveat"), /no instance "run-1"/);
  await game.step(5);
  await viewer.isAtTick(game.tick);
  await viewer.page.getByLabel("Instance").selectOption("");
  await shows(viewer.population, String(before));
});
