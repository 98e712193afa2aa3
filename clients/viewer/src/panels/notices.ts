/** What is said over the scene: the state of the connection, caveats, hints and passing words. */
import { Cell, whenever } from "../model/cell.js";
import type { Model } from "../model/model.js";
import type { Status } from "../model/session.js";
import { amount, sentence } from "../model/wording.js";
import { element, refill } from "./dom.js";
import { button } from "./widgets.js";
import { zoneList } from "./zones_panel.js";

const toastMs = 5000;

const explanations: Record<Status["phase"], [title: string, advice: string]> = {
  connecting: ["Connecting…", "Waiting for the server that this page came from."],
  connected: ["Enter a token", "It is kept for this tab only, and is never put in a link."],
  "cut off": ["Cut off", "The view is as it was last heard of. Trying again…"],
  "no zone": ["No zone here", "This worker stands by. The page will show any zone that it takes."],
  unauthorised: ["Refused", "This server wants a token. It is kept for this tab only."],
  refused: ["Refused", "The server will not have this connection."],
  failed: ["Stopped", "The viewer cannot go on with this connection."],
};

const hostAdvice =
  "The server cannot be reached. If you came to it by a host name, start it with --allow-host.";

export function connectionCard({ session, zones }: Model, wantsToken: Cell<boolean>): HTMLElement {
  const words = element("div");
  const token = element("input", { type: "password", "aria-label": "Token", autocomplete: "off" });
  const cancel = button("Cancel", () => (wantsToken.value = false));
  const form = element("form.field", token, element("button.primary", "Connect"), cancel);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    session.signIn(token.value.trim());
  });
  const reload = button("Reload", () => location.reload());
  const veil = element("div.veil", element("div.card", { role: "alert" }, words, form, reload));
  whenever([session.status, zones.all, wantsToken], () => {
    const { phase, reason } = session.status.value;
    const [title, advice] = explanations[phase];
    const isUnreachable = phase === "connecting" && reason !== "";
    const loss =
      phase === "no zone" &&
      session.zone &&
      `This worker no longer has the zone "${session.zone}".`;
    const showsZones = (phase === "no zone" || phase === "cut off") && zones.all.value.length > 0;
    refill(
      words,
      element("h2", title),
      element("p", isUnreachable ? hostAdvice : loss || advice),
      showsZones && element("h3", phase === "no zone" ? "The zones are at" : "The zones were at"),
      showsZones && zoneList(zones.all.value),
      phase !== "no zone" && reason && element("code", reason),
    );
    veil.hidden = session.isConnected && !wantsToken.value;
    form.hidden = phase !== "unauthorised" && phase !== "connected";
    cancel.hidden = !session.isConnected;
    reload.hidden = phase !== "refused" && phase !== "failed";
    token.focus();
  });
  return veil;
}

export function banners({ session, feed, sandbox, scenery, options }: Model): HTMLElement {
  const stack = element("div.banners");
  const { tool, player } = sandbox;
  const time = [feed.isPast, feed.tick, feed.head];
  whenever([session.welcome, session.caveat, feed.info, tool, scenery.isLoading, ...time], () => {
    const caveat = session.caveat.value || session.welcome.value?.caveat;
    const agoS = (feed.head.value - feed.tick.value) / session.tickRate;
    const deed = tool.value === "drop" ? "drop the player" : `spawn ${sandbox.archetype.value}`;
    const isBare = scenery.isLoading.value && scenery.ground.triangles.length === 0;
    refill(
      stack,
      caveat && element("div.banner.caveat", { role: "alert" }, sentence(caveat)),
      feed.info.value?.missing &&
        element("div.banner.caveat", `There is no instance "${options.instance.value}" now.`),
      feed.isPast.value && element("div.banner.past", `Viewing the past: ${agoS.toFixed(1)} s ago`),
      tool.value !== "select" && element("div.banner", `Click the ground to ${deed}. Esc cancels.`),
      isBare && element("div.banner", "Loading the level…"),
    );
  });
  const hint = element("div.banner");
  whenever([player.id, feed.mirror], () => {
    const entity = sandbox.hasPlayer ? feed.mirror.value.find(player.id.value) : undefined;
    hint.hidden = !entity;
    refill(hint, `You have ${amount(entity?.hp ?? 0)} hp. Walk with W A S D or a click; H hits.`);
  });
  return element("div.notices", stack, element("div.banners", toast(session.notice), hint));
}

function toast(notice: Model["session"]["notice"]): HTMLElement {
  const box = element("div.banner.toast", { role: "status", hidden: true });
  let timer: ReturnType<typeof setTimeout> | undefined;
  notice.watch(() => {
    box.textContent = sentence(notice.value.text);
    box.classList.toggle("fault", notice.value.isFault);
    box.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(() => (box.hidden = true), toastMs);
  });
  return box;
}
