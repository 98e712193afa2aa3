/** The bodies of entities that are near enough to have a shape: instances of one pawn. */
import type { Pose } from "@throng/client";
import { CylinderGeometry, InstancedBufferGeometry, MathUtils, Mesh } from "three";
import { ShaderMaterial, SphereGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Colour } from "../model/palette.js";
import { Batch } from "./batch.js";
import { sunlight, uniforms } from "./materials.js";

/** A pawn is this many of its radii tall. */
export const heightInRadii = 4.2;

const vertexShader = /* glsl */ `
  attribute vec4 stance;
  attribute vec4 look;
  varying vec3 colour;
  ${sunlight}
  void main() {
    float s = sin(stance.w);
    float c = cos(stance.w);
    mat3 turn = mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
    colour = look.rgb * (0.12 + 0.85 * sunlight(turn * normal));
    vec3 place = stance.xyz + turn * position * look.a;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(place, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  varying vec3 colour;
  void main() {
    gl_FragColor = vec4(colour, 1.0);
  }`;

export class Figures {
  readonly object: Mesh;
  readonly batch: Batch;

  constructor(renderOrder: number) {
    const geometry = pawn();
    // It is opaque, but must take its turn after the heat, which is not.
    const material = new ShaderMaterial({
      uniforms,
      vertexShader,
      fragmentShader,
      transparent: true,
    });
    this.batch = new Batch(geometry, { stance: 4, look: 4 });
    this.object = Object.assign(new Mesh(geometry, material), {
      renderOrder,
      frustumCulled: false,
    });
  }

  add({ position, yaw }: Pose, radius: number, colour: Colour): void {
    this.batch.put(position.x, position.y, position.z, MathUtils.degToRad(yaw));
    this.batch.putColour(colour, radius);
  }
}

/** Of radius 1. The arrowhead at its feet points along +Z. */
function pawn(): InstancedBufferGeometry {
  const shape = mergeGeometries([
    new CylinderGeometry(0.42, 0.9, 2.8, 8, 1, true).translate(0, 1.5, 0),
    new SphereGeometry(0.72, 8, 5).translate(0, heightInRadii - 0.72, 0),
    new CylinderGeometry(1.1, 1.1, 0.25, 3).scale(1, 1, 1.5).translate(0, 0.35, 0.8),
  ]);
  const geometry = new InstancedBufferGeometry();
  geometry.setIndex(shape.getIndex());
  geometry.setAttribute("position", shape.getAttribute("position"));
  geometry.setAttribute("normal", shape.getAttribute("normal"));
  return geometry;
}
