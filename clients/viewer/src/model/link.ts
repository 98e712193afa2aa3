/** Keeps the view in the address's hash, and restores it from there. */
import { whenever } from "./cell.js";
import { logHindrance } from "./hindrances.js";
import type { Model } from "./model.js";
import { groupings } from "./options.js";

/** Browsers limit how often a page may change its address. */
const writeEveryMs = 400;
const cameraFields = ["x", "y", "z", "distance", "yaw", "pitch"] as const;

/** With `pinsTick`, a link to a live view names the tick that is on show. */
export function linkTo(model: Model, pinsTick: boolean): string {
  const { session, options, viewpoint, playhead, selected } = model;
  const pose = viewpoint.pose.value;
  const hasTick = !playhead.isLive || (pinsTick && !logHindrance(session));
  const fields = {
    instance: encodeURIComponent(options.instance.value),
    tick: hasTick ? String(playhead.tick) : "",
    select: String(selected.value || ""),
    camera: cameraFields.map((name) => Number(pose[name].toFixed(2))).join(","),
    view: viewpoint.isTopDown.value ? "top" : "",
    cut: Number.isFinite(options.cut.value) ? String(options.cut.value) : "",
    colour: options.colourBy.value === "faction" ? "" : options.colourBy.value,
    heat: encodeURIComponent(options.heat.value),
  };
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  return new URL(`#${given.map((field) => field.join("=")).join("&")}`, location.href).href;
}

export function keepLink(model: Model): void {
  const { session, feed, playhead } = model;
  let tick = restore(model);
  let written = location.href;
  // The tick waits for the instance's names, as a recall may only ask for layers that exist.
  const travel = () => {
    if (tick !== undefined && session.isConnected && feed.info.value) {
      const hindrance = logHindrance(session);
      if (hindrance) {
        session.complain(`The link's tick cannot be shown. ${hindrance}`);
      }
      playhead.goTo(tick);
      tick = undefined;
    }
  };
  whenever([session.status, feed.info], travel);
  addEventListener("hashchange", () => {
    written = location.href;
    tick = restore(model);
    if (tick === undefined) {
      playhead.goLive();
    }
    travel();
  });
  setInterval(() => {
    const link = linkTo(model, false);
    // An address that differs from the last written is the user's, and its event is on the way.
    if (feed.info.value && tick === undefined && location.href === written && link !== written) {
      history.replaceState(null, "", link);
      written = location.href;
    }
  }, writeEveryMs);
}

/** Restores all but the tick, which it gives. What makes no sense is passed over. */
function restore({ options, viewpoint, selected }: Model): number | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const whole = (name: string) => {
    const text = fields.get(name) ?? "";
    return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
  };
  options.instance.value = fields.get("instance") ?? "";
  options.heat.value = fields.get("heat") ?? "";
  options.colourBy.value = groupings.find((name) => name === fields.get("colour")) ?? "faction";
  const cut = parseFloat(fields.get("cut") ?? "");
  options.cut.value = Number.isFinite(cut) ? cut : Infinity;
  selected.value = whole("select") ?? 0;
  viewpoint.isTopDown.value = fields.get("view") === "top";
  const camera = (fields.get("camera") ?? "").split(",").map(parseFloat);
  if (camera.length === cameraFields.length && camera.every((value) => Math.abs(value) < 1e7)) {
    const [x, y, z, distance, yaw, pitch] = camera;
    viewpoint.followed.value = 0;
    viewpoint.move({ x, y, z, distance, yaw, pitch });
    viewpoint.placedFor = options.instance.value;
  }
  return whole("tick");
}
