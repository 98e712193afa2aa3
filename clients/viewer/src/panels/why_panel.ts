/** The inspector's account of why the selected NPC does what it does. */
import { EntityKind } from "@throng/client";
import { whenever } from "../model/cell.js";
import { logHindrance } from "../model/hindrances.js";
import type { Model } from "../model/model.js";
import { count, sentence } from "../model/wording.js";
import { explanationView } from "./decisions.js";
import { element, refill, type Child } from "./dom.js";
import { dropdown, hinder, iconButton, note, offer, section } from "./widgets.js";

export function whyPanel(model: Model): HTMLElement {
  const { session, subject, feed, selected } = model;
  const body = element("div");
  const asOf = element("span.aside");
  const reach = dropdown("How far back to trace", (seconds) => {
    subject.traceSeconds.value = Number(seconds);
  });
  const refresh = iconButton("refresh", "Trace again", subject.tracing.wish);
  const panel = section("Why", body);
  panel.firstElementChild?.append(asOf, reach, refresh);
  offer(reach, ["10", "30", "120"], "10", (seconds) => `${seconds} s`);

  const isAtShownTick = () => {
    const { decisions = [], standing = [] } = subject.explanation.value?.answer ?? {};
    return [...decisions, ...standing].some(({ tick }) => tick === feed.tick.value);
  };
  const show = () => {
    const finding = subject.explanation.value;
    const isBusy = subject.tracing.isBusy.value;
    [reach, refresh].forEach((control) => hinder(control, logHindrance(session)));
    refresh.classList.toggle("working", isBusy);
    asOf.textContent = isBusy ? "tracing…" : finding ? `as of tick ${count(finding.tick)}` : "";
    refill(body, ...contents(model));
  };
  whenever([subject.explanation, subject.tracing.isBusy, session.status, selected], show);
  // A running clock changes nothing here but which tick's button is lit.
  let wasLit = false;
  whenever([feed.tick], () => {
    if (wasLit || isAtShownTick()) {
      show();
    }
    wasLit = isAtShownTick();
  });
  return panel;
}

function contents({ session, subject, feed, selected }: Model): Child[] {
  const { answer, refusal } = subject.explanation.value ?? {};
  if (answer) {
    const visit = (tick: number) => subject.visit(tick);
    return explanationView(answer, { shownTick: feed.tick.value, visit });
  }
  const kind = feed.mirror.value.find(selected.value)?.kind;
  if (kind === EntityKind.ACTOR || kind === EntityKind.PROJECTILE) {
    return [note("It has no brain, so it decides nothing.")];
  }
  const progress = refusal ? sentence(refusal) : "Re-simulating from the log, with tracing on…";
  return [note(logHindrance(session) || progress)];
}
