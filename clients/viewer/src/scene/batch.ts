/** Rows of numbers that are written anew for a frame, and are the attributes of one draw call. */
import { InstancedInterleavedBuffer, InterleavedBuffer, InterleavedBufferAttribute } from "three";
import { DynamicDrawUsage, InstancedBufferGeometry, type BufferGeometry } from "three";
import type { Colour } from "../model/palette.js";

export class Batch {
  readonly #geometry: BufferGeometry;
  readonly #layout: [name: string, size: number][];
  readonly #stride: number;
  #buffer: InterleavedBuffer;
  #filled = 0;

  /** A row is an instance if the geometry is instanced, and otherwise a vertex. */
  constructor(geometry: BufferGeometry, layout: Record<string, number>) {
    this.#geometry = geometry;
    this.#layout = Object.entries(layout);
    this.#stride = this.#layout.reduce((sum, [, size]) => sum + size, 0);
    this.#buffer = this.#attach(new Float32Array(256 * this.#stride));
    this.finish();
  }

  get rows(): number {
    return this.#filled / this.#stride;
  }

  clear(): void {
    this.#filled = 0;
  }

  put(first: number, second: number, third: number, fourth: number): void {
    if (this.#filled === this.#buffer.array.length) {
      const grown = new Float32Array(2 * this.#filled);
      grown.set(this.#buffer.array);
      this.#geometry.dispose();
      this.#buffer = this.#attach(grown);
    }
    const numbers = this.#buffer.array;
    numbers[this.#filled++] = first;
    numbers[this.#filled++] = second;
    numbers[this.#filled++] = third;
    numbers[this.#filled++] = fourth;
  }

  putColour(colour: Colour, fourth: number): void {
    this.put((colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255, fourth);
  }

  finish(): void {
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, Math.max(this.#filled, 1));
    this.#buffer.needsUpdate = true;
    if (this.#geometry instanceof InstancedBufferGeometry) {
      this.#geometry.instanceCount = this.rows;
    } else {
      this.#geometry.setDrawRange(0, this.rows);
    }
  }

  #attach(numbers: Float32Array): InterleavedBuffer {
    const isInstanced = this.#geometry instanceof InstancedBufferGeometry;
    const buffer = isInstanced
      ? new InstancedInterleavedBuffer(numbers, this.#stride)
      : new InterleavedBuffer(numbers, this.#stride);
    buffer.setUsage(DynamicDrawUsage);
    let offset = 0;
    for (const [name, size] of this.#layout) {
      this.#geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    return buffer;
  }
}
