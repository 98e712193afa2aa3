/** The camera for a viewpoint, and the way between the screen and the world. */
import type { Vec3 } from "@throng/client";
import { MathUtils, Matrix4, OrthographicCamera, PerspectiveCamera } from "three";
import { Raycaster, Vector2, Vector3, type Ray } from "three";
import type { Viewpoint } from "../model/viewpoint.js";

const fovDegrees = 40;
const halfHeightAtOneMetre = Math.tan(MathUtils.degToRad(fovDegrees / 2));
/** How far above and below its point a top-down view reaches. */
const topDownReachM = 2000;

/** In CSS pixels from the top left. `scale` is pixels to a metre there, and 0 behind the eye. */
export interface Spot {
  x: number;
  y: number;
  scale: number;
}

export class Lens {
  width = 1;
  height = 1;
  /** At the point that it looks at. */
  metresPerPixel = 1;
  readonly #perspective = new PerspectiveCamera(fovDegrees);
  readonly #topDown = new OrthographicCamera();
  readonly #toClip = new Matrix4();
  camera: PerspectiveCamera | OrthographicCamera = this.#perspective;

  aim(viewpoint: Viewpoint): void {
    const { x, y, z, distance, yaw, pitch } = viewpoint.pose.value;
    const halfHeight = distance * halfHeightAtOneMetre;
    const aspect = this.width / this.height;
    this.metresPerPixel = (2 * halfHeight) / this.height;
    if (viewpoint.isTopDown.value) {
      const [right, top] = [halfHeight * aspect, halfHeight];
      const box = { left: -right, right, top, bottom: -top, near: 0, far: 2 * topDownReachM };
      this.camera = Object.assign(this.#topDown, box);
      this.camera.up.set(0, 0, -1);
      this.camera.position.set(x, y + topDownReachM, z);
    } else {
      const range = { aspect, near: distance / 30, far: 10 * distance + 3000 };
      const [down, round] = [MathUtils.degToRad(90 - pitch), MathUtils.degToRad(yaw)];
      this.camera = Object.assign(this.#perspective, range);
      this.camera.position.setFromSphericalCoords(distance, down, round).add({ x, y, z });
    }
    this.camera.lookAt(x, y, z);
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    this.#toClip.multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse);
  }

  /** Fills `spot`, so that a pass over a crowd allocates nothing. */
  project({ x, y, z }: Vec3, lift = 0, spot: Spot = { x: 0, y: 0, scale: 0 }): Spot {
    const m = this.#toClip.elements;
    const w = m[3] * x + m[7] * (y + lift) + m[11] * z + m[15];
    spot.x = (0.5 + (m[0] * x + m[4] * (y + lift) + m[8] * z + m[12]) / (2 * w)) * this.width;
    spot.y = (0.5 - (m[1] * x + m[5] * (y + lift) + m[9] * z + m[13]) / (2 * w)) * this.height;
    spot.scale = w > 0 ? (this.camera.projectionMatrix.elements[5] * this.height) / (2 * w) : 0;
    return spot;
  }

  sees({ x, y, scale }: Spot, margin = 0): boolean {
    const isAcross = x > -margin && x < this.width + margin;
    return scale > 0 && isAcross && y > -margin && y < this.height + margin;
  }

  rayAt(x: number, y: number): Ray {
    const caster = new Raycaster();
    const clip = new Vector2((2 * x) / this.width - 1, 1 - (2 * y) / this.height);
    caster.setFromCamera(clip, this.camera);
    return caster.ray;
  }

  /** The first of the triangles under a pixel, leaving out what is above `cut`. */
  groundAt(x: number, y: number, triangles: Float32Array, cut: number): Vec3 | undefined {
    const ray = this.rayAt(x, y);
    const [a, b, c, hit] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
    let nearest: Vec3 | undefined;
    let least = Infinity;
    for (let at = 0; at < triangles.length; at += 9) {
      a.fromArray(triangles, at);
      b.fromArray(triangles, at + 3);
      c.fromArray(triangles, at + 6);
      const isHit = ray.intersectTriangle(a, b, c, false, hit) !== null && hit.y <= cut;
      if (isHit && hit.distanceTo(ray.origin) < least) {
        least = hit.distanceTo(ray.origin);
        nearest = { x: hit.x, y: hit.y, z: hit.z };
      }
    }
    return nearest;
  }
}
