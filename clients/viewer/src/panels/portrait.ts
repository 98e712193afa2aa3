/** The inspector's account of how an entity stands: its fight, senses, variables and effects. */
import type { Acquaintance, Portrait } from "@throng/client";
import { amount, point } from "../model/wording.js";
import { selectionColours } from "../scene/selection.js";
import { clickable, element, type Child } from "./dom.js";
import { facts, meter, note, readings, section, swatch } from "./widgets.js";

type Reveal = (id: number) => void;

export function portraitView(portrait: Portrait, reveal: Reveal): Child[] {
  const { effects, cooldowns, blackboard } = portrait;
  const effectRows = effects.map(({ name, stacks, secondsLeft, source }): [Child, Child] => [
    stacks > 1 ? `${name} ×${stacks}` : name,
    (secondsLeft === undefined ? "lasting" : `${amount(secondsLeft)} s`) +
      (source?.name ? `, from ${source.name}` : ""),
  ]);
  const waits = cooldowns.map(({ name, secondsLeft }) => ({
    name,
    value: `${amount(secondsLeft)} s`,
  }));
  return [
    section("Situation", situation(portrait, reveal)),
    section("Threat", threat(portrait, reveal)),
    senses(portrait, reveal),
    section("Blackboard", blackboard.length > 0 ? readings(blackboard) : note("No variables.")),
    effects.length > 0 && section("Effects", facts(effectRows)),
    cooldowns.length > 0 && section("Cooldowns", readings(waits)),
  ];
}

export function plansView({ plans }: Portrait): Child[] {
  return plans.map(({ goal, steps, done, facts: seen }) => {
    const stage = (at: number) => (at < done ? "done" : at === done ? "active" : "");
    const list = steps.map((step, at) => element(`li.${stage(at)}`, step));
    const title = element("h3", goal ? `Plan: ${goal}` : "No plan");
    return element("div.plan", title, element("ol", ...list), readings(seen));
  });
}

function situation(portrait: Portrait, reveal: Reveal): HTMLElement {
  const { target, walk, leash, position, home } = portrait;
  const way = walk?.status.replaceAll("_", " ");
  return facts([
    [keyed("Target", selectionColours.target), target?.id ? mention(target, reveal) : "none"],
    [
      keyed("Path", selectionColours.path),
      way && walk?.goal ? `${way}, to ${point(walk.goal)}` : "none",
    ],
    [
      keyed("Leash", selectionColours.leash),
      leash && `${amount(leash.distance)} of ${amount(leash.length)} m`,
    ],
    ["Casting", portrait.cast || undefined],
    ["Order", portrait.order || undefined],
    ["Squad", portrait.squad || undefined],
    ["Position", position && point(position)],
    ["Motion", `${amount(portrait.speed)} m/s, facing ${Math.round(portrait.yaw)}°`],
    ["Home", home && point(home)],
  ]);
}

function threat({ threat: entries }: Portrait, reveal: Reveal): HTMLElement {
  const greatest = entries.at(0)?.amount ?? 0;
  const rows = entries.map(({ who, amount: value, isVictim, isOutOfReach }) =>
    element(
      `div.threat.${isVictim ? "victim" : ""}`,
      element("span", mention(who, reveal), isOutOfReach && element("span.aside", " out of reach")),
      meter(value / (greatest || 1)),
      element("span.number", amount(value)),
    ),
  );
  return rows.length > 0 ? element("div", ...rows) : note("Its list is empty.");
}

function senses({ senses: own }: Portrait, reveal: Reveal): Child {
  if (!own) {
    return undefined;
  }
  const ranges = facts([
    [keyed("Sight", selectionColours.sight), `${amount(own.sight)} m, ${amount(own.fov)}° wide`],
    ["Hearing", `${amount(own.hearing)} m`],
    ...own.contacts.map(({ who, status }): [Child, Child] => [mention(who, reveal), status]),
  ]);
  return section("Senses", ranges);
}

/** With the colour that the scene draws it in. */
function keyed(name: string, colour: number): HTMLElement {
  return element("span.keyed", name, swatch(colour));
}

function mention(who: Acquaintance | undefined, reveal: Reveal): Child {
  const attributes = { type: "button", "data-id": who?.id };
  return who && clickable(element("button.mention", attributes, who.name), () => reveal(who.id));
}
