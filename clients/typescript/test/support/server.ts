/** The real server in a process of its own, on free ports, with a world that loads at once. */
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "@throng/client";

/** From build/test/support, where this file runs. */
export const packageFolder = fileURLToPath(new URL("../../..", import.meta.url));

const program = resolve(packageFolder, process.env.THRONG_PROGRAM ?? "../../build/throng");

/** Flat, 40 m square, round the origin. */
const yard = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3\nf 1 3 4\n";

export const rabbits = 40;
export const tickRate = 100;

const world = `seed: 5
tick_rate: ${tickRate}
map: {file: yard.obj}
factions: {players: {}}
layers: {scent: {reach: 8, half_life: 1e9}}
archetypes:
  rabbit: {brain: roamer, vars: {roam_radius: 8}}
  ox: {hp: 100}
spawns:
  - {archetype: ox, key: ox, at: [15, 0, 15]}
  - {archetype: rabbit, at: [0, 0, 0], radius: 12, count: ${rabbits}}
`;

/** A second one of the same key is refused, which shows up a batch that is applied twice. */
export function spawnOx(key: string): Command {
  return { spawn: { key, archetype: "ox", position: {}, radius: 15 } };
}

export class Server {
  readonly #folder: string;
  readonly #flags: string[];
  #process: ChildProcess | undefined;
  /** Of its WebSocket. Each start takes another. */
  port = 0;

  constructor(folder: string, flags: string[], worldText = world) {
    this.#folder = folder;
    this.#flags = flags;
    writeFileSync(join(folder, "yard.obj"), yard);
    writeFileSync(join(folder, "world.yaml"), worldText);
  }

  get url(): string {
    return `${this.#flags.includes("--tls-cert") ? "wss" : "ws"}://127.0.0.1:${this.port}/ws`;
  }

  async start(): Promise<void> {
    const ports = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("THRONG_"));
    const child = spawn(
      program,
      ["serve", "world.yaml", "--threads", "1", ...ports, ...this.#flags],
      {
        cwd: this.#folder,
        env: { ...Object.fromEntries(inherited), THRONG_CACHE: join(this.#folder, "cache") },
      },
    );
    this.#process = child;
    this.port = await new Promise((resolve, reject) => {
      let output = "";
      let log = "";
      child.stderr.on("data", (text: Buffer) => (log += text.toString()));
      child.stdout.on("data", (text: Buffer) => {
        output += text.toString();
        const port = /^http on .*:(\d+)\n/m.exec(output)?.[1];
        if (port) {
          resolve(Number(port));
        }
      });
      child.on("error", (cause) =>
        reject(new Error(`cannot run ${program}; build it, or set THRONG_PROGRAM`, { cause })),
      );
      child.on("close", () => reject(new Error(`the server ended as it started:\n${log}`)));
    });
  }

  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    const child = this.#process;
    this.port = 0;
    if (child?.pid !== undefined && child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, "exit");
    }
  }
}
