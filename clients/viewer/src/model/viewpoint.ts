/** Where the camera stands, as the few numbers that a link holds. */
import type { Bounds, Vec3 } from "@throng/client";
import { Cell } from "./cell.js";

/** It looks at the point from `distance` metres. At a yaw of 0 it looks along -Z. */
export interface CameraPose extends Vec3 {
  distance: number;
  /** These two are in degrees, and the pitch is down from the horizon. */
  yaw: number;
  pitch: number;
}

const nearestM = 3;
const farthestM = 20_000;
const closeUpM = 60;

export class Viewpoint {
  readonly pose = new Cell<CameraPose>({ x: 0, y: 0, z: 0, distance: 100, yaw: 0, pitch: 50 });
  readonly isTopDown = new Cell(false);
  /** The entity that it keeps in the middle, or 0. */
  readonly followed = new Cell(0);
  /** The instance that it was last placed for. */
  placedFor: string | undefined;

  move(change: Partial<CameraPose>): void {
    const pose = { ...this.pose.value, ...change };
    pose.distance = Math.min(Math.max(pose.distance, nearestM), farthestM);
    pose.pitch = Math.min(Math.max(pose.pitch, 5), 89);
    pose.yaw %= 360;
    this.pose.value = pose;
  }

  /** Turns a step to the screen's right and top into one over the ground. */
  overGround(right: number, up: number): { x: number; z: number } {
    const yaw = this.isTopDown.value ? 0 : (this.pose.value.yaw * Math.PI) / 180;
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    return { x: right * cos - up * sin, z: -right * sin - up * cos };
  }

  pan(rightM: number, upM: number): void {
    const { x, z } = this.overGround(rightM, upM);
    this.followed.value = 0;
    this.move({ x: this.pose.value.x + x, z: this.pose.value.z + z });
  }

  approach({ x, y, z }: Vec3): void {
    this.move({ x, y, z, distance: Math.min(this.pose.value.distance, closeUpM) });
  }

  frame({ low, high }: Partial<Bounds> = {}): void {
    if (low && high) {
      const distance = 1.55 * Math.max(high.x - low.x, high.z - low.z);
      const [x, z] = [(low.x + high.x) / 2, (low.z + high.z) / 2];
      this.followed.value = 0;
      this.move({ x, y: low.y, z, distance, yaw: 0, pitch: 55 });
    }
  }
}
