/** Draws every entity, as a figure if it is near and a marker if not, and finds the one clicked. */
import { EntityKind } from "@throng/client";
import type { Entity } from "@throng/client";
import { Group } from "three";
import type { Model } from "../model/model.js";
import { groupColours } from "../model/palette.js";
import { Figures, heightInRadii } from "./figures.js";
import type { Lens, Spot } from "./lens.js";
import { Markers, Sign } from "./markers.js";
import { overlayMaterial } from "./materials.js";
import { Order } from "./order.js";
import { Sketch } from "./sketch.js";

/** The radius in pixels from which a figure says more than a dot. */
const leastFigurePixels = 2.4;
/** Under this many pixels to a metre, gliding between snapshots cannot be seen. */
const leastGlideScale = 3;
const leastBarScale = 9;
const pickSlackPixels = 9;
const streakSeconds = 0.08;
const colours = { projectile: 0xfff3c4, corpse: 0x77808c, health: 0x6fdc8c, dying: 0xff6161 };

/** An actor may have no radius, and a small animal must still be seen. */
export function drawnRadius({ radius }: Entity): number {
  return radius > 0 ? Math.max(radius, 0.22) : 0.45;
}

export class Crowd {
  readonly object = new Group();
  readonly #figures = new Figures(Order.figures);
  readonly #markers = new Markers(Order.dots);
  readonly #bars = new Markers(Order.bars);
  readonly #streaks = new Sketch(overlayMaterial("above all"), Order.bars);
  readonly #model: Model;
  readonly #lens: Lens;

  constructor(model: Model, lens: Lens) {
    this.#model = model;
    this.#lens = lens;
    this.object.add(
      this.#figures.object,
      this.#markers.object,
      this.#bars.object,
      this.#streaks.object,
    );
  }

  draw(moment: number): void {
    const { feed, options } = this.#model;
    const grouping = options.colourBy.value;
    const colourOf = groupColours(feed.info.value, grouping);
    const batches = [this.#figures.batch, this.#markers.batch, this.#bars.batch];
    batches.forEach((batch) => batch.clear());
    this.#streaks.redraw(() =>
      this.#eachInView((entity, { scale }) => {
        const glides = scale > leastGlideScale && moment !== feed.tick.value;
        const pose = (glides ? feed.mirror.value.poseAt(entity.id, moment) : undefined) ?? entity;
        const { position } = pose;
        const radius = drawnRadius(entity);
        if (entity.kind === EntityKind.PROJECTILE) {
          const back = (axis: "x" | "y" | "z") =>
            position[axis] - entity.velocity[axis] * streakSeconds;
          const tail = { x: back("x"), y: back("y"), z: back("z") };
          this.#streaks.ink(colours.projectile, 0.6).line([tail, position], 2 / scale);
          this.#markers.add(
            position,
            0,
            Math.max(5, 2 * radius * scale),
            colours.projectile,
            Sign.disc,
          );
        } else if (entity.kind === EntityKind.CORPSE) {
          this.#markers.add(position, 0, Math.min(4 + scale / 2, 14), colours.corpse, Sign.cross);
        } else if (radius * scale >= leastFigurePixels) {
          this.#figures.add(pose, radius, colourOf(entity[grouping]));
          const health = entity.hp / entity.maxHp;
          if (health < 1 && scale > leastBarScale) {
            const colour = health < 0.3 ? colours.dying : colours.health;
            const width = Math.min(4 + 2.2 * radius * scale, 36);
            const lift = radius * heightInRadii + 4 / scale;
            this.#bars.add(position, lift, width, colour, Sign.bar + Math.max(health, 0));
          }
        } else if (entity.kind === EntityKind.NPC) {
          const pixels = (entity[grouping] ? 3.2 : 2.2) + 1.7 * radius * scale;
          this.#markers.add(position, radius, pixels, colourOf(entity[grouping]), Sign.disc);
        } else {
          this.#markers.add(position, radius, 11, colourOf(entity[grouping]), Sign.diamond);
        }
      }),
    );
    batches.forEach((batch) => batch.finish());
  }

  /** The one whose body, from feet to head, is nearest to a pixel. */
  pick(x: number, y: number): Entity | undefined {
    let nearest: Entity | undefined;
    let least = Infinity;
    const head = { x: 0, y: 0, scale: 0 };
    this.#eachInView((entity, feet) => {
      const radius = drawnRadius(entity);
      this.#lens.project(entity.position, radius * heightInRadii, head);
      const [alongX, alongY] = [head.x - feet.x, head.y - feet.y];
      const dot = (x - feet.x) * alongX + (y - feet.y) * alongY;
      const share = Math.min(Math.max(dot / (alongX ** 2 + alongY ** 2 || 1), 0), 1);
      const gap = Math.hypot(x - feet.x - share * alongX, y - feet.y - share * alongY);
      if (gap < least && gap < radius * feet.scale + pickSlackPixels) {
        [nearest, least] = [entity, gap];
      }
    });
    return nearest;
  }

  #eachInView(visit: (entity: Entity, spot: Spot) => void): void {
    const { feed, options } = this.#model;
    const [grouping, hidden] = [options.colourBy.value, options.hiddenGroups.value];
    const cut = options.cut.value;
    const spot = { x: 0, y: 0, scale: 0 };
    for (const entity of feed.mirror.value.entities.values()) {
      this.#lens.project(entity.position, 0, spot);
      const isShown = entity.position.y <= cut && !hidden.has(entity[grouping]);
      if (isShown && this.#lens.sees(spot, heightInRadii * drawnRadius(entity) * spot.scale)) {
        visit(entity, spot);
      }
    }
  }
}
