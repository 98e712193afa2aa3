/** The WebSocket of a browser, which never tells a page why a connection failed. */
import { ThrongError } from "./error.js";
import type { OpenSocket } from "./socket.js";

export const openSocket: OpenSocket = (url, ca, listener) => {
  if (ca !== undefined) {
    throw new TypeError('"ca" is only for Node: a browser chooses for itself whom to trust');
  }
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => listener.opened();
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) =>
    listener.received(
      typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data),
    );
  socket.onclose = ({ code }) =>
    listener.ended(new ThrongError(`the connection to ${url} ended (${code})`, { retry: true }));
  return {
    send: (frame) => socket.send(frame),
    close: () => socket.close(1000),
    abort: () => socket.close(),
  };
};
