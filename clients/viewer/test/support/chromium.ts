/** Starts the installed Chromium, with WebGL in software and no traffic of its own. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser } from "playwright-core";

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.THRONG_CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (executablePath === undefined) {
    throw new Error("no chromium is on the PATH; install it, or name it in THRONG_CHROMIUM");
  }
  const webgl = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath, args: [...webgl, ...quiet, "--disable-sync"] });
}
