/** What the inspector shows while nothing is selected: the server, and the world's own state. */
import type { Mark } from "@throng/client";
import type { Model } from "../model/model.js";
import { count, eventName, nameOf } from "../model/wording.js";
import { clickable, element, type Child } from "./dom.js";
import { facts, note, readings, section } from "./widgets.js";

const marksListed = 8;

/** `absence` says why there is no inspection, if there is none. */
export function worldView(model: Model, absence: string): Child[] {
  const { session, feed, subject, chronicle } = model;
  const stats = feed.stats.value.at(-1);
  const inspection = subject.inspection.value?.answer;
  const variables = inspection?.blackboard ?? [];
  const server = facts([
    ["Release", session.welcome.value?.release],
    ["Tick rate", `${session.tickRate} a second`],
    ["NPCs", stats && `${count(stats.npcs)}, of which ${count(stats.asleep)} sleep`],
    ["Actors", stats && count(stats.actors)],
    ["Paths waiting", stats && count(stats.pathsWaiting)],
    ["Clients", stats && count(stats.clients)],
    ["Overruns", stats && count(stats.overruns)],
    ["State hash", stats?.hash.toString(16).padStart(16, "0")],
  ]);
  const past = chronicle.timeline.value.marks.filter(({ tick }) => tick <= feed.tick.value);
  const latest = past.sort((first, second) => second.tick - first.tick).slice(0, marksListed);
  const lack = inspection ? "No variables." : absence;
  const tables = element("summary.aside", "The world's own fields and tables");
  return [
    session.welcome.value && section("Server, now", server),
    section("Blackboard", variables.length > 0 ? readings(variables) : note(lack)),
    inspection && section("Fields", element("details", tables, readings(inspection.fields))),
    latest.length > 0 &&
      section("Latest marks", element("div.marks", ...latest.map((mark) => markRow(model, mark)))),
  ];
}

function markRow(model: Model, { tick, id, kind }: Mark): HTMLElement {
  const entity = model.feed.mirror.value.find(id);
  const row = element(
    "button.entry",
    { type: "button", title: `Go to tick ${tick}, and select #${id}` },
    element("span.aside", eventName(kind)),
    element("span.name", entity ? nameOf(entity) : id !== 0 && `#${id}`),
    element("span.number", count(tick)),
  );
  return clickable(row, () => {
    model.playhead.goTo(tick);
    model.reveal(id);
  });
}
