/** The level, the navmesh and the landmarks, fetched again when the server says they changed. */
import { Surface } from "@throng/client";
import type { Landmarks } from "@throng/client";
import { Cell, whenever } from "./cell.js";
import { Errand } from "./errand.js";
import type { Playhead, Surroundings } from "./playhead.js";
import type { Viewpoint } from "./viewpoint.js";

export interface Shape {
  /** Nine numbers for each. */
  triangles: Float32Array;
  /** Six for each. */
  edges: Float32Array;
}

const nothing: Shape = { triangles: new Float32Array(), edges: new Float32Array() };
const pollMs = 1000;
const restMs = 300;
/** The most that the server analyses at once. */
const analysedRadiusM = 100;
/** The analysed circle moves in steps, so that a small pan does not ask for it again. */
const analysedStepM = 20;

export class Scenery {
  readonly level = new Cell(nothing);
  readonly navmesh = new Cell(nothing);
  readonly landmarks = new Cell<Landmarks | undefined>(undefined);
  readonly isLoading = new Cell(false);
  readonly refresh: () => void;
  readonly #around: Surroundings;
  readonly #playhead: Playhead;
  readonly #viewpoint: Viewpoint;
  /** Of the surfaces that it holds: the server's run, the instance and the revision. */
  readonly #versions = new Map<Surface, string>();
  #lastQuestion = "";

  constructor(around: Surroundings, playhead: Playhead, viewpoint: Viewpoint) {
    const { session, options, feed } = around;
    this.#around = around;
    this.#playhead = playhead;
    this.#viewpoint = viewpoint;
    const read = () => this.#read().finally(() => (this.isLoading.value = false));
    this.refresh = new Errand(session.tolerant(read), session.complain, restMs).wish;
    setInterval(this.refresh, pollMs);
    whenever([options.instance], () => {
      this.#versions.clear();
      this.level.value = this.navmesh.value = nothing;
      this.landmarks.value = undefined;
    });
    const { showsPoints, showsNavmesh, showsLevel } = options;
    whenever([feed.info, playhead.wish, showsPoints, showsNavmesh, showsLevel], this.refresh);
  }

  /** What a click lands on. */
  get ground(): Shape {
    const hasLevel = this.#around.options.showsLevel.value && this.level.value.triangles.length > 0;
    return hasLevel ? this.level.value : this.navmesh.value;
  }

  async #read(): Promise<void> {
    const { session, options, feed } = this.#around;
    const when = this.#playhead.when;
    const info = feed.info.value;
    if (!session.isConnected || info?.instance !== when.instance || info.missing) {
      return;
    }
    const { x, z } = this.#viewpoint.pose.value;
    const snap = (metres: number) => Math.round(metres / analysedStepM) * analysedStepM;
    const circle = { centre: { x: snap(x), z: snap(z) }, radius: analysedRadiusM };
    const request = { ...when, landmarks: options.showsPoints.value ? { analysed: circle } : {} };
    const question = JSON.stringify([
      request,
      options.showsNavmesh.value,
      options.showsLevel.value,
    ]);
    if (when.tick !== undefined && question === this.#lastQuestion) {
      return;
    }
    const { landmarks } = await session.ask(request);
    if (!landmarks || when.instance !== options.instance.value) {
      return;
    }
    if (JSON.stringify(landmarks) !== JSON.stringify(this.landmarks.value)) {
      this.landmarks.value = landmarks;
    }
    await this.#renew(this.level, Surface.LEVEL, landmarks.levelRevision, when);
    if (options.showsNavmesh.value || this.ground !== this.level.value || this.ground === nothing) {
      await this.#renew(this.navmesh, Surface.NAVMESH, landmarks.navmeshRevision, when);
    }
    this.#lastQuestion = question;
  }

  async #renew(cell: Cell<Shape>, surface: Surface, revision: number, when: Playhead["when"]) {
    const { session, options } = this.#around;
    const version = [session.welcome.value?.timeline, when.instance, revision].join("/");
    if (this.#versions.get(surface) === version) {
      return;
    }
    this.isLoading.value = true;
    const triangles: number[][] = [];
    const edges: number[][] = [];
    let first = 0;
    do {
      const { surface: page } = await session.ask({ ...when, surface: { surface, first } });
      triangles.push(page?.triangles ?? []);
      edges.push(page?.edges ?? []);
      first = page?.next ?? 0;
    } while (first !== 0);
    if (when.instance === options.instance.value) {
      this.#versions.set(surface, version);
      cell.value = { triangles: joined(triangles), edges: joined(edges) };
    }
  }
}

function joined(pages: number[][]): Float32Array {
  const whole = new Float32Array(pages.reduce((sum, page) => sum + page.length, 0));
  let filled = 0;
  for (const page of pages) {
    whole.set(page, filled);
    filled += page.length;
  }
  return whole;
}
