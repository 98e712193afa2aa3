/** A cluster's zones, as links to the viewers of their workers. */
import type { Zone } from "@throng/client";
import { whenever } from "../model/cell.js";
import type { Model } from "../model/model.js";
import { viewerOf } from "../model/zones.js";
import { element, refill } from "./dom.js";
import { section } from "./widgets.js";

/** `shown` is the zone that this page shows, which needs no link. */
export function zoneList(zones: Zone[], shown?: string): HTMLElement {
  const rows = zones.map((zone) => {
    const href = zone.name === shown ? undefined : viewerOf(zone);
    const place = zone.name === shown ? "shown here" : (zone.worker?.http ?? "no worker");
    const name = href ? element("a", { href }, zone.name) : element("b", zone.name);
    return element("li.line", name, element("span.place", { title: place }, place));
  });
  return element("ul.zones", ...rows);
}

export function zonesPanel({ session, zones }: Model): HTMLElement {
  const list = element("div");
  const panel = section("Zones", list);
  whenever([zones.all, session.status], () => {
    // With no connection, the card over the scene has them.
    panel.hidden = !session.isConnected || zones.all.value.length === 0;
    refill(list, zoneList(zones.all.value, session.zone));
  });
  return panel;
}
