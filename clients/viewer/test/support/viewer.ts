/** The viewer in a tab, worked and read as a user would: by its words and its pixels. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Vec3 } from "@throng/client";
import type { Locator, Page } from "playwright-core";

export const patienceMs = 60_000;

/** Repeats a check until it passes, and fails as it last did. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
    }
    await sleep(50);
  }
}

export async function shows(place: Locator, expected: string | RegExp): Promise<void> {
  await eventually(async () => {
    const text = (await place.allTextContents()).join("\n");
    if (typeof expected === "string") {
      assert.equal(text, expected);
    } else {
      assert.match(text, expected);
    }
  });
}

/** The part of a link that looks straight down on a point, with north at the top. */
export function above({ x, y, z }: Vec3, distance = 40): string {
  return `camera=${x},${y},${z},${distance},0,50&view=top`;
}

export class Viewer {
  readonly page: Page;
  /** Errors of the page, and requests to any other host. */
  readonly faults: string[] = [];
  /** Whether the test cuts the connection, which the browser logs as an error. */
  losesConnection = false;
  /** Those that the page may ask: its own, and while it follows a link, that one's. */
  #hosts: string[] = [];

  constructor(page: Page) {
    this.page = page;
  }

  async open(address: string, hash: string): Promise<void> {
    const { page } = this;
    this.#hosts = [address];
    const checkHost = (url: string) => {
      if (!url.startsWith("data:") && !this.#hosts.includes(new URL(url).host)) {
        this.faults.push(`a request to ${url}`);
      }
    };
    page.setDefaultTimeout(patienceMs);
    page.on("request", (request) => checkHost(request.url()));
    page.on("websocket", (socket) => checkHost(socket.url()));
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      const isExpected = this.losesConnection && message.text().startsWith("WebSocket");
      if (message.type() === "error" && !isExpected) {
        this.faults.push(message.text());
      }
    });
    const bundle = process.env.THRONG_VIEWER_BUNDLE;
    if (bundle) {
      // The document stays the server's: Chromium lets no made-up one connect to the loopback.
      for (const name of ["viewer.js", "viewer.css"]) {
        await page.route(`**/${name}`, (route) => route.fulfill({ path: join(bundle, name) }));
      }
    }
    await page.goto(`http://${address}/#${hash}`);
  }

  async follow(link: Locator, address: string): Promise<void> {
    this.#hosts.push(address);
    await Promise.all([this.page.waitForURL(`http://${address}/**`), link.click()]);
    this.#hosts = [address];
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  section(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  get title(): Locator {
    return this.page.locator(".inspector > header h2");
  }

  get position(): Locator {
    return this.page.locator(".inspector .position");
  }

  get population(): Locator {
    return this.page.locator(".total");
  }

  get tickField(): Locator {
    return this.page.getByRole("textbox", { name: "Tick" });
  }

  async isAtTick(tick: number): Promise<void> {
    await eventually(async () => assert.equal(await this.tickField.inputValue(), String(tick)));
  }

  /** Until then a click on the ground has nothing to land on. */
  async showsGround(): Promise<void> {
    const isLit = (red: number) => red > 24;
    await eventually(async () => assert.ok((await this.pixels(isLit, 50)) > 9000));
  }

  async search(words: string): Promise<void> {
    await this.page.getByRole("searchbox").fill(words);
    await this.page.keyboard.press("Enter");
  }

  /** So many pixels from the scene's middle. */
  async clickScene(right = 0, down = 0): Promise<void> {
    const { x, y, width, height } = await this.#sceneBox();
    await this.page.mouse.click(x + width / 2 + right, y + height / 2 + down);
  }

  /** How many pixels of the scene pass a test, within `reach` of its middle. */
  async pixels(passes: (red: number, green: number, blue: number) => boolean, reach = 200) {
    const { x, y, width, height } = await this.#sceneBox();
    const corner = { x: x + width / 2 - reach, y: y + height / 2 - reach };
    const clip = { ...corner, width: 2 * reach, height: 2 * reach };
    const png = (await this.page.screenshot({ clip })).toString("base64");
    const decoded = await this.page.evaluate(async (text) => {
      const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen?.drawImage(image, 0, 0);
      const rgba = pen?.getImageData(0, 0, image.width, image.height).data ?? [];
      return btoa(Array.from(rgba, (byte) => String.fromCharCode(byte)).join(""));
    }, png);
    const rgba = Buffer.from(decoded, "base64");
    let passing = 0;
    for (let at = 0; at < rgba.length; at += 4) {
      passing += Number(passes(rgba[at], rgba[at + 1], rgba[at + 2]));
    }
    return passing;
  }

  async #sceneBox() {
    const box = await this.page.getByLabel("The world").boundingBox();
    assert.ok(box);
    return box;
  }
}
