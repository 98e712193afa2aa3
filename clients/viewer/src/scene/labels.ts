/** Names over the scene: of the selected entity, the player, what is pointed at, and doors. */
import type { Vec3 } from "@throng/client";
import type { Model } from "../model/model.js";
import { nameOf } from "../model/wording.js";
import { element, refill, styled } from "../panels/dom.js";
import { drawnRadius } from "./crowd.js";
import { heightInRadii } from "./figures.js";
import type { Lens } from "./lens.js";

/** Pixels to a metre from which doors and placed points are named. */
const leastNamingScale = 4;
const mostLabels = 40;

export class Labels {
  readonly element = element("div.labels");
  /** The entity under the pointer, or 0. */
  hovered = 0;
  readonly #model: Model;
  readonly #lens: Lens;

  constructor(model: Model, lens: Lens) {
    this.#model = model;
    this.#lens = lens;
  }

  draw(moment: number): void {
    const { feed, selected, sandbox, scenery, options } = this.#model;
    const labels: HTMLElement[] = [];
    const add = (kind: string, place: Vec3, lift: number, name: string, detail: string) => {
      const spot = this.#lens.project(place, lift);
      const isLegible = kind !== "landmark" || spot.scale > leastNamingScale;
      const isShown = isLegible && place.y <= options.cut.value && this.#lens.sees(spot);
      if (isShown && labels.length < mostLabels) {
        const label = element(`div.label.${kind}`, name, detail && element("span", detail));
        labels.push(
          styled(label, { left: `${Math.round(spot.x)}px`, top: `${Math.round(spot.y)}px` }),
        );
      }
    };
    const player = sandbox.player.id.value;
    for (const id of new Set([selected.value, player, this.hovered])) {
      const entity = feed.mirror.value.find(id);
      const place = feed.mirror.value.poseAt(id, moment)?.position;
      if (entity && place) {
        const lift = drawnRadius(entity) * heightInRadii;
        const kind = id === selected.value ? "selected" : "entity";
        add(kind, place, lift, id === player ? "You" : nameOf(entity), entity.state);
      }
    }
    const { fixtures = [], points = [] } = scenery.landmarks.value ?? {};
    for (const { position, size, key, isDoor, isOpen } of options.showsFixtures.value
      ? fixtures
      : []) {
      if (position && isDoor) {
        add("landmark", position, size?.y ?? 0, key, isOpen ? "open" : "shut");
      }
    }
    for (const { position, tags, isPlaced } of options.showsPoints.value ? points : []) {
      if (position && isPlaced) {
        add("landmark", position, 0, tags.join(", "), "");
      }
    }
    refill(this.element, ...labels);
  }
}
