/** Draws a layer of influence as one sheet over the ground. */
import type { Layer, Vec3 } from "@throng/client";
import { heatColour, heatRange } from "../model/palette.js";
import type { Sketch } from "./sketch.js";

/** Where up to four cells of one floor meet: the sums of their heights and values. */
interface Corner {
  x: number;
  z: number;
  heights: number;
  values: number;
  cells: number;
}

/** Two triangles' worth of a cell's four corners. */
const cornerOrder = [0, 1, 2, 0, 2, 3];
/** Cells that differ by more in height, for each metre across, are not of one floor. */
const steepest = 1.1;

export function drawHeat(sketch: Sketch, layer: Layer): void {
  const { greatest } = heatRange(layer.value);
  for (const corners of weldedCells(layer)) {
    for (const index of cornerOrder) {
      const { x, z, heights, values, cells } = corners[index];
      const share = values / cells / greatest;
      sketch.ink(heatColour(share), 0.52 * Math.abs(share) ** 0.6).vertex(x, heights / cells, z);
    }
  }
}

/** Neighbours share their corners, or on a slope the cells would be steps with gaps between. */
function weldedCells(layer: Layer): Corner[][] {
  const half = layer.cell / 2;
  const known = new Map<number, Corner[]>();
  const weld = ({ x, y, z }: Vec3, value: number) => {
    const key = Math.round(x / half) * 2 ** 24 + Math.round(z / half);
    const floors = known.get(key) ?? [];
    const isNear = ({ heights, cells }: Corner) =>
      Math.abs(heights / cells - y) < steepest * layer.cell;
    const corner = floors.find(isNear) ?? { x, z, heights: 0, values: 0, cells: 0 };
    if (corner.cells === 0) {
      known.set(key, [...floors, corner]);
    }
    corner.heights += y;
    corner.values += value;
    corner.cells += 1;
    return corner;
  };
  return layer.value.map((value, index) => {
    const [x, y, z] = [layer.x[index], layer.y[index], layer.z[index]];
    const at = (east: number, south: number) => weld({ x: x + east, y, z: z + south }, value);
    return [at(-half, -half), at(half, -half), at(half, half), at(-half, half)];
  });
}
