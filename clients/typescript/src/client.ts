/**
 * A game's end of the protocol. It connects again whenever it must, and then goes on where it left
 * off: no batch is lost or applied twice, and no event is skipped or repeated.
 */
import type { ClientEvents, ClientOptions } from "./client_options.js";
import { Confirmations } from "./confirmations.js";
import { Connection, type Endpoint } from "./connection.js";
import { ThrongError } from "./error.js";
import { EventStream } from "./event_stream.js";
import { Role } from "./generated/throng/v1/connection_pb.js";
import { Listeners } from "./listeners.js";
import type * as messages from "./messages.js";
import type { Mirror } from "./mirror.js";
import { defaultMaxUnacknowledged, Outbox } from "./outbox.js";
import { Views } from "./views.js";
import { Wayfinder } from "./wayfinder.js";

const protocolVersion = 1;
const firstPauseMs = 50;
const longestPauseMs = 2000;
/** With several workers to ask, a long pause would add much to a failover. */
const longestPauseInClusterMs = 250;
/** Timers take a longer delay for none. */
const longestPatienceMs = 2 ** 31 - 1;

export class Client {
  readonly #way: Wayfinder;
  readonly #endpoint: Omit<Endpoint, "url">;
  readonly #hello: messages.Hello;
  readonly #reconnects: boolean;
  readonly #confirmsEvents: boolean;
  readonly #listeners = new Listeners<ClientEvents>();
  readonly #outbox: Outbox;
  readonly #events = new EventStream();
  readonly #confirmations = new Confirmations();
  readonly #views = new Views();
  readonly #waiters: { resolve(welcome: messages.Welcome): void; reject(error: Error): void }[] =
    [];
  #connection: Connection | undefined;
  #welcome: messages.Welcome | undefined;
  #pauseMs = firstPauseMs;
  #retry: ReturnType<typeof setTimeout> | undefined;
  /** Why it is of no more use. */
  #ending: ThrongError | undefined;
  #closing = Promise.resolve();

  /** Begins to connect. All else may be called at once, and is queued. */
  constructor(options: ClientOptions = {}) {
    const { ca, patienceMs = 10_000, name, token, role } = options;
    this.#way = new Wayfinder(options);
    if (!(patienceMs > 0)) {
      throw new RangeError("patienceMs must be over 0");
    }
    this.#endpoint = { ca, patienceMs: Math.min(patienceMs, longestPatienceMs) };
    this.#hello = { protocolVersion, name, token, role, session: randomSession() };
    this.#reconnects = options.reconnects ?? true;
    this.#confirmsEvents = options.confirmsEvents ?? true;
    this.#outbox = new Outbox(options.maxUnacknowledged ?? defaultMaxUnacknowledged);
    this.#connect();
  }

  /** Undefined while it is not connected. */
  get welcome(): messages.Welcome | undefined {
    return this.#welcome;
  }

  /** The number of the last event that it has passed on, or passed over. */
  get lastEvent(): number | undefined {
    return this.#events.lastEvent;
  }

  get unacknowledged(): number {
    return this.#outbox.unacknowledged;
  }

  /** Gives a function that removes the listener. */
  on<Name extends keyof ClientEvents>(
    name: Name,
    listener: (...values: ClientEvents[Name]) => void,
  ): () => void {
    return this.#listeners.add(name, listener);
  }

  /** Resolves once it is connected. */
  async ready(): Promise<messages.Welcome> {
    this.#checkAlive();
    return (
      this.#welcome ?? new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }))
    );
  }

  /**
   * Queues a batch. A refused command does not reject: it has a `refusal` in its result. A faulty
   * batch rejects with a TypeError, and one over a limit with a RangeError; neither is sent.
   */
  send(commands: readonly messages.Command[]): Promise<messages.Acknowledgement> {
    return this.#post(() => this.#outbox.send(commands));
  }

  /**
   * Queues a query or a control. It rejects if that is under way at a loss, or if it is refused:
   * only then does the error have a `refusal`.
   */
  request(request: messages.Request): Promise<messages.Reply> {
    return this.#post(() => this.#outbox.request(request));
  }

