/** Small signs that keep their size on the screen and show through walls, in one draw call. */
import type { Vec3 } from "@throng/client";
import { BufferGeometry, Points, ShaderMaterial } from "three";
import type { Colour } from "../model/palette.js";
import { Batch } from "./batch.js";
import { uniforms } from "./materials.js";

/** A bar's sign is this plus how full it is, from 0 to 1. */
export const Sign = { disc: 0, diamond: 1, cross: 2, bar: 3 } as const;

const vertexShader = /* glsl */ `
  attribute float size;
  attribute vec4 look;
  uniform float pixelRatio;
  varying vec4 style;
  varying float pixels;
  void main() {
    style = look;
    pixels = size;
    gl_PointSize = size * pixelRatio;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  varying vec4 style;
  varying float pixels;
  void main() {
    vec2 at = (gl_PointCoord - 0.5) * pixels;
    vec2 off = abs(at);
    float reach = 0.5 * pixels;
    vec3 colour = style.rgb;
    float inside = reach - length(at);
    if (style.a > 2.5) {
      inside = min(reach - off.x, 3.0 - off.y);
      colour = gl_PointCoord.x <= style.a - 3.0 ? colour : vec3(0.16);
    } else if (style.a > 1.5) {
      inside = min(inside, 2.0 - 0.7 * abs(off.x - off.y));
    } else if (style.a > 0.5) {
      inside = 0.75 * (reach - off.x - off.y);
    }
    float rim = pixels > 5.0 ? clamp(inside - 0.6, 0.0, 1.0) : 1.0;
    gl_FragColor = vec4(mix(vec3(0.04, 0.05, 0.07), colour, rim), clamp(inside + 0.3, 0.0, 1.0));
  }`;

export class Markers {
  readonly object: Points;
  readonly batch: Batch;

  constructor(renderOrder: number) {
    const geometry = new BufferGeometry();
    const blending = { transparent: true, depthTest: false, depthWrite: false };
    const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...blending });
    this.batch = new Batch(geometry, { position: 3, size: 1, look: 4 });
    this.object = Object.assign(new Points(geometry, material), {
      renderOrder,
      frustumCulled: false,
    });
  }

  add({ x, y, z }: Vec3, lift: number, pixels: number, colour: Colour, sign: number): void {
    this.batch.put(x, y + lift, z, pixels);
    this.batch.putColour(colour, sign);
  }
}
