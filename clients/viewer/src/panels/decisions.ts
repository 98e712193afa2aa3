/** Shows an explanation: each decision with what it saw, what it passed over and what caused it. */
import type { Candidate, Check, Decision, Explanation, Reading } from "@throng/client";
import { count, timeOfDay } from "../model/wording.js";
import { clickable, element, type Child } from "./dom.js";
import { note } from "./widgets.js";

/** The newest come first, and this many of them are unfolded. */
const unfolded = 3;

export interface DecisionContext {
  shownTick: number;
  visit: (tick: number) => void;
}

export function explanationView(explanation: Explanation, context: DecisionContext): Child[] {
  const { decisions, standing, omitted, tracedFrom } = explanation;
  const made = [...decisions].reverse().map((each, at) => card(each, at < unfolded, context));
  const weighed = standing.map((each) => card(each, made.length === 0, context));
  return [
    made.length === 0 && note(`It has made no decision since tick ${count(tracedFrom)}.`),
    element("div.decisions", ...made),
    omitted > 0 && note(`${count(omitted)} more are left out.`),
    weighed.length > 0 && element("h3", "Why it does nothing else"),
    element("div.decisions.standing", ...weighed),
  ];
}

function card(decision: Decision, isOpen: boolean, context: DecisionContext): HTMLElement {
  const { tick, kind, summary, place, roll, repeats, unixMs } = decision;
  const head = element(
    "summary",
    element("span.kind", { "data-kind": kind }, kind),
    element("span.summary", summary, repeats > 0 && element("span.aside", ` ×${repeats + 1}`)),
    tickButton(tick, context),
  );
  const causes = decision.causes.map(({ tick: when, command, sender }) =>
    element(
      "div.cause",
      element(
        "div.line",
        element("span", sender ? `Input from ${sender}` : "Input"),
        tickButton(when, context),
      ),
      element("code", command),
    ),
  );
  const time = unixMs > 0 ? timeOfDay(unixMs, 2) : "";
  return element(
    "details.decision",
    { open: isOpen, "data-key": `${tick} ${kind} ${summary}` },
    head,
    element("div.line", placeOf(place), element("span.place", time)),
    values(decision.values),
    ...decision.candidates.map(candidateView),
    roll && element("div.roll", element("span.aside", "Roll "), roll),
    ...causes,
  );
}

function tickButton(tick: number, { shownTick, visit }: DecisionContext): HTMLElement {
  const attributes = { type: "button", title: `Go to tick ${tick}` };
  const jump = element(`button.tick.${tick === shownTick ? "here" : ""}`, attributes, count(tick));
  return clickable(jump, () => visit(tick));
}

function candidateView({ name, place, isChosen, verdict, checks }: Candidate): HTMLElement {
  return element(
    `div.candidate.${isChosen ? "chosen" : ""}`,
    element(
      "div.line",
      element("span", element("b", name), verdict && element("span.aside", ` · ${verdict}`)),
      placeOf(place),
    ),
    ...checks.map(checkView),
  );
}

function checkView({ expression, place, result, values: seen }: Check): HTMLElement {
  const outcome = element("span.outcome", { "data-result": result }, result);
  return element(
    "div.check-view",
    { title: place },
    element("code", expression),
    outcome,
    values(seen),
  );
}

function values(list: Reading[]): Child {
  const chips = list.map(({ name, value }) => element("span", `${name} `, element("b", value)));
  return list.length > 0 && element("div.values", ...chips);
}

function placeOf(place: string): HTMLElement {
  return element("span.place", { title: place }, place);
}