  /** Asks where the zones are now. It rejects as a request does, and on a lone server. */
  async zones(): Promise<messages.ZoneMap> {
    const { zones } = await this.request({ zones: {} });
    if (!zones) {
      throw new ThrongError("the server's reply has no zones");
    }
    return zones;
  }

  /** Replaces the subscription to its instance. One that asks for nothing ends it. */
  subscribe(subscription: messages.Subscription): void {
    this.#checkAlive();
    this.#views.subscribe(subscription);
  }

  /** Asks for events. `after` and `timeline` count only until the first has been answered. */
  listen(wish: messages.Listen = {}): void {
    this.#checkAlive();
    this.#events.listen(wish);
    if (this.#events.isAdrift) {
      this.#outbox.hold();
    }
  }

  /** Tells the server that the game has dealt with the events up to this one for good. */
  confirm(event: Pick<messages.WorldEvent, "number" | "timeline">): void {
    this.#confirmations.confirmEvent(event);
  }

  /** Always the same one for an instance. It keeps its entities while there is no connection. */
  mirror(instance = ""): Mirror {
    return this.#views.mirror(instance);
  }

  /** Drops the connection, and makes another at once. */
  reconnect(): void {
    this.#checkAlive();
    if (this.#drop(new ThrongError("the client dropped its connection", { retry: true }))) {
      this.#connect();
    }
  }

  /** Sends what there is to confirm, and closes. What is pending rejects, so await that first. */
  close(): Promise<void> {
    this.#hangUp();
    this.#end(new ThrongError("the client is closed"));
    return this.#closing;
  }

