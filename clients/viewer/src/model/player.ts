/** The actor that the user drops into a live world, and walks over its navmesh. */
import { EntityKind } from "@throng/client";
import type { Entity, Vec3 } from "@throng/client";
import { Cell, whenever } from "./cell.js";
import { Errand } from "./errand.js";
import type { Surroundings } from "./playhead.js";

const speedMps = 6;
const health = 1000;
const blow = 25;
const reachM = 6;
/** How far ahead a key aims. A longer path than twice that would be a way round a wall. */
const lookAheadM = 2;
const longestStrideS = 0.3;

export class Player {
  /** 0 while there is none. */
  readonly id = new Cell(0);
  /** The corners that are left of its way. */
  readonly route = new Cell<Vec3[]>([]);
  /** Every world has `players`, which is whom its NPCs are written to fight. */
  readonly faction = new Cell("players");
  /** The way that the keys point, over the ground. */
  stick = { x: 0, z: 0 };
  readonly #around: Surroundings;
  #instance = "";
  #position: Vec3 = { x: 0, y: 0, z: 0 };
  #droppedAt = 0;
  #strodeAt = 0;
  #isWalking = false;

  constructor(around: Surroundings) {
    const { session, options, feed } = around;
    this.#around = around;
    const walking = new Errand(
      () => this.#stride(),
      (error) => {
        this.route.value = [];
        session.complain(error);
      },
    );
    // It walks by the world's ticks, so it stands while the world does.
    whenever([feed.head], walking.wish);
    session.client.on("connect", ({ tick }) => (this.#droppedAt = Math.min(this.#droppedAt, tick)));
    whenever([options.instance], () => void this.remove().catch(session.complain));
  }

  async drop(near: Vec3): Promise<void> {
    const { session, options } = this.#around;
    const instance = options.instance.value;
    const position = (await session.ask({ instance, nearest: { point: near } })).nearest?.point;
    if (!position) {
      throw new Error("There is no walkable ground near that point.");
    }
    const setActor = { key: session.name, faction: this.faction.value, position, hp: health };
    const { id, tick } = await session.command({ instance, setActor });
    this.#instance = instance;
    this.#position = position;
    this.#droppedAt = this.#strodeAt = tick;
    this.route.value = [];
    this.id.value = id;
  }

  async remove(): Promise<void> {
    const despawn = this.#reference;
    this.#forget();
    if (despawn.id !== 0) {
      await this.#around.session.command({ instance: this.#instance, despawn });
    }
  }

  async walkTo(goal: Vec3): Promise<void> {
    const { points } = await this.#pathTo(goal);
    if (points.length < 2) {
      throw new Error("The player has no way there.");
    }
    this.route.value = points.slice(1);
  }

  /** Strikes the selected NPC from any distance, or else the nearest within reach. */
  async hit(selected: number): Promise<void> {
    const { session, feed } = this.#around;
    const gap = (entity: Entity) => distance(entity.position, this.#position);
    const npcs = [...feed.mirror.value.entities.values()].filter(
      ({ kind }) => kind === EntityKind.NPC || kind === EntityKind.SIMULATED_PLAYER,
    );
    const near = npcs.filter((npc) => gap(npc) < reachM).sort((a, b) => gap(a) - gap(b));
    const victim = npcs.find(({ id }) => id === selected) ?? near.at(0);
    if (!victim) {
      throw new Error(`Select an NPC to hit, or walk within ${reachM} m of one.`);
    }
    const damage = { source: this.#reference, target: { id: victim.id }, amount: blow };
    await session.command({ instance: this.#instance, damage });
  }

  /** With its key, since a server that has started afresh may have given the id to another. */
  get #reference(): { id: number; key: string } {
    return { id: this.id.value, key: this.#around.session.name };
  }

  #forget(): void {
    this.id.value = 0;
    this.route.value = [];
  }

  async #pathTo(to: Vec3): Promise<{ points: Vec3[]; length: number }> {
    const query = { from: this.#position, to, partial: true };
    const { path } = await this.#around.session.ask({ instance: this.#instance, path: query });
    return path ?? { points: [], length: 0 };
  }

  async #stride(): Promise<void> {
    const { session, feed } = this.#around;
    const { id, key } = this.#reference;
    const [instance, tick] = [this.#instance, feed.head.value];
    if (id === 0 || !session.isConnected || tick <= this.#droppedAt) {
      return;
    }
    if (session.client.mirror(instance).find(id)?.key !== key) {
      this.#forget();
      const fate = session.zone ? "died, was removed, or left this zone" : "died, or was removed";
      session.tell(`The player has ${fate}.`);
      return;
    }
    const seconds = Math.min(Math.max(tick - this.#strodeAt, 0) / session.tickRate, longestStrideS);
    this.#strodeAt = tick;
    const from = this.#position;
    const way = feed.isPast.value ? [] : await this.#way();
    if (way.length === 0) {
      if (this.#isWalking) {
        this.#isWalking = false;
        await session.command({ instance, setActor: { id, key, velocity: {} } });
      }
      return;
    }
    const point = advance(from, way, speedMps * seconds);
    this.route.touch();
    // A path's corners say nothing of the hills between them.
    const ground = (await session.ask({ instance, nearest: { point } })).nearest?.point;
    const position = (this.#position = ground ?? point);
    const heading = Math.atan2(position.x - from.x, position.z - from.z);
    const velocity = { x: speedMps * Math.sin(heading), z: speedMps * Math.cos(heading) };
    if (id === this.id.value && distance(from, position) > 0) {
      this.#isWalking = true;
      const yaw = (heading * 180) / Math.PI;
      await session.command({ instance, setActor: { id, key, position, yaw, velocity } });
    }
  }

  /** The keys' way while one is down, or else the route. */
  async #way(): Promise<Vec3[]> {
    const push = Math.hypot(this.stick.x, this.stick.z) / lookAheadM;
    if (push === 0) {
      return this.route.value;
    }
    this.route.value = [];
    const { x, y, z } = this.#position;
    const path = await this.#pathTo({ x: x + this.stick.x / push, y, z: z + this.stick.z / push });
    return path.length > 0.05 && path.length < 2 * lookAheadM ? path.points.slice(1) : [];
  }
}

function distance(from: Vec3, to: Vec3): number {
  return Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z);
}

/** Gives the point so many metres on, and takes the corners that it passes off the way. */
function advance(start: Vec3, way: Vec3[], metres: number): Vec3 {
  let [at, left] = [start, metres];
  while (way.length > 0 && distance(at, way[0]) <= left) {
    left -= distance(at, way[0]);
    at = way[0];
    way.shift();
  }
  if (way.length === 0) {
    return at;
  }
  const share = left / distance(at, way[0]);
  const mix = (axis: keyof Vec3) => at[axis] + (way[0][axis] - at[axis]) * share;
  return { x: mix("x"), y: mix("y"), z: mix("z") };
}
