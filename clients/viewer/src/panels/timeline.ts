/** The timeline's track: drag to scrub, click a mark to go to it, and turn the wheel to zoom. */
import { whenever } from "../model/cell.js";
import { logHindrance } from "../model/hindrances.js";
import type { Model } from "../model/model.js";
import { count, eventName, timeOfDay } from "../model/wording.js";
import { painter } from "./canvas_2d.js";
import { element } from "./dom.js";
import { Axis, paintTimeline } from "./timeline_picture.js";
import { note } from "./widgets.js";

const narrowestTicks = 20;

export function timeline(model: Model): HTMLElement {
  const { session, chronicle, feed, playhead } = model;
  const canvas = element("canvas", { role: "slider", "aria-label": "Timeline" });
  const tip = element("div.tip", { hidden: true });
  const reason = note("");
  const axisNow = () => new Axis(chronicle.shown, canvas.clientWidth, canvas.clientHeight);
  /** It is held during a drag, or a growing log would slide under the pointer. */
  let held: Axis | undefined;
  const markAt = (event: MouseEvent) =>
    axisNow().markAt(chronicle.timeline.value.marks, event.offsetX, event.offsetY);

  const repaint = painter(canvas, (pen) => paintTimeline(pen, held ?? axisNow(), model));
  const sources = [chronicle.timeline, chronicle.zoom, feed.tick, feed.head, feed.isPast];
  whenever([...sources, playhead.wish, session.status], () => {
    reason.textContent = logHindrance(session);
    canvas.hidden = reason.textContent !== "";
    reason.hidden = !canvas.hidden;
    canvas.ariaValueMin = String(chronicle.first);
    canvas.ariaValueMax = String(chronicle.last);
    canvas.ariaValueNow = String(feed.tick.value);
    repaint();
  });

  canvas.addEventListener("pointerdown", (event) => {
    held = axisNow();
    canvas.setPointerCapture(event.pointerId);
    playhead.goTo(markAt(event)?.tick ?? held.tickAt(event.offsetX));
  });
  canvas.addEventListener("lostpointercapture", () => {
    held = undefined;
    repaint();
  });
  canvas.addEventListener("pointerleave", () => (tip.hidden = true));
  canvas.addEventListener("pointermove", (event) => {
    const mark = held ? undefined : markAt(event);
    const tick = mark?.tick ?? (held ?? axisNow()).tickAt(event.offsetX);
    const time = chronicle.timeOf(tick);
    const more = mark && mark.count > 1 ? ` and ${count(mark.count - 1)} more` : "";
    const what = mark && `${eventName(mark.kind)}: #${mark.id}${more}`;
    const words = [what, `tick ${count(tick)}`, time !== undefined && timeOfDay(time, 1)];
    tip.textContent = words.filter(Boolean).join(" · ");
    tip.style.left = `${Math.max(event.offsetX, 150)}px`;
    tip.hidden = false;
    if (held && event.movementX !== 0) {
      playhead.goTo(tick);
    }
  });
  canvas.addEventListener("dblclick", (event) => {
    const id = markAt(event)?.id;
    if (id) {
      model.reveal(id);
    }
  });
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const { from, to } = chronicle.shown;
    const pivot = axisNow().tickAt(event.offsetX);
    const factor = Math.max(event.deltaY > 0 ? 1.4 : 1 / 1.4, narrowestTicks / (to - from));
    const span = {
      from: Math.max(Math.floor(pivot - (pivot - from) * factor), chronicle.first),
      to: Math.min(Math.ceil(pivot + (to - pivot) * factor), chronicle.last),
    };
    const isWhole = span.from === chronicle.first && span.to === chronicle.last;
    chronicle.zoom.value = isWhole || span.to <= span.from ? undefined : span;
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
  return element("div.track", canvas, tip, reason);
}
