/** Draws doors, obstacles, off-mesh links and tactical points. */
import type { Fixture, OffMeshLink, Vec3 } from "@throng/client";
import { Group } from "three";
import { whenever } from "../model/cell.js";
import type { Model } from "../model/model.js";
import { seriesColour } from "../model/palette.js";
import { Markers, Sign } from "./markers.js";
import { overlayMaterial } from "./materials.js";
import { Order } from "./order.js";
import { arc, Sketch, toward } from "./sketch.js";

const colours = { open: 0x6fdc8c, shut: 0xff9f4a, obstacle: 0xb9a58a, link: 0xc78bff };

export function drawLandmarks({ scenery, options }: Model, redraw: () => void): Group {
  const sketch = new Sketch(overlayMaterial(0.2), Order.fixtures);
  const markers = new Markers(Order.points);
  whenever([scenery.landmarks, options.showsFixtures, options.showsPoints, options.cut], () => {
    const { fixtures = [], links = [], points = [] } = scenery.landmarks.value ?? {};
    sketch.redraw(() => {
      fixtures.forEach((fixture) => drawFixture(sketch, fixture));
      links.forEach((link) => drawLink(sketch, link));
    });
    const tags = tagsOf(points);
    markers.batch.clear();
    for (const { position, tags: own, isPlaced } of points) {
      if (position && position.y <= options.cut.value) {
        const colour = seriesColour(Math.max(tags.indexOf(own.at(0) ?? ""), 0));
        markers.add(position, 0.1, isPlaced ? 16 : 10, colour, Sign.outline);
      }
    }
    markers.batch.finish();
    sketch.object.visible = options.showsFixtures.value;
    markers.object.visible = options.showsPoints.value;
    redraw();
  });
  return new Group().add(sketch.object, markers.object);
}

/** The tags that points are coloured by, in the order of the palette. */
export function tagsOf(points: { tags: string[] }[]): string[] {
  return [...new Set(points.map(({ tags }) => tags.at(0) ?? ""))].sort();
}

function drawFixture(sketch: Sketch, fixture: Fixture): void {
  const { position, size, yaw, isDoor, isOpen } = fixture;
  if (!position || !size) {
    return;
  }
  const corner = (across: number, along: number) =>
    toward(toward(position, yaw + 90, (across * size.x) / 2), yaw, (along * size.z) / 2);
  const base = fixture.isCylinder
    ? arc(position, size.x / 2, 0, 360)
    : [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1), corner(-1, -1)];
  const top = base.map((point) => ({ ...point, y: point.y + size.y }));
  const colour = isDoor ? (isOpen ? colours.open : colours.shut) : colours.obstacle;
  sketch.ink(colour, isDoor && isOpen ? 0.1 : 0.5);
  for (let side = 1; side < base.length; side++) {
    sketch.polygon(base[side - 1], base[side], top[side], top[side - 1]);
  }
  sketch.polygon(...top);
  sketch.ink(colour, 0.95).line(top, 0.14);
  sketch.line(base, 0.14);
}

function drawLink(sketch: Sketch, { from, to }: OffMeshLink): void {
  if (from && to) {
    const rise = 0.25 * Math.hypot(to.x - from.x, to.z - from.z);
    const at = (share: number): Vec3 => ({
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share + 4 * rise * share * (1 - share),
      z: from.z + (to.z - from.z) * share,
    });
    const curve = Array.from({ length: 13 }, (_, index) => at(index / 12));
    sketch.ink(colours.link, 0.9).line(curve, 0.2);
    [from, to].forEach((end) => sketch.ring(end, 0.4, 0.12));
  }
}
