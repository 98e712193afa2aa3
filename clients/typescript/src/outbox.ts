/** Keeps batches and requests in order until they are answered, and has each batch applied once. */
import { toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { ThrongError } from "./error.js";
import { ClientMessageSchema, CommandBatchSchema } from "./generated/throng/v1/connection_pb.js";
import { frameOf } from "./messages.js";
import type { Acknowledgement, Command, Reply, Request, Write } from "./messages.js";
import { fromPlain } from "./plain.js";

/** Those of protocol 1, as a batch may be queued before any server has stated them. */
const maxBatchCommands = 16384;
/** Less room for the batch's number and its wrapping. */
export const maxBatchBytes = 2 ** 20 - 16;
export const defaultMaxUnacknowledged = 65536;

interface Pending<Answer> {
  bytes: Uint8Array;
  resolve(answer: Answer): void;
  reject(error: Error): void;
}

/** Its `bytes` are the commands alone: it has no number until it is first sent. */
type Batch = Pending<Acknowledgement> & { kind: "batch" };
type Question = Pending<Reply> & { kind: "question"; id: number };

export class Outbox {
  readonly #maxUnacknowledged: number;
  #unsent: (Batch | Question)[] = [];
  /** By number, which is also their order. */
  readonly #sentBatches = new Map<number, Batch>();
  readonly #sentQuestions = new Map<number, Question>();
  #lastNumber = 0;
  #lastId = 0;
  #write: Write | undefined;

  unacknowledged = 0;
  /** The last batch that needs no acknowledgement. Undefined before the first welcome. */
  acknowledged: number | undefined;

  constructor(maxUnacknowledged: number) {
    this.#maxUnacknowledged = maxUnacknowledged;
  }

  get hasBatchesUnderWay(): boolean {
    return this.#sentBatches.size > 0;
  }

  send(commands: readonly Command[]): Promise<Acknowledgement> {
    const bytes = toBinary(CommandBatchSchema, fromPlain(CommandBatchSchema, { commands }));
    if (commands.length > maxBatchCommands || bytes.length > maxBatchBytes) {
      throw new RangeError(
        `a batch of ${commands.length} commands in ${bytes.length} bytes is over the limit of ` +
          `${maxBatchCommands} commands or 1 MiB; split it`,
      );
    }
    if (this.unacknowledged >= this.#maxUnacknowledged) {
      throw new RangeError(`${this.unacknowledged} batches already await their acknowledgement`);
    }
    this.unacknowledged += 1;
    return new Promise((resolve, reject) => this.#post({ kind: "batch", bytes, resolve, reject }));
  }

  request(request: Request): Promise<Reply> {
    const id = ++this.#lastId;
    const bytes = frameOf({ request: { ...request, id } });
    return new Promise((resolve, reject) =>
      this.#post({ kind: "question", id, bytes, resolve, reject }),
    );
  }

  /** The server has the batches up to `lastBatch`, and will acknowledge them. */
  welcome(lastBatch: number, write: Write): void {
    this.acknowledged ??= lastBatch;
    this.#lastNumber = Math.max(this.#lastNumber, lastBatch);
    for (const [number, batch] of this.#sentBatches) {
      if (number > lastBatch) {
        write(batchFrame(number, batch.bytes));
      }
    }
  }

  /** Sends what is queued, and from now on each as it comes. */
  open(write: Write): void {
    this.#write = write;
    for (const entry of this.#unsent.splice(0)) {
      this.#post(entry);
    }
  }

  /** Queues what comes, until it is opened. */
  hold(): void {
    this.#write = undefined;
  }

  /** A request is not sent again, as a step would then be made twice. */
  disconnect(cause: ThrongError): void {
    this.hold();
    for (const question of this.#sentQuestions.values()) {
      question.reject(
        new ThrongError("the connection was lost before the reply", { retry: true, cause }),
      );
    }
    this.#sentQuestions.clear();
  }

  /** Gives how many it rejected. */
  rejectAll(error: Error): number {
    const all = [...this.#sentBatches.values(), ...this.#sentQuestions.values(), ...this.#unsent];
    this.#sentBatches.clear();
    this.#sentQuestions.clear();
    this.#unsent = [];
    this.unacknowledged = 0;
    all.forEach((entry) => entry.reject(error));
    return all.length;
  }

  takeAcknowledgement(answer: Acknowledgement): void {
    for (const [number, batch] of this.#sentBatches) {
      if (number > answer.number) {
        break;
      }
      this.#sentBatches.delete(number);
      this.unacknowledged -= 1;
      this.acknowledged = number;
      // One for a later batch means that the server has forgotten how this one went.
      batch.resolve(
        number === answer.number
          ? answer
          : { number, tick: 0, results: [], repeated: true, setAside: false, forgotten: true },
      );
    }
  }

  takeReply(reply: Reply): void {
    const question = this.#sentQuestions.get(reply.id);
    this.#sentQuestions.delete(reply.id);
    const { refusal } = reply;
    if (refusal) {
      question?.reject(new ThrongError(`the request was refused: ${refusal}`, { refusal }));
    } else {
      question?.resolve(reply);
    }
  }

  #post(entry: Batch | Question): void {
    if (!this.#write) {
      this.#unsent.push(entry);
    } else if (entry.kind === "batch") {
      this.#sentBatches.set(++this.#lastNumber, entry);
      this.#write(batchFrame(this.#lastNumber, entry.bytes));
    } else {
      this.#sentQuestions.set(entry.id, entry);
      this.#write(entry.bytes);
    }
  }
}

/** Wraps commands that are already encoded, so that none is encoded twice. */
function batchFrame(number: number, commands: Uint8Array): Uint8Array {
  return new BinaryWriter()
    .tag(ClientMessageSchema.field.batch.number, WireType.LengthDelimited)
    .fork()
    .tag(CommandBatchSchema.field.number.number, WireType.Varint)
    .uint64(number)
    .raw(commands)
    .join()
    .finish();
}
