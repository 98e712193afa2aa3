/** A client's copy of the entities that it sees in one instance, from snapshots in any encoding. */
import { enteringEntity, overwrite, type Entity, type Pose } from "./entity.js";
import { ThrongError } from "./error.js";
import type { EntityNews, InstanceInfo, Packed, Segment, Snapshot } from "./messages.js";
import { readCodes, Steps } from "./packed.js";
import { follow, placeOn } from "./segments.js";
import { Trail } from "./trail.js";

/** What the mirror keeps of an entity for itself. */
interface Track {
  entity: Entity;
  steps: Steps;
  trail: Trail;
  /** A viewer draws the past, which may lie before the present segment. */
  formerSegment: Segment | undefined;
}

export class Mirror {
  readonly #entities = new Map<number, Entity>();
  readonly #tracks = new Map<number, Track>();
  /** By rising id, which is the order that packed columns count in. */
  #order: Track[] = [];
  #info: InstanceInfo | undefined;
  #tickRate = 0;
  #tick = 0;
  #precision = 0;
  /** The tick until which those that were not mentioned are known to have stood still. */
  #stillUntil = 0;
  #hasSegments = false;
  #isSound = false;

  /** Of the last snapshot. */
  get tick(): number {
    return this.#tick;
  }

  /** By id, in the order in which they entered. */
  get entities(): ReadonlyMap<number, Readonly<Entity>> {
    return this.#entities;
  }

  get info(): InstanceInfo | undefined {
    return this.#info;
  }

  /** By id, or by key, which goes through them all. */
  find(idOrKey: number | string): Readonly<Entity> | undefined {
    if (typeof idOrKey === "number") {
      return this.#entities.get(idOrKey);
    }
    return idOrKey ? this.#order.find(({ entity }) => entity.key === idOrKey)?.entity : undefined;
  }

  /**
   * Where an entity was at a moment between ticks: on its last two segments, or between the last
   * four poses that came. Outside those it is at the nearest. Draw two snapshots behind `tick` to
   * stay inside.
   */
  poseAt(id: number, tick: number): Pose | undefined {
    const track = this.#tracks.get(id);
    if (!track) {
      return undefined;
    }
    const { segment, position, yaw } = track.entity;
    if (segment) {
      const former = tick < segment.startTick ? track.formerSegment : undefined;
      return { position: placeOn(former ?? segment, tick), yaw };
    }
    return track.trail.isEmpty ? { position: { ...position }, yaw } : track.trail.poseAt(tick);
  }

  /** Gives the names for later snapshots. One that is `missing` empties the mirror. */
  describe(info: InstanceInfo, tickRate: number): void {
    this.#info = info;
    this.#tickRate = tickRate;
    if (info.missing) {
      this.clear();
    }
  }

  /** Forgets every entity. Only a full snapshot can follow. */
  clear(): void {
    this.#entities.clear();
    this.#tracks.clear();
    this.#order = [];
    this.#stillUntil = 0;
    this.#hasSegments = false;
    this.#isSound = false;
  }

  /** Throws a ThrongError, and clears the mirror, if it does not follow from those before it. */
  apply(snapshot: Snapshot): void {
    this.#tick = snapshot.tick;
    if (snapshot.full) {
      this.clear();
      this.#precision = snapshot.packed?.precision ?? 0;
    } else if (!this.#isSound) {
      this.#fail("no full one has come");
    }
    this.#remove(snapshot.left);
    this.#add(snapshot.entered);
    snapshot.entered.forEach((news) => this.#change(news));
    snapshot.changed.forEach((news) => this.#change(news));
    if (snapshot.packed) {
      this.#unpack(snapshot.packed);
    }
    if (this.#hasSegments) {
      this.#followSegments();
    }
    this.#stillUntil = snapshot.deferred > 0 ? 0 : snapshot.tick;
    this.#isSound = true;
  }

  #fail(cause: string): never {
    this.clear();
    throw new ThrongError(
      `the snapshot of tick ${this.#tick} does not follow from those before it: ${cause}`,
    );
  }

  #remove(left: number[]): void {
    for (const id of left) {
      if (!this.#tracks.delete(id)) {
        this.#fail(`entity ${id} leaves, but never entered`);
      }
      this.#entities.delete(id);
    }
    if (left.length > 0) {
      const gone = new Set(left);
      this.#order = this.#order.filter(({ entity }) => !gone.has(entity.id));
    }
  }

  #add(entered: EntityNews[]): void {
    for (const { id } of entered) {
      if (this.#tracks.has(id)) {
        this.#fail(`entity ${id} enters twice`);
      }
      const entity = enteringEntity(id, this.#info);
      const track = { entity, steps: new Steps(), trail: new Trail(), formerSegment: undefined };
      this.#entities.set(id, entity);
      this.#tracks.set(id, track);
      this.#order.push(track);
    }
    if (entered.length > 0) {
      // Engines sort by merging runs, so a list that is nearly in order costs about one pass.
      this.#order.sort((first, second) => first.entity.id - second.entity.id);
    }
  }

  #change(news: EntityNews): void {
    const track =
      this.#tracks.get(news.id) ?? this.#fail(`entity ${news.id} changes, but never entered`);
    if (news.segment) {
      track.formerSegment = track.entity.segment;
      this.#hasSegments = true;
    }
    overwrite(track.entity, news, this.#info);
    if (!this.#hasSegments && (news.position || news.yaw !== undefined)) {
      track.trail.record(this.#tick, track.entity, this.#stillUntil);
    }
  }

  #unpack(packed: Packed): void {
    const order = this.#order;
    if (packed.count > order.length) {
      this.#fail("more entities move than there are");
    }
    if (packed.count > 0 && !(this.#precision > 0)) {
      this.#fail("the full one stated no precision");
    }
    const codes = readCodes(packed) ?? this.#fail("its columns are damaged or cut short");
    for (let row = 0, place = 0; row < packed.count; row++, place++) {
      place += codes[row];
      if (place >= order.length) {
        this.#fail("an entity moves that never entered");
      }
      const { entity, steps, trail } = order[place];
      steps.advance(codes, row, packed, trail.isEmpty);
      steps.show(entity, this.#precision);
      trail.record(this.#tick, entity, this.#stillUntil);
    }
  }

  #followSegments(): void {
    for (const { entity } of this.#order) {
      if (entity.segment) {
        follow(entity, entity.segment, this.#tick, this.#tickRate);
      }
    }
  }
}
