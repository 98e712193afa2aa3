/** What the scene draws, judged by its pixels. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { scenario } from "./support/scene.js";
import { program } from "./support/server.js";
import { above, eventually, shows } from "./support/viewer.js";
import { level } from "./support/yard.js";

type Pixel = [red: number, green: number, blue: number];

const isLit = (...pixel: Pixel) => Math.min(...pixel) > 24;
const isVivid = (...pixel: Pixel) => Math.max(...pixel) - Math.min(...pixel) > 70;
const isRed = (...[red, green, blue]: Pixel) => red > 180 && green < 130 && blue < 130;
const isWarm = (...[red, , blue]: Pixel) => red > blue + 15;
const isTeal = (...[red, , blue]: Pixel) => blue > red + 35;

scenario("the demo draws its valley and all its NPCs, and a group can be hidden", async (scene) => {
  const server = await scene.run("serve", "--clock", "stepped");
  const game = await scene.game(server);
  await game.step(2);
  const viewer = await scene.view(server);
  assert.ok(game.entities.length >= 10_000);
  await shows(viewer.population, game.entities.length.toLocaleString("en"));
  const raiders = game.entities.filter(({ faction }) => faction === "raiders").length;
  const entry = viewer.page.locator("[data-group=raiders]");
  await shows(entry, `raiders${raiders}`);
  await eventually(async () => assert.ok((await viewer.pixels(isLit)) > 0.7 * 400 * 400));
  assert.ok((await viewer.pixels(isVivid)) > 3000);
  assert.ok((await viewer.pixels(isRed)) > 30);
  await shows(viewer.page.locator(".phases .name"), /^(.+\n){3,}/);

  await entry.click();
  await eventually(async () => assert.equal(await viewer.pixels(isRed), 0));
});

scenario("a heat map, the navmesh and tactical points are drawn when asked for", async (scene) => {
  const server = await scene.yard("--clock", "stepped");
  const game = await scene.game(server);
  const lookout = { x: -20, y: 0, z: 20 };
  await game.step(40, { stamp: { layer: "scent", position: lookout, strength: 8 } });
  const viewer = await scene.view(server, above(lookout));
  const middle = 80;
  await eventually(async () => assert.equal(await viewer.pixels(isLit, middle), 4 * middle ** 2));
  assert.equal(await viewer.pixels(isWarm, middle), 0);
  assert.equal(await viewer.pixels(isTeal, middle), 0);

  await viewer.page.getByLabel("Heat map").selectOption("scent");
  await eventually(async () => {
    await game.step(10);
    assert.ok((await viewer.pixels(isWarm, middle)) > 5000);
  });
  await shows(viewer.page.locator(".heat-scale span"), /^0\n[\d.]+\n[1-8](\.\d)?$/);
  await viewer.page.getByLabel("Heat map").selectOption("");
  await viewer.page.getByLabel("Navmesh").check();
  await eventually(async () => assert.ok((await viewer.pixels(isTeal, middle)) > 20_000));
  await viewer.page.getByLabel("Tactical points").check();
  await shows(viewer.page.locator(".label"), /lookout/);
});

scenario("the floor cut takes away a roof and who stands on it", async (scene) => {
  const server = await scene.yard("--clock", "stepped");
  const stray = (await scene.game(server)).entity("stray");
  const viewer = await scene.view(server, above(stray.position, 20));
  await eventually(async () => assert.ok((await viewer.pixels(isVivid, 60)) > 100));
  const isRoof = (red: number) => red > 41;
  await eventually(async () => assert.ok((await viewer.pixels(isRoof, 60)) > 10_000));
  await viewer.page.getByLabel("Floor cut").fill("2");
  await eventually(async () => assert.equal(await viewer.pixels(isVivid, 60), 0));
  // The lines of the ground's grid are as pale as the roof.
  assert.ok((await viewer.pixels(isRoof, 60)) < 1000);
});

scenario("a drag pans, the wheel zooms, and a right drag orbits", async (scene) => {
  const viewer = await scene.view(await scene.yard("--clock", "stepped"), "camera=0,0,0,40,0,50");
  const { mouse } = viewer.page;
  const cameraFits = (fits: (camera: number[]) => boolean) =>
    eventually(() => {
      const camera = /camera=([^&]*)/.exec(viewer.page.url())?.[1] ?? "";
      assert.ok(fits(camera.split(",").map(Number)), camera);
    });
  const drag = async (button: "left" | "right") => {
    await mouse.move(500, 300);
    await mouse.down({ button });
    await mouse.move(600, 300, { steps: 3 });
    await mouse.up({ button });
  };
  await shows(viewer.population, /[1-9]/);
  await drag("left");
  await cameraFits(([x, , z]) => x < -3 && Math.abs(z) < 0.1);
  await mouse.wheel(0, -300);
  await cameraFits(([, , , distance]) => distance < 30);
  await drag("right");
  await cameraFits(([, , , , yaw]) => yaw < -20);
});

scenario("a projectile is drawn, and is not counted among the living", async (scene) => {
  const server = await scene.yard("--clock", "stepped");
  const game = await scene.game(server);
  const living = game.entities.length;
  const flight = { position: { x: -20, y: 1, z: 5 }, velocity: { x: 20 } };
  await game.step(3, { spawn: { key: "shot", archetype: "arrow", ...flight } });
  const viewer = await scene.view(server, above(game.entity("shot").position));
  await shows(viewer.population, String(living));
  await eventually(async () => assert.ok((await viewer.pixels(isWarm, 50)) > 50));
  await viewer.clickScene();
  await shows(viewer.title, "shot");
});

scenario("a map with no level triangles is drawn from its navmesh", async (scene) => {
  scene.write("yard.obj", level);
  scene.write("world.yaml", "map: yard.mset\n");
  const bake = ["bake", "yard.obj", "-o", "yard.mset", "--format", "mset"];
  execFileSync(program, bake, { cwd: scene.folder, stdio: "ignore" });
  const server = await scene.run("serve", "world.yaml", "--clock", "stepped");
  const viewer = await scene.view(server, above({ x: 30, y: 0, z: 0 }));
  // The yard's eastern edge runs down the middle of the view.
  await eventually(async () => {
    const share = (await viewer.pixels(isLit, 100)) / 200 ** 2;
    assert.ok(share > 0.4 && share < 0.5, `${share} of the view is ground`);
  });
});
