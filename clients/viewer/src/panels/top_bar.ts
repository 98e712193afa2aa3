/** The bar along the top: the connection, the instance, the search, the link and the help. */
import { Role } from "@throng/client";
import { whenever } from "../model/cell.js";
import { linkTo } from "../model/link.js";
import type { Model } from "../model/model.js";
import { element } from "./dom.js";
import { icon } from "./icons.js";
import { button, dropdown, iconButton, offer } from "./widgets.js";

export interface TopBarParts {
  search: HTMLElement;
  showHelp: () => void;
  askForToken: () => void;
}

export function topBar(model: Model, { search, showHelp, askForToken }: TopBarParts): HTMLElement {
  const { session, options } = model;
  const status = element("span.status", { role: "status" });
  const role = button("", askForToken);
  role.title = "Your role. Click to enter another token.";
  whenever([session.status], () => {
    const { phase } = session.status.value;
    const server = session.isReplay
      ? "Replay"
      : session.zone
        ? `Zone ${session.zone}`
        : "Live server";
    document.title = session.zone ? `${session.zone} · Throng` : "Throng";
    status.textContent = phase === "connected" ? server : phase[0].toUpperCase() + phase.slice(1);
    status.dataset.phase = phase;
    role.textContent = Role[session.welcome.value?.role ?? Role.UNSPECIFIED].toLowerCase();
    role.hidden = !session.isConnected;
  });

  const picker = dropdown("Instance", (name) => (options.instance.value = name));
  for (const approach of ["pointerenter", "focus"]) {
    picker.addEventListener(approach, () => {
      if (session.isConnected) {
        session.listInstances().catch(session.complain);
      }
    });
  }
  whenever([session.instances, options.instance], () =>
    offer(picker, session.instances.value, options.instance.value, (name) => name || "Main world"),
  );

  const copy = button("Copy link", () => void copyLink(model));
  copy.prepend(icon("link"));
  const brand = element("h1", icon("logo"), "Throng");
  const help = iconButton("help", "Help", showHelp);
  return element(
    "header.top-bar",
    element("div.cluster", brand, status, picker),
    search,
    element("div.cluster.end", role, copy, help),
  );
}

async function copyLink(model: Model): Promise<void> {
  const link = linkTo(model, true);
  try {
    await navigator.clipboard.writeText(link);
    model.session.tell("Copied a link to this view.");
  } catch {
    // Only a secure page may write to the clipboard.
    prompt("A link to this view:", link);
  }
}
