/** Small signs that keep their size on the screen and show through walls: instanced squares. */
import type { Vec3 } from "@throng/client";
import { Float32BufferAttribute, InstancedBufferGeometry, Mesh, ShaderMaterial } from "three";
import type { Colour } from "../model/palette.js";
import { Batch } from "./batch.js";
import { uniforms } from "./materials.js";

/** A bar's sign is this plus how full it is, from 0 to 1. */
export const Sign = { disc: 0, diamond: 1, cross: 2, outline: 3, bar: 4 } as const;

const vertexShader = /* glsl */ `
  attribute vec4 spot;
  attribute vec4 look;
  uniform vec2 screen;
  varying vec4 style;
  varying float pixels;
  varying vec2 at;
  void main() {
    style = look;
    pixels = spot.w;
    at = position.xy * pixels;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(spot.xyz, 1.0);
    gl_Position.xy += 2.0 * at / screen * gl_Position.w;
  }`;

const fragmentShader = /* glsl */ `
  varying vec4 style;
  varying float pixels;
  varying vec2 at;
  void main() {
    vec2 off = abs(at);
    float reach = 0.5 * pixels;
    vec3 colour = style.rgb;
    float inside = reach - length(at);
    if (style.a > 3.5) {
      inside = min(reach - off.x, 2.4 - off.y);
      colour = at.x / pixels + 0.5 <= style.a - 4.0 ? colour : vec3(0.16);
    } else if (style.a > 2.5) {
      float line = 1.2 - abs(0.75 * (reach - off.x - off.y) - 1.0);
      gl_FragColor = vec4(colour, clamp(line, 0.0, 0.9));
      return;
    } else if (style.a > 1.5) {
      inside = min(inside, 2.0 - 0.7 * abs(off.x - off.y));
    } else if (style.a > 0.5) {
      inside = 0.75 * (reach - off.x - off.y);
    }
    float rim = pixels > 5.0 ? clamp(inside - 0.6, 0.0, 1.0) : 1.0;
    gl_FragColor = vec4(mix(vec3(0.04, 0.05, 0.07), colour, rim), clamp(inside + 0.3, 0.0, 1.0));
  }`;

export class Markers {
  readonly object: Mesh;
  readonly batch: Batch;

  constructor(renderOrder: number) {
    const geometry = new InstancedBufferGeometry();
    const square = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
    geometry.setAttribute("position", new Float32BufferAttribute(square, 3));
    geometry.setIndex([0, 1, 2, 0, 2, 3]);
    const blending = { transparent: true, depthTest: false, depthWrite: false };
    const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...blending });
    this.batch = new Batch(geometry, { spot: 4, look: 4 });
    this.object = Object.assign(new Mesh(geometry, material), {
      renderOrder,
      frustumCulled: false,
    });
  }

  add({ x, y, z }: Vec3, lift: number, pixels: number, colour: Colour, sign: number): void {
    this.batch.put(x, y + lift, z, pixels);
    this.batch.putColour(colour, sign);
  }
}
