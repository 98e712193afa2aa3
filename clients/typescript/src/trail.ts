/** An entity's last few poses, and the pose at any moment between them. */
import type { Pose } from "./entity.js";

const samplesKept = 4;
/** A sample is its tick, x, y, z and yaw. */
const sampleWidth = 5;

export class Trail {
  /** A ring of bare numbers, so that recording a pose allocates nothing. */
  readonly #samples = new Array<number>(samplesKept * sampleWidth).fill(NaN);
  #count = 0;

  get isEmpty(): boolean {
    return this.#count === 0;
  }

  /** It is known to have kept its last pose until the tick `stillUntil`. */
  record(tick: number, { position, yaw }: Pose, stillUntil: number): void {
    const samples = this.#samples;
    if (this.#count > 0) {
      const at = this.#start(0);
      if (samples[at] < stillUntil) {
        this.#add(stillUntil, samples[at + 1], samples[at + 2], samples[at + 3], samples[at + 4]);
      }
    }
    this.#add(tick, position.x, position.y, position.z, yaw);
  }

  /** Outside its samples it is at the nearest. It must not be empty. */
  poseAt(tick: number): Pose {
    const samples = this.#samples;
    const kept = Math.min(this.#count, samplesKept);
    let later = this.#start(0);
    for (let back = 1; back < kept && tick < samples[later]; back++) {
      const earlier = this.#start(back);
      if (tick >= samples[earlier]) {
        const share = (tick - samples[earlier]) / (samples[later] - samples[earlier]);
        return this.#between(earlier, later, share);
      }
      later = earlier;
    }
    return this.#between(later, later, 0);
  }

  #start(back: number): number {
    return ((this.#count - 1 - back) % samplesKept) * sampleWidth;
  }

  #add(tick: number, x: number, y: number, z: number, yaw: number): void {
    this.#count += 1;
    const samples = this.#samples;
    const at = this.#start(0);
    samples[at] = tick;
    samples[at + 1] = x;
    samples[at + 2] = y;
    samples[at + 3] = z;
    samples[at + 4] = yaw;
  }

  #between(from: number, to: number, share: number): Pose {
    const samples = this.#samples;
    const turn = withinHalfTurn(samples[to + 4] - samples[from + 4]);
    return {
      position: {
        x: mix(samples[from + 1], samples[to + 1], share),
        y: mix(samples[from + 2], samples[to + 2], share),
        z: mix(samples[from + 3], samples[to + 3], share),
      },
      yaw: withinHalfTurn(samples[from + 4] + turn * share),
    };
  }
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function withinHalfTurn(degrees: number): number {
  return Math.abs(degrees) <= 180 ? degrees : degrees - 360 * Math.round(degrees / 360);
}
