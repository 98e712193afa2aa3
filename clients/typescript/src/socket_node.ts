/** The WebSocket of Node, which tells a failure that may pass from one that will not. */
import WebSocket from "ws";
import { ThrongError } from "./error.js";
import type { OpenSocket } from "./socket.js";

const maxMessageBytes = 256 * 2 ** 20;
const longestReason = 200;

/** Node's codes for an untrusted certificate, and for a peer that speaks no TLS or no HTTP. */
const lastingFault = /CERT|UNABLE_TO_VERIFY|INVALID_CA|^ERR_TLS|^EPROTO$|^HPE_/;

export const openSocket: OpenSocket = (url, ca, listener) => {
  const socket = new WebSocket(url, {
    ca: ca === undefined ? undefined : Buffer.from(ca),
    maxPayload: maxMessageBytes,
    perMessageDeflate: false,
    allowSynchronousEvents: false,
  });
  let failure: ThrongError | undefined;
  socket.on("open", () => listener.opened());
  socket.on("message", (frame: Buffer) => listener.received(frame));
  socket.on("unexpected-response", (_, response) => {
    const status = response.statusCode ?? 0;
    // A proxy gives these while its server restarts or is busy.
    const retry = status >= 500 || status === 408 || status === 429;
    const refuse = (reason: unknown) => {
      const line = String(reason).split("\n", 1)[0].slice(0, longestReason);
      failure ??= new ThrongError(`${url} answered ${status}: ${line}`, { retry });
      socket.terminate();
    };
    // The server says in the body which of its flags would let the client in.
    response.once("data", refuse);
    response.once("close", () => refuse(response.statusMessage));
  });
  socket.on("error", (cause: NodeJS.ErrnoException) => {
    const retry = !lastingFault.test(cause.code ?? "");
    const reason = cause.message || String(cause.code);
    failure ??= new ThrongError(`the connection to ${url} failed: ${reason}`, { retry, cause });
  });
  socket.on("close", (code) => {
    failure ??= new ThrongError(`the connection to ${url} ended (${code})`, { retry: true });
    listener.ended(failure);
  });
  return {
    send: (frame) => socket.send(frame),
    close: () => socket.close(1000),
    abort: () => socket.terminate(),
  };
};
