/** Connects to the page's own server, and says so. */
import { Client } from "@throng/client";

const url = new URL("ws", location.href).href.replace(/^http/, "ws");
new Client({ url }).on("connect", ({ release }) => (document.body.textContent = release));
