/** Draws what the selected entity sees, chases and is tied to, and the dropped player's way. */
import type { Portrait, Pose, Vec3 } from "@throng/client";
import { Group } from "three";
import type { Model } from "../model/model.js";
import { drawnRadius } from "./crowd.js";
import type { Lens } from "./lens.js";
import { overlayMaterial } from "./materials.js";
import { Order } from "./order.js";
import { arc, Sketch, toward, yawBetween } from "./sketch.js";

/** The inspector's key uses these too. */
export const selectionColours = {
  sight: 0xffe9a0,
  path: 0x5fe0c0,
  target: 0xff6161,
  threat: 0xff9f4a,
  leash: 0xb9a0ff,
};

export class Selection {
  readonly #sketch = new Sketch(overlayMaterial("above all"), Order.selection);
  readonly #ranges = new Sketch(overlayMaterial("above all"), Order.ranges);
  readonly object = new Group().add(this.#sketch.object, this.#ranges.object);
  readonly #model: Model;
  readonly #lens: Lens;

  constructor(model: Model, lens: Lens) {
    this.#model = model;
    this.#lens = lens;
  }

  draw(moment: number): void {
    const { feed, selected, subject, sandbox } = this.#model;
    const [sketch, mirror, pixel] = [this.#sketch, feed.mirror.value, this.#lens.metresPerPixel];
    const placeOf = (id = 0) => mirror.poseAt(id, moment)?.position;
    const circle = (id: number, colour: number) => {
      const [entity, place] = [mirror.find(id), placeOf(id)];
      if (entity && place) {
        const radius = Math.max(2.2 * drawnRadius(entity), 9 * pixel);
        sketch.ink(colour, 0.95).ring(place, radius, 2.2 * pixel);
      }
    };
    const pose = mirror.poseAt(selected.value, moment);
    const portrait = subject.inspection.value?.answer?.portrait;
    this.#ranges.redraw(() => pose && portrait && this.#drawRanges(pose, portrait));
    sketch.redraw(() => {
      const player = placeOf(sandbox.player.id.value);
      if (player) {
        circle(sandbox.player.id.value, 0x4fd8e8);
        this.#drawPath([player, ...(feed.isPast.value ? [] : sandbox.player.route.value)]);
      }
      if (!pose) {
        return;
      }
      if (portrait) {
        this.#drawPath([pose.position, ...(portrait.walk?.path.slice(1) ?? [])]);
        for (const { who } of portrait.threat) {
          const place = placeOf(who?.id);
          if (place) {
            sketch.ink(selectionColours.threat, 0.55).line([pose.position, place], 1.5 * pixel);
          }
        }
      }
      const target = mirror.find(selected.value)?.target ?? 0;
      const quarry = placeOf(target);
      if (quarry) {
        sketch.ink(selectionColours.target, 0.9).line([pose.position, quarry], 2.5 * pixel);
        circle(target, selectionColours.target);
      }
      circle(selected.value, 0xffffff);
    });
  }

  #drawRanges({ position, yaw }: Pose, { senses, leash }: Portrait): void {
    const [sketch, pixel] = [this.#ranges, this.#lens.metresPerPixel];
    if (senses && senses.sight > 0) {
      const rim = arc(position, senses.sight, yaw, senses.fov);
      sketch
        .ink(selectionColours.sight, senses.fov < 360 ? 0.08 : 0.04)
        .sector(position, senses.sight, yaw, senses.fov);
      const outline = senses.fov < 360 ? [position, ...rim, position] : rim;
      sketch.ink(selectionColours.sight, 0.5).line(outline, 1.4 * pixel);
    }
    if (senses && senses.hearing > 0) {
      sketch.ink(selectionColours.sight, 0.35).ring(position, senses.hearing, 1.4 * pixel, true);
    }
    if (leash?.tiedAt) {
      sketch.ink(selectionColours.leash, 0.6).ring(leash.tiedAt, leash.length, 1.6 * pixel, true);
      sketch.ring(leash.tiedAt, 4 * pixel, 1.6 * pixel);
    }
  }

  #drawPath(points: Vec3[]): void {
    const pixel = this.#lens.metresPerPixel;
    if (points.length > 1) {
      const [before, end] = points.slice(-2);
      const barb = (turn: number) => toward(end, yawBetween(end, before) + turn, 12 * pixel);
      this.#sketch.ink(selectionColours.path, 0.9).line(points, 2.5 * pixel);
      this.#sketch.polygon(end, barb(25), barb(-25));
    }
  }
}
