/** The real program in a process of its own, on free ports of the loopback. */
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

export const program = process.env.THRONG_PROGRAM ?? "throng";

export class Server {
  readonly #folder: string;
  readonly #words: string[];
  #process: ChildProcess | undefined;
  /** A later start takes the same one, so that a page finds it again. */
  #port = 0;

  constructor(folder: string, words: string[]) {
    this.#folder = folder;
    this.#words = words;
  }

  get address(): string {
    return `127.0.0.1:${this.#port}`;
  }

  async start(): Promise<void> {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("THRONG_"));
    const cache = process.env.THRONG_CACHE ?? join(this.#folder, "cache");
    const env = { ...Object.fromEntries(inherited), THRONG_CACHE: cache };
    const ports = ["--listen", "127.0.0.1:0", "--http", this.address];
    const child = spawn(program, [...this.#words, ...ports], { cwd: this.#folder, env });
    this.#process = child;
    this.#port = await new Promise((resolve, reject) => {
      let said = "";
      const hear = (text: Buffer) => {
        said += text.toString();
        const port = /^http on .*:(\d+)\n/m.exec(said)?.[1];
        if (port) {
          resolve(Number(port));
        }
      };
      child.stdout.on("data", hear);
      child.stderr.on("data", hear);
      child.on("error", (cause) => reject(new Error(`cannot run ${program}`, { cause })));
      child.on("close", () => reject(new Error(`the server ended as it started:\n${said}`)));
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const child = this.#process;
    if (child?.pid !== undefined && child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, "exit");
    }
  }
}
