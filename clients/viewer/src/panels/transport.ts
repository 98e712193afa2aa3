/** The buttons that move the view through time, and the tick that it is at. */
import { whenever } from "../model/cell.js";
import { logHindrance } from "../model/hindrances.js";
import type { Model } from "../model/model.js";
import { timeOfDay } from "../model/wording.js";
import { element, refill } from "./dom.js";
import { icon } from "./icons.js";
import { offerSpeeds } from "./sandbox_panel.js";
import { button, checkbox, dropdown, hinder, iconButton, setPressed } from "./widgets.js";

export function transport(model: Model): HTMLElement {
  const { session, feed, playhead, clock, chronicle, options } = model;
  const reverse = iconButton("reverse", "Play backwards", () => playhead.togglePlay(-1));
  const play = iconButton("play", "Play or pause the view", () => playhead.togglePlay(1));
  const forward = iconButton("stepForward", "Step forward", () => playhead.step(1));
  const buttons = [
    iconButton("markBack", "Previous mark", () => playhead.goToMark(-1)),
    iconButton("stepBack", "Step back", () => playhead.step(-1)),
    reverse,
    play,
    forward,
    iconButton("markForward", "Next mark", () => playhead.goToMark(1)),
  ];
  const speed = dropdown("Playback speed", (factor) => playhead.setSpeed(Number(factor)));
  const live = button("Live", () => playhead.goLive());
  live.classList.add("live");
  const motion = [playhead.wish, playhead.direction, playhead.speed, clock.mode];
  whenever([session.status, feed.isPast, ...motion], () => {
    const hindrance = logHindrance(session);
    [...buttons, speed].forEach((control) => hinder(control, hindrance));
    hinder(forward, hindrance || (playhead.isLive ? "The view is at the latest tick." : ""));
    refill(play, icon(playhead.isMoving ? "pause" : "play"));
    setPressed(reverse, playhead.direction.value < 0);
    setPressed(live, playhead.isLive && session.isConnected);
    offerSpeeds(speed, playhead.speed.value);
    live.hidden = session.isReplay;
  });

  const time = element("span.time");
  const working = element("span.working-note", { role: "status" });
  whenever([feed.tick, chronicle.timeline, playhead.wish, playhead.direction], () => {
    const unixMs = chronicle.timeOf(feed.tick.value);
    const wish = playhead.direction.value === 0 ? playhead.wish.value : undefined;
    refill(time, unixMs !== undefined && timeOfDay(unixMs, 2));
    refill(working, wish !== undefined && `Re-simulating to ${wish}…`);
  });
  const whole = button("Whole log", () => (chronicle.zoom.value = undefined));
  whenever([chronicle.zoom], () => (whole.hidden = !chronicle.zoom.value));
  const onlySelected = checkbox("Marks of the selected", options.marksOnlySelected);
  return element(
    "div.transport",
    element("div.segments", ...buttons),
    speed,
    tickField(model),
    time,
    working,
    element("div.cluster.end", whole, onlySelected, live),
  );
}

/** Shows the tick, and goes to one that is typed. */
function tickField({ session, feed, playhead }: Model): HTMLElement {
  const input = element("input", { "aria-label": "Tick", inputmode: "numeric" });
  const show = () => {
    input.readOnly = logHindrance(session) !== "";
    if (document.activeElement !== input) {
      input.value = String(feed.tick.value);
    }
  };
  whenever([feed.tick, session.status], show);
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", show);
  input.addEventListener("keydown", ({ key }) => {
    const digits = input.value.replaceAll(",", "").trim();
    if (key === "Enter" && /^\d{1,15}$/.test(digits)) {
      playhead.goTo(Number(digits));
    }
    if (key === "Enter" || key === "Escape") {
      input.blur();
    }
  });
  return element("label.tick-field", "tick", input);
}
