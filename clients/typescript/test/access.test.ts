/** Names, tokens, roles and TLS, and the failures that connecting again would not mend. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client, RefusalCode, Role } from "@throng/client";
import { collect, next, roundTrip, scenario, step } from "./support/scene.js";

scenario("a client whose name is taken ends, and does not take it back", async (scene) => {
  const server = await scene.server();
  const older = scene.client(server, { name: "realm" });
  const [errors, losses] = [collect(older, "error"), collect(older, "disconnect")];
  const pending = assert.rejects(older.send([]), { code: RefusalCode.REPLACED, retry: false });
  await roundTrip(older);
  const newer = scene.client(server, { name: "realm" });
  await pending;
  const [answer] = await Promise.all([newer.send([]), step(newer)]);
  assert.equal(answer.number, 2);
  assert.deepEqual([errors.length, losses.length], [1, 0]);
});

scenario("a token grants its role, and a wrong one ends the client", async (scene) => {
  const [observer, game] = ["observer-0123456789abcdef", "game-0123456789abcdef"];
  const tokens = scene.write("tokens", `observer ${observer}\ngame ${game}\n`);
  const server = await scene.server("--access-file", tokens);
  const unauthorised = { name: "ThrongError", code: RefusalCode.UNAUTHORISED };
  await assert.rejects(scene.client(server, { token: "wrong" }).send([]), unauthorised);
  await assert.rejects(scene.client(server).ready(), unauthorised);
  await assert.rejects(
    scene.client(server, { token: game, role: Role.ADMIN }).ready(),
    unauthorised,
  );

  const player = scene.client(server, { token: game });
  assert.equal((await player.ready()).role, Role.GAME);
  await assert.rejects(player.request({ inspect: {} }), /refused/);
  assert.equal(await step(player), 1);
  const watcher = scene.client(server, { token: observer });
  assert.equal((await watcher.ready()).role, Role.OBSERVER);
  await assert.rejects(watcher.send([]), unauthorised);
});

scenario("over TLS, a self-signed certificate is trusted only as the given CA", async (scene) => {
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=throng " +
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
  execFileSync("openssl", request.split(" "), { cwd: scene.folder, stdio: "pipe" });
  const server = await scene.server("--tls-cert", "cert.pem", "--tls-key", "key.pem");
  const ca = readFileSync(join(scene.folder, "cert.pem"));
  assert.equal(await step(scene.client(server, { ca })), 1);
  await assert.rejects(scene.client(server).ready(), { retry: false, message: /self.signed/ });
});

scenario("a wrong URL is an error, and is not tried for ever", async (scene) => {
  const { url } = await scene.server();
  assert.throws(() => new Client({ url: "127.0.0.1:7421" }), TypeError);
  await assert.rejects(scene.client({ url: `${url}x` }).ready(), /answered 404: \w/);
});

scenario("a client that does not reconnect ends when its server stops", async (scene) => {
  const server = await scene.server();
  const client = scene.client(server, { reconnects: false });
  await client.ready();
  const [[error]] = await Promise.all([next(client, "error"), server.kill("SIGTERM")]);
  assert.deepEqual([error.code, error.retry], [RefusalCode.SERVER_STOPPING, true]);
});
