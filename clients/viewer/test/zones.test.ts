/** What the page says on the workers of a cluster, and where its links lead. */
import assert from "node:assert/strict";
import { scenario } from "./support/scene.js";
import { shows } from "./support/viewer.js";
import { level } from "./support/yard.js";

const world = `map: {file: yard.obj}
zones:
  areas: {west: {max_x: 0}, east: {min_x: 0}}
archetypes:
  ox: {hp: 100}
spawns:
  - {archetype: ox, at: [-15, 0, 0], radius: 3, count: 2}
  - {archetype: ox, at: [15, 0, 0], radius: 3, count: 3}
`;

scenario("a worker's page names its zone, and a standby's leads to the zones", async (scene) => {
  scene.write("yard.obj", level);
  scene.write("world.yaml", world);
  const joining = ["--cluster", (await scene.nats()).url, "--nats-replicas", "1", "--lease", "60"];
  const start = (zone: string) =>
    scene.run("serve", "world.yaml", "--threads", "1", ...joining, "--zone", zone);
  const west = await start("west");
  await scene.game(west);
  const spare = await start("west");

  const viewer = await scene.view(spare);
  viewer.losesConnection = true;
  const { page } = viewer;
  const card = page.getByRole("alert");
  const rows = card.getByRole("listitem");
  await shows(card, /^No zone here.*stands by/);
  await shows(rows.filter({ hasText: "east" }), "eastno worker");
  await shows(card.getByRole("link"), "west");

  const east = await start("east");
  await shows(rows.filter({ hasText: "east" }), `east${east.address}`);
  await viewer.follow(card.getByRole("link", { name: "east" }), east.address);
  await shows(page.locator(".status"), "Zone east");
  await shows(viewer.population, "3");

  const link = viewer.section("Zones").getByRole("link");
  await shows(link, "west");
  assert.equal(await link.getAttribute("href"), `http://${west.address}/`);
  await west.stop();
  await shows(viewer.section("Zones"), new RegExp(`west${spare.address}`));
  assert.equal(await link.getAttribute("href"), `http://${spare.address}/`);
});
