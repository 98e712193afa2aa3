/** The package as others get it: installed from its tarball, and bundled for a browser. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { scenario } from "./support/scene.js";
import { packageFolder } from "./support/server.js";

const run = promisify(execFile);

scenario("the tarball installs, and its example runs against a server", async (scene) => {
  const cwd = scene.folder;
  const npm = (...words: string[]) =>
    run("npm", [...words, "--offline", "--ignore-scripts", "--cache", join(cwd, "npm")], { cwd });
  // Its dependencies are packed from those installed here, so that no registry is needed.
  const manifest = readFileSync(join(packageFolder, "package.json"), "utf8");
  const { dependencies } = JSON.parse(manifest) as { dependencies: object };
  const folders = Object.keys(dependencies).map((name) =>
    join(packageFolder, "node_modules", name),
  );
  const tarballs = (await npm("pack", packageFolder, ...folders)).stdout.trim().split("\n");
  scene.write("package.json", '{"type": "module"}');
  await npm("install", "--no-audit", ...tarballs.map((name) => `./${name}`));
  const installed = join(cwd, "node_modules/@throng/client");
  assert.ok(existsSync(join(installed, "dist/index.d.ts")));

  copyFileSync(join(installed, "example/walk.js"), join(cwd, "walk.js"));
  const { url } = await scene.server("--clock", "free");
  const { stdout } = await run(process.execPath, ["walk.js", url], { cwd });
  assert.match(
    stdout,
    /^tick \d+: guide SPAWNED\ntick \d+: guide ORDER_DONE\nada sees \d+ entities\n$/,
  );
});

scenario("a failure that nothing listens for ends the program", async (scene) => {
  const { url } = await scene.server();
  const program = `import { Client } from "@throng/client"; new Client({ url: "${url}x" });`;
  await assert.rejects(
    run(process.execPath, ["--input-type=module", "-e", program], { cwd: packageFolder }),
    { code: 1, stderr: /ThrongError: .* answered 404/ },
  );
});

scenario("a browser bundle holds nothing of Node's", async () => {
  const { metafile } = await build({
    stdin: { contents: 'export * from "@throng/client";', resolveDir: packageFolder },
    absWorkingDir: packageFolder,
    platform: "browser",
    format: "esm",
    bundle: true,
    write: false,
    metafile: true,
  });
  const inputs = Object.keys(metafile.inputs);
  assert.ok(inputs.includes("dist/socket_web.js"));
  assert.deepEqual(
    inputs.filter((path) => /socket_node|node_modules\/(?!@bufbuild\/protobuf\/)/.test(path)),
    [],
  );
});
