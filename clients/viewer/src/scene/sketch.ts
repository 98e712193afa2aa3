/** Flat, see-through shapes in the world, gathered into one mesh. */
import type { Vec3 } from "@throng/client";
import { BufferGeometry, MathUtils, Mesh, type ShaderMaterial } from "three";
import type { Colour } from "../model/palette.js";
import { Batch } from "./batch.js";

const degreesPerChord = 5;

export class Sketch {
  readonly object: Mesh;
  readonly #batch: Batch;
  #colour: Colour = 0;
  #opacity = 1;

  constructor(material: ShaderMaterial, renderOrder: number) {
    const geometry = new BufferGeometry();
    this.#batch = new Batch(geometry, { position: 3, padding: 1, tint: 4 });
    this.object = Object.assign(new Mesh(geometry, material), {
      renderOrder,
      frustumCulled: false,
    });
  }

  /** Replaces all that it holds by what `draw` adds. */
  redraw(draw: () => void): void {
    this.#batch.clear();
    draw();
    this.#batch.finish();
  }

  ink(colour: Colour, opacity: number): this {
    this.#colour = colour;
    this.#opacity = opacity;
    return this;
  }

  /** Each three make a triangle. */
  vertex(x: number, y: number, z: number): void {
    this.#batch.put(x, y, z, 0);
    this.#batch.putColour(this.#colour, this.#opacity);
  }

  /** Convex, with its corners in order. */
  polygon(...corners: Vec3[]): void {
    for (let third = 2; third < corners.length; third++) {
      for (const { x, y, z } of [corners[0], corners[third - 1], corners[third]]) {
        this.vertex(x, y, z);
      }
    }
  }

  /** A ribbon that lies level across its way. */
  line(points: Vec3[], width: number): void {
    for (let index = 1; index < points.length; index++) {
      const [from, to] = [points[index - 1], points[index]];
      const across = yawBetween(from, to) + 90;
      const side = (end: Vec3, sign: number) => toward(end, across, (sign * width) / 2);
      this.polygon(side(from, -1), side(from, 1), side(to, 1), side(to, -1));
    }
  }

  /** An outline. Dashed, it has every other chord. */
  ring(centre: Vec3, radius: number, width: number, isDashed = false): void {
    const points = arc(centre, radius, 0, 360);
    for (let index = 1; index < points.length; index += isDashed ? 2 : 1) {
      this.line([points[index - 1], points[index]], width);
    }
  }

  /** Filled, and `spread` degrees wide. */
  sector(centre: Vec3, radius: number, yaw: number, spread: number): void {
    this.polygon(centre, ...arc(centre, radius, yaw, spread));
  }
}

export function toward({ x, y, z }: Vec3, yaw: number, metres: number): Vec3 {
  const angle = MathUtils.degToRad(yaw);
  return { x: x + Math.sin(angle) * metres, y, z: z + Math.cos(angle) * metres };
}

export function yawBetween(from: Vec3, to: Vec3): number {
  return MathUtils.radToDeg(Math.atan2(to.x - from.x, to.z - from.z));
}

export function arc(centre: Vec3, radius: number, yaw: number, spread: number): Vec3[] {
  const chords = Math.max(Math.ceil(spread / degreesPerChord), 1);
  return Array.from({ length: chords + 1 }, (_, index) =>
    toward(centre, yaw + spread * (index / chords - 0.5), radius),
  );
}
