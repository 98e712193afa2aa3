/** An entity as a mirror shows it, and how a snapshot's fields change it. */
import { EntityKind, Gait, LinkKind } from "./generated/throng/v1/snapshots_pb.js";
import type { EntityNews, InstanceInfo, Segment, Traversal, Vec3 } from "./messages.js";

export interface Pose {
  /** In metres, with Y up. */
  position: Vec3;
  /** In degrees, from -180 to 180: 0 faces +Z and 90 faces +X. */
  yaw: number;
}

/** The schema's `Entity` at the mirror's tick. The mirror changes it in place, its points too. */
export interface Entity extends Pose {
  id: number;
  kind: EntityKind;
  key: string;
  /** These three are names, and empty for none. */
  archetype: string;
  faction: string;
  state: string;
  /** Its y is the schema's `climb`. */
  velocity: Vec3;
  radius: number;
  hp: number;
  maxHp: number;
  target: number;
  lookAt: number;
  gait: Gait;
  /** A sum of `EntityFlag`. */
  flags: number;
  /** Undefined unless it is on an off-mesh link. */
  link: Traversal | undefined;
  /** Only in the encoding of that name. */
  segment: Segment | undefined;
}

/** With every field at 0, which for a name is the first of its list. */
export function enteringEntity(id: number, info: InstanceInfo | undefined): Entity {
  return {
    id,
    kind: EntityKind.UNSPECIFIED,
    key: "",
    archetype: nameAt(info?.archetypes, 0),
    faction: nameAt(info?.factions, 0),
    state: nameAt(info?.states, 0),
    position: { x: 0, y: 0, z: 0 },
    velocity: { x: 0, y: 0, z: 0 },
    yaw: 0,
    radius: 0,
    hp: 0,
    maxHp: 0,
    target: 0,
    lookAt: 0,
    gait: Gait.UNSPECIFIED,
    flags: 0,
    link: undefined,
    segment: undefined,
  };
}

export function overwrite(entity: Entity, news: EntityNews, info: InstanceInfo | undefined): void {
  entity.kind = news.kind ?? entity.kind;
  entity.key = news.key ?? entity.key;
  entity.yaw = news.yaw ?? entity.yaw;
  entity.radius = news.radius ?? entity.radius;
  entity.hp = news.hp ?? entity.hp;
  entity.maxHp = news.maxHp ?? entity.maxHp;
  entity.target = news.target ?? entity.target;
  entity.lookAt = news.lookAt ?? entity.lookAt;
  entity.gait = news.gait ?? entity.gait;
  entity.flags = news.flags ?? entity.flags;
  entity.segment = news.segment ?? entity.segment;
  entity.velocity.x = news.velocity?.x ?? entity.velocity.x;
  entity.velocity.y = news.climb ?? entity.velocity.y;
  entity.velocity.z = news.velocity?.z ?? entity.velocity.z;
  if (news.position) {
    Object.assign(entity.position, news.position);
  }
  if (news.link) {
    entity.link = news.link.kind === LinkKind.UNSPECIFIED ? undefined : news.link;
  }
  if (news.archetype !== undefined) {
    entity.archetype = nameAt(info?.archetypes, news.archetype);
  }
  if (news.faction !== undefined) {
    entity.faction = nameAt(info?.factions, news.faction);
  }
  if (news.state !== undefined) {
    entity.state = nameAt(info?.states, news.state);
  }
}

function nameAt(names: string[] | undefined, index: number): string {
  return names?.[index] ?? "";
}
