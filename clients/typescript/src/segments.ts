/** Where an entity is on a segment, and how fast it goes there. */
import type { Entity } from "./entity.js";
import type { Segment, Vec3 } from "./messages.js";
import { mix } from "./trail.js";

const origin: Vec3 = { x: 0, y: 0, z: 0 };

export function placeOn(segment: Segment, tick: number): Vec3 {
  const { from = origin, to = origin, startTick, endTick } = segment;
  if (tick >= endTick) {
    return { ...to };
  }
  const share = tick <= startTick ? 0 : (tick - startTick) / (endTick - startTick);
  return { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share), z: mix(from.z, to.z, share) };
}

export function follow(entity: Entity, segment: Segment, tick: number, tickRate: number): void {
  const { from = origin, to = origin, startTick, endTick } = segment;
  const isMoving = tick < endTick && startTick < endTick;
  Object.assign(entity.position, placeOn(segment, tick));
  entity.velocity.x = isMoving ? ((to.x - from.x) * tickRate) / (endTick - startTick) : 0;
  entity.velocity.z = isMoving ? ((to.z - from.z) * tickRate) / (endTick - startTick) : 0;
}
