/** The page's connection to its own server: how that stands, and what goes wrong on it. */
import { Client, RefusalCode, Role, ThrongError } from "@throng/client";
import type { Command, Reply, Request, Welcome } from "@throng/client";
import { Cell } from "./cell.js";

export interface Status {
  /** It has given up at the last three, and otherwise keeps trying. `no zone` is a worker's. */
  phase: "connecting" | "connected" | "cut off" | "no zone" | "unauthorised" | "refused" | "failed";
  reason: string;
}

const tokenKey = "throng-token";
/** A busy tab reads late, which must not be taken for a silent server. */
const patienceMs = 20_000;

export class Session {
  /** Under a name, the server removes the dropped player some time after the page has closed. */
  readonly name = `viewer-${Math.random().toString(36).slice(2, 8)}`;
  readonly client: Client;
  readonly status = new Cell<Status>({ phase: "connecting", reason: "" });
  /** The latest, which outlasts its connection. */
  readonly welcome = new Cell<Welcome | undefined>(undefined);
  readonly instances = new Cell<string[]>([""]);
  /** Why what was last read from the log may not be as it was. */
  readonly caveat = new Cell("");
  /** A passing word for the user. */
  readonly notice = new Cell({ text: "", isFault: false });
  /** The page's policy lets it connect to no other worker, and their origin checks would not. */
  readonly #access = {
    url: new URL("ws", location.href).href.replace(/^http/, "ws"),
    token: storedToken(),
    discoversWorkers: false,
  };

  constructor() {
    this.client = new Client({ ...this.#access, name: this.name, patienceMs });
    this.client.on("connect", (welcome) => {
      this.welcome.value = welcome;
      this.instances.value = welcome.instances.map(({ instance }) => instance);
      this.status.value = { phase: "connected", reason: "" };
    });
    this.client.on("disconnect", (error) => {
      const loss = this.welcome.value ? "cut off" : "connecting";
      const phase = error.code === RefusalCode.ELSEWHERE ? "no zone" : loss;
      this.status.value = { phase, reason: error.message };
    });
    this.client.on("error", (error) => {
      this.status.value = { phase: endingOf(error.code), reason: error.message };
    });
  }

  get isConnected(): boolean {
    return this.status.value.phase === "connected";
  }

  get isReplay(): boolean {
    return this.welcome.value?.isReplay ?? false;
  }

  /** The one that the page shows, and keeps to. Empty on a lone server. */
  get zone(): string {
    return this.welcome.value?.zone ?? "";
  }

  get tickRate(): number {
    return this.welcome.value?.tickRate ?? 1;
  }

  async ask(request: Request): Promise<Reply> {
    const reply = await this.client.request(request);
    if (reply.caveat || request.recall || request.seek) {
      this.caveat.value = reply.caveat;
    }
    return reply;
  }

  /** Gives the id that the command made or acted on, and rejects if it is refused. */
  async command(command: Command): Promise<{ id: number; tick: number }> {
    const { results, tick } = await this.client.send([command]);
    const result = results.at(0);
    if (!result || result.refusal) {
      throw new Error(result?.refusal ?? "the server did not say how the command went");
    }
    return { id: result.id, tick };
  }

  tell(text: string): void {
    this.notice.value = { text, isFault: false };
  }

  /** A lost connection is left out, as the status says that. */
  readonly complain = (error: unknown): void => {
    if (this.isConnected && !(error instanceof ThrongError && error.retry)) {
      this.notice.value = { text: reasonOf(error), isFault: true };
    }
  };

  /** For what is polled: one failure may be a race with the instance's end, so it waits for two. */
  tolerant(poll: () => Promise<void>): () => Promise<void> {
    let failures = 0;
    return async () => {
      try {
        await poll();
        failures = 0;
      } catch (error) {
        if (++failures === 2) {
          throw error;
        }
      }
    };
  }

  /** Only a welcome lists the instances, so this makes a brief connection of its own. */
  async listInstances(): Promise<void> {
    const options = { ...this.#access, role: Role.OBSERVER, reconnects: false };
    const visitor = new Client(options);
    try {
      this.instances.value = (await visitor.ready()).instances.map(({ instance }) => instance);
    } finally {
      await visitor.close();
    }
  }

  /** The token stays with this tab, and is never put in the link. */
  signIn(token: string): void {
    sessionStorage.setItem(tokenKey, token);
    location.reload();
  }
}

export function reasonOf(error: unknown): string {
  if (error instanceof ThrongError) {
    return error.refusal ?? error.message;
  }
  return error instanceof Error ? error.message : String(error);
}

function endingOf(code: RefusalCode): Status["phase"] {
  if (code === RefusalCode.UNAUTHORISED) {
    return "unauthorised";
  }
  return code === RefusalCode.UNSPECIFIED ? "failed" : "refused";
}

function storedToken(): string | undefined {
  try {
    return sessionStorage.getItem(tokenKey) ?? undefined;
  } catch {
    // A browser that blocks storage can still watch a server that wants no token.
    return undefined;
  }
}
