/**
 * Decodes the packed encoding: seven columns of Exp-Golomb codes, high bit first, with `count` in
 * each. They are the gap, and then the signed changes of vx, vz, x, z, y and yaw.
 */
import type { Entity } from "./entity.js";
import type { Packed } from "./messages.js";

const columnCount = 7;
/** A step of velocity is this many steps of position a second. */
const velocitySteps = 10;
/** A look at 32 bits touches 5 bytes, and may begin 4 bytes past the end. */
const paddingBytes = 9;

/** Gives the columns end to end, or undefined if they are cut short or a code is too long. */
export function readCodes({ columns, count }: Packed): Uint32Array | undefined {
  const padded = new Uint8Array(columns.length + paddingBytes);
  padded.set(columns);
  const view = new DataView(padded.buffer);
  const endBit = 8 * columns.length;
  const codes = new Uint32Array(columnCount * count);
  let bit = 0;
  for (let index = 0; index < codes.length; index++) {
    const word = wordAt(view, bit);
    const zeros = Math.clz32(word);
    codes[index] =
      (zeros < 16 ? word >>> (31 - 2 * zeros) : wordAt(view, bit + zeros) >>> (31 - zeros)) - 1;
    bit += 2 * zeros + 1;
    if (zeros === 32 || bit > endBit) {
      return undefined;
    }
  }
  return codes;
}

function wordAt(view: DataView, bit: number): number {
  const byte = bit >>> 3;
  const shift = bit & 7;
  return (view.getInt32(byte) << shift) | (view.getUint8(byte + 4) >>> (8 - shift));
}

function signed(code: number): number {
  return (code >>> 1) ^ -(code & 1);
}

/** The integers that both ends keep of one entity. They wrap at 32 bits, as the server's do. */
export class Steps {
  #vx = 0;
  #vz = 0;
  #x = 0;
  #y = 0;
  #z = 0;
  #rise = 0;
  #yaw = 0;

  advance(codes: Uint32Array, row: number, { count, stride }: Packed, isEntering: boolean): void {
    this.#vx = (this.#vx + signed(codes[row + count])) | 0;
    this.#vz = (this.#vz + signed(codes[row + 2 * count])) | 0;
    this.#x = (this.#x + carried(this.#vx, stride) + signed(codes[row + 3 * count])) | 0;
    this.#z = (this.#z + carried(this.#vz, stride) + signed(codes[row + 4 * count])) | 0;
    const rise = (this.#rise + signed(codes[row + 5 * count])) | 0;
    this.#y = (this.#y + rise) | 0;
    this.#rise = isEntering ? 0 : rise;
    this.#yaw = (this.#yaw + (signed(codes[row + 6 * count]) % 360) + 360) % 360;
  }

  /** `precision` is the metres in a step of position. */
  show(entity: Entity, precision: number): void {
    entity.position.x = this.#x * precision;
    entity.position.y = this.#y * precision;
    entity.position.z = this.#z * precision;
    entity.velocity.x = this.#vx * velocitySteps * precision;
    entity.velocity.z = this.#vz * velocitySteps * precision;
    entity.yaw = this.#yaw > 180 ? this.#yaw - 360 : this.#yaw;
  }
}

function carried(velocity: number, stride: number): number {
  return Math.floor((velocity * stride + 128) / 256);
}
