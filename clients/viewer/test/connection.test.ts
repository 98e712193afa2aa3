/** What the page says when it is refused or cut off, and what a lesser role may do. */
import assert from "node:assert/strict";
import { scenario } from "./support/scene.js";
import { shows } from "./support/viewer.js";
import { rabbits } from "./support/yard.js";

const population = String(rabbits + 3);

scenario("a refused page asks for a token, and then offers what that allows", async (scene) => {
  const [observer, admin] = ["o", "a"].map((letter) => letter.repeat(32));
  scene.write("tokens", `observer ${observer}\nadmin ${admin}\n`);
  const viewer = await scene.view(await scene.yard("--access-file", "tokens", "--data", "log"));
  const signIn = async (token: string) => {
    await viewer.page.getByLabel("Token", { exact: true }).fill(token);
    await Promise.all([viewer.page.waitForEvent("load"), viewer.button("Connect").click()]);
  };
  await shows(viewer.page.locator(".card"), /^Refused.*token/);
  await signIn("w".repeat(32));
  await shows(viewer.page.locator(".card"), /^Refused.*token/);
  await signIn(observer);
  await shows(viewer.population, population);
  assert.ok(await viewer.button("Drop player").isDisabled());
  assert.ok(await viewer.button("Pause").isDisabled());
  await viewer.search("fang");
  await shows(viewer.title, "fang");
  await shows(viewer.section("Brain"), /needs an admin's token/);

  await viewer.button("observer").click();
  await signIn(admin);
  await viewer.button("admin").waitFor();
  assert.ok(await viewer.button("Drop player").isEnabled());
  assert.ok(!viewer.page.url().includes(admin));
});

scenario("a page that is cut off says so, and goes on when the server is back", async (scene) => {
  const server = await scene.yard("--clock", "stepped");
  const game = await scene.game(server);
  await game.step(30, { despawn: { key: "ox" } });
  await game.client.close();
  const viewer = await scene.view(server);
  viewer.losesConnection = true;
  await viewer.isAtTick(30);
  await server.stop("SIGKILL");
  await shows(viewer.page.getByRole("alert"), /^Cut off/);
  assert.ok(await viewer.button("Spawn").isDisabled());

  await server.start();
  await shows(viewer.page.locator(".status"), "Live server");
  await viewer.isAtTick(0);
  await shows(viewer.population, population);
  assert.equal(await viewer.page.getByRole("alert").count(), 0);
});

scenario("a page says that it is connecting until the server answers", async (scene) => {
  const server = await scene.yard("--clock", "stepped");
  const viewer = await scene.view(server);
  const gate = { open: () => {} };
  const opened = new Promise<void>((resolve) => (gate.open = resolve));
  await viewer.page.routeWebSocket(/\/ws$/, (socket) => {
    const upstream = socket.connectToServer();
    upstream.onMessage((message) => void opened.then(() => socket.send(message)));
  });
  await viewer.page.reload();
  await shows(viewer.page.getByRole("alert"), /^Connecting…/);
  gate.open();
  await shows(viewer.population, population);
});
