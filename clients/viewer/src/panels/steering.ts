/** W, A, S and D: they walk the player if there is one, and otherwise pan the camera. */
import type { Model } from "../model/model.js";
import { isTaken } from "./shortcuts.js";

/** By their places on the keyboard, whatever its layout. */
const codes = ["KeyW", "KeyA", "KeyS", "KeyD"];
const beatMs = 16;
/** Of the camera's distance, in a second. */
const panRate = 0.8;

export function attachSteering({ viewpoint, sandbox }: Model): void {
  const down = new Set<string>();
  let timer: ReturnType<typeof setInterval> | undefined;
  let lastMs = 0;
  const axis = (more: string, less: string) => Number(down.has(more)) - Number(down.has(less));
  const steer = () => {
    const [right, up] = [axis("KeyD", "KeyA"), axis("KeyW", "KeyS")];
    const seconds = Math.min((performance.now() - lastMs) / 1000, 0.2);
    const metres = panRate * viewpoint.pose.value.distance * seconds;
    lastMs = performance.now();
    sandbox.player.stick = viewpoint.overGround(right, up);
    if (down.size === 0) {
      clearInterval(timer);
      timer = undefined;
    } else if (!sandbox.hasPlayer) {
      viewpoint.pan(right * metres, up * metres);
    }
  };
  addEventListener("keydown", (event) => {
    if (codes.includes(event.code) && !isTaken(event)) {
      event.preventDefault();
      down.add(event.code);
      if (timer === undefined) {
        lastMs = performance.now();
        timer = setInterval(steer, beatMs);
      }
    }
  });
  addEventListener("keyup", ({ code }) => down.delete(code));
  addEventListener("blur", () => down.clear());
}
