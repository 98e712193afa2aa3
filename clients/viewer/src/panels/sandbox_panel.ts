/** The controls that change a live world: the player, spawning, doors, and the server's clock. */
import { ClockMode, Role } from "@throng/client";
import { whenever } from "../model/cell.js";
import { inspectHindrance } from "../model/hindrances.js";
import type { Model } from "../model/model.js";
import { clickable, element, refill } from "./dom.js";
import { button, dropdown, hinder, note, offer, section, setPressed } from "./widgets.js";

const mostSpawned = 1000;

export function sandboxPanel(model: Model): HTMLElement {
  const { session, feed, sandbox } = model;
  const reason = note("");
  const controls = element("fieldset", ...playerControls(model), spawner(model), doors(model));
  whenever([session.status, feed.isPast], () => {
    controls.disabled = sandbox.hindrance !== "";
    controls.hidden = session.isReplay;
    reason.textContent = sandbox.hindrance;
    reason.hidden = !sandbox.hindrance;
  });
  return section("Sandbox", reason, controls);
}

function playerControls({ sandbox, feed, selected }: Model): HTMLElement[] {
  const { player, tool } = sandbox;
  const drop = button("Drop player", () => sandbox.toggle("drop"));
  const faction = dropdown("The player's faction", (name) => (player.faction.value = name));
  const hit = button("Hit", () => sandbox.hit(selected.value));
  const remove = button("Remove player", () => sandbox.removePlayer());
  const actions = element("div.field", hit, remove);
  whenever([tool, player.id, player.faction, feed.info], () => {
    setPressed(drop, tool.value === "drop");
    offer(faction, feed.info.value?.factions.filter(Boolean) ?? [], player.faction.value);
    actions.hidden = player.id.value === 0;
  });
  return [element("div.field", drop, faction), actions];
}

function spawner({ sandbox, feed }: Model): HTMLElement {
  const spawn = button("Spawn", () => sandbox.toggle("spawn"));
  const archetype = dropdown("Archetype to spawn", (name) => (sandbox.archetype.value = name));
  const limits = { min: 1, max: mostSpawned, value: 1 };
  const number = element("input", { type: "number", "aria-label": "How many", ...limits });
  number.addEventListener("change", () => {
    sandbox.count.value = Math.min(Math.max(Math.round(number.valueAsNumber) || 1, 1), mostSpawned);
    number.valueAsNumber = sandbox.count.value;
  });
  whenever([sandbox.tool, sandbox.archetype, feed.info], () => {
    setPressed(spawn, sandbox.tool.value === "spawn");
    offer(archetype, feed.info.value?.archetypes ?? [], sandbox.archetype.value);
  });
  return element("div.field", spawn, archetype, number);
}

function doors({ sandbox, scenery, viewpoint }: Model): HTMLElement {
  const list = element("div.doors");
  whenever([scenery.landmarks], () => {
    const all = scenery.landmarks.value?.fixtures.filter(({ isDoor }) => isDoor) ?? [];
    const rows = all.map(({ key, isOpen, position }) => {
      const verb = isOpen ? "Shut" : "Open";
      const name = element("button.plain", { "data-at": JSON.stringify(position) }, key);
      const act = element("button", { "aria-label": `${verb} ${key}` }, verb);
      return element(
        "div.field",
        clickable(name, () => position && viewpoint.approach(position)),
        element(`span.door.${isOpen ? "open" : "shut"}`, isOpen ? "open" : "shut"),
        clickable(act, () => sandbox.setDoor(key, !isOpen)),
      );
    });
    refill(list, ...rows);
  });
  return list;
}

/** Apart from the timeline, since this stops the world for every client. */
export function worldClockPanel({ session, clock }: Model): HTMLElement {
  const control = (request: Parameters<typeof clock.control>[0]) =>
    void clock.control(request).catch(session.complain);
  const pause = button("", () => control(clock.isRunning ? { pause: {} } : { resume: {} }));
  const step = button("Step world", () => control({ step: {} }));
  const speed = dropdown("World speed", (factor) => control({ speed: { factor: Number(factor) } }));
  const panel = section("Server clock", element("div.field", pause, step, speed));
  panel.firstElementChild?.append(element("span.aside", "for all clients"));
  whenever([session.status, clock.mode, clock.speed], () => {
    const isStepped = clock.mode.value === ClockMode.STEPPED;
    const hindrance = inspectHindrance(session);
    const mayStep = isStepped && session.isConnected && session.welcome.value?.role === Role.GAME;
    const fixed = hindrance || (isStepped ? "This server ticks only when it is stepped." : "");
    pause.textContent = clock.isRunning || isStepped ? "Pause" : "Resume";
    hinder(pause, fixed);
    hinder(speed, fixed);
    hinder(step, mayStep ? "" : hindrance || (clock.isRunning ? "Pause the world first." : ""));
    offerSpeeds(speed, clock.speed.value);
    panel.hidden = session.isReplay;
  });
  return panel;
}

export function offerSpeeds(select: HTMLSelectElement, speed: number): void {
  const chosen = String(Number(speed.toPrecision(3)));
  offer(select, ["0.1", "0.25", "0.5", "1", "2", "4", "8"], chosen, (factor) => `${factor}×`);
}