  #checkAlive(): void {
    if (this.#ending) {
      throw this.#ending;
    }
  }

  /** Not `async`, which would put a promise between the answer and its caller, and reorder them. */
  #post<Answer>(queue: () => Promise<Answer>): Promise<Answer> {
    try {
      this.#checkAlive();
      return queue();
    } catch (error) {
      return Promise.reject(error instanceof Error ? error : new Error(String(error)));
    }
  }

  #connect(): void {
    const { url, zone } = this.#way;
    const hello = { ...this.#hello, zone, acknowledged: this.#outbox.acknowledged };
    const connection: Connection = new Connection({ ...this.#endpoint, url }, hello, {
      received: (message) => this.#guard(() => this.#take(message, connection.write)),
      lost: (error) => this.#guard(() => this.#lose(error)),
    });
    this.#connection = connection;
  }

  /** To go on after a listener has thrown would skip the event that it failed to deal with. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (cause) {
      if (this.#ending) {
        throw cause;
      }
      this.#hangUp();
      this.#fail(
        cause instanceof ThrongError
          ? cause
          : new ThrongError(`a listener threw ${String(cause)}`, { cause }),
      );
    }
  }

  #take(message: messages.ServerMessage, write: messages.Write): void {
    if (message.snapshot) {
      const mirror = this.#views.takeSnapshot(message.snapshot);
      if (mirror) {
        this.#listeners.emit("snapshot", message.snapshot, mirror);
      }
    } else if (message.events) {
      for (const event of this.#events.takeEvents(message.events)) {
        this.#listeners.emit("event", event);
        if (this.#confirmsEvents) {
          this.confirm(event);
        }
      }
      const place = this.#events.place;
      if (this.#confirmsEvents && message.events.events.length === 0 && place) {
        this.confirm({ number: place.after, timeline: place.timeline });
      }
    } else if (message.acknowledgement) {
      this.#outbox.takeAcknowledgement(message.acknowledgement);
      this.#confirmations.confirmBatch(this.#outbox.acknowledged ?? 0);
    } else if (message.reply) {
      this.#outbox.takeReply(message.reply);
    } else if (message.stats) {
      this.#listeners.emit("stats", message.stats);
    } else if (message.layer) {
      this.#listeners.emit("layer", message.layer);
    } else if (message.instance && this.#welcome) {
      this.mirror(message.instance.instance).describe(message.instance, this.#welcome.tickRate);
      this.#listeners.emit("instance", message.instance);
    } else if (message.listening) {
      this.#takeListening(message.listening, write);
    } else if (message.welcome) {
      this.#takeWelcome(message.welcome, write);
    }
  }

  #takeWelcome(welcome: messages.Welcome, write: messages.Write): void {
    this.#welcome = welcome;
    this.#way.arrive(welcome);
    this.#pauseMs = firstPauseMs;
    if (this.#hello.name && welcome.role !== Role.OBSERVER) {
      this.#confirmations.welcome(welcome.timeline, write);
    }
    this.#events.welcome(welcome.timeline, write);
    this.#views.welcome(write);
    this.#outbox.welcome(welcome.lastBatch, write);
    // Until the events have a beginning, a loss could take those of a batch with it.
    if (!this.#events.isAdrift) {
      this.#outbox.open(write);
    }
    this.#waiters.splice(0).forEach((waiter) => waiter.resolve(welcome));
    this.#listeners.emit("connect", welcome);
  }

  #takeListening(listening: messages.Listening, write: messages.Write): void {
    const place = this.#events.takeListening(listening);
    if (place) {
      this.#outbox.open(write);
      if (listening.resynchronised) {
        this.#listeners.emit("resynchronise");
      }
      if (this.#confirmsEvents) {
        this.confirm(place);
      }
    }
  }

  #lose(error: ThrongError): void {
    // To be sent on before a welcome is part of connecting, and no loss.
    const isShownTheWay = this.#way.moveOn(error.zones) && !this.#welcome;
    if (!error.retry || !(this.#reconnects || isShownTheWay)) {
      this.#fail(error);
    } else if (isShownTheWay) {
      this.#disconnect(error);
      this.#connect();
    } else if (this.#drop(error)) {
      // Many clients that lose one server do not all come back at the same moment.
      this.#retry = setTimeout(() => this.#connect(), (this.#pauseMs * (1 + Math.random())) / 2);
      const longestMs = this.#way.hasChoice ? longestPauseInClusterMs : longestPauseMs;
      this.#pauseMs = Math.min(2 * this.#pauseMs, longestMs);
      this.#listeners.emit("disconnect", error);
    }
  }

  /** Gives whether the client can go on with another connection. */
  #drop(cause: ThrongError): boolean {
    if (!this.#hello.name && this.#outbox.hasBatchesUnderWay) {
      const message = `${cause.message}; a client with no name cannot learn how its batches went`;
      this.#fail(new ThrongError(message, { code: cause.code, cause }));
      return false;
    }
    this.#disconnect(cause);
    return true;
  }

  #hangUp(): void {
    this.#confirmations.flush();
    this.#closing = this.#connection?.close() ?? this.#closing;
    this.#connection = undefined;
  }

  #disconnect(cause: ThrongError): void {
    clearTimeout(this.#retry);
    this.#connection?.abort();
    this.#connection = undefined;
    this.#welcome = undefined;
    this.#outbox.disconnect(cause);
    this.#events.disconnect();
    this.#confirmations.disconnect();
    this.#views.disconnect();
  }

  /** Gives how many promises it rejected. */
  #end(error: ThrongError): number {
    this.#ending ??= error;
    const waiters = this.#waiters.splice(0);
    waiters.forEach((waiter) => waiter.reject(error));
    const rejected = waiters.length + this.#outbox.rejectAll(error);
    this.#disconnect(error);
    return rejected;
  }

  #fail(error: ThrongError): void {
    const rejected = this.#end(error);
    if (!this.#listeners.emit("error", error) && rejected === 0) {
      void Promise.reject(error);
    }
  }
}

/** It is no secret, and Node 18 has no global `crypto`. Never 0, which would read as absent. */
function randomSession(): bigint {
  const half = () => BigInt(Math.floor(Math.random() * 2 ** 32));
  return (half() << 32n) | half() | 1n;
}
