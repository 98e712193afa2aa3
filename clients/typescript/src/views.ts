/** Keeps each instance's subscription, to say it again on a new connection, and its mirror. */
import { frameOf, type Snapshot, type Subscription, type Write } from "./messages.js";
import { Mirror } from "./mirror.js";

interface View {
  mirror: Mirror;
  /** Undefined while it asks for nothing. */
  frame?: Uint8Array;
  /** Snapshots that were on their way when the mirror was emptied do not follow from it. */
  takes: "none" | "full" | "any";
}

export class Views {
  readonly #views = new Map<string, View>();
  #write: Write | undefined;

  mirror(instance: string): Mirror {
    return this.#view(instance).mirror;
  }

  subscribe(subscription: Subscription): void {
    const frame = frameOf({ subscribe: subscription });
    const { instance = "", everything, areas = [], around = [], stats, layers = [] } = subscription;
    const wantsEntities = everything || areas.length > 0 || around.length > 0;
    const view = this.#view(instance);
    view.frame = wantsEntities || stats || layers.length > 0 ? frame : undefined;
    if (!wantsEntities) {
      view.takes = "none";
      view.mirror.clear();
    } else if (view.takes === "none") {
      view.takes = "full";
    }
    this.#write?.(frame);
  }

  welcome(write: Write): void {
    this.#write = write;
    for (const { frame } of this.#views.values()) {
      if (frame) {
        write(frame);
      }
    }
  }

  disconnect(): void {
    this.#write = undefined;
  }

  /** Gives the mirror that took it, if any did. */
  takeSnapshot(snapshot: Snapshot): Mirror | undefined {
    const view = this.#view(snapshot.instance);
    if (view.takes === "none" || (view.takes === "full" && !snapshot.full)) {
      return undefined;
    }
    view.takes = "any";
    view.mirror.apply(snapshot);
    return view.mirror;
  }

  #view(instance: string): View {
    const view = this.#views.get(instance) ?? { mirror: new Mirror(), takes: "none" };
    this.#views.set(instance, view);
    return view;
  }
}
