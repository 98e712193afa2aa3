/** A real NATS server with JetStream, on a free port of the loopback. */
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";

export class Nats {
  #process: ChildProcess | undefined;
  url = "";

  async start(folder: string): Promise<void> {
    // Debian puts it where only root's path looks.
    const env = { ...process.env, PATH: `${process.env.PATH ?? ""}:/usr/sbin` };
    const flags = ["--jetstream", "--store_dir", folder, "--addr", "127.0.0.1", "--port", "-1"];
    const child = spawn("nats-server", flags, { env });
    this.#process = child;
    this.url = await new Promise((resolve, reject) => {
      let log = "";
      child.stderr.on("data", (text: Buffer) => {
        log += text.toString();
        const address = /client connections on (\S+)[^]*Server is ready/.exec(log)?.[1];
        if (address) {
          resolve(`nats://${address}`);
        }
      });
      child.on("error", (cause) => reject(new Error("these tests need nats-server", { cause })));
      child.on("close", () => reject(new Error(`nats-server ended as it started:\n${log}`)));
    });
  }

  async kill(): Promise<void> {
    const child = this.#process;
    if (child?.pid !== undefined && child.exitCode === null && child.signalCode === null) {
      child.kill("SIGKILL");
      await once(child, "exit");
    }
  }
}
