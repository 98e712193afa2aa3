/** Draws the level, the navmesh and the heat map. */
import { BufferAttribute, BufferGeometry, EdgesGeometry, Group } from "three";
import { LineSegments, Mesh } from "three";
import { whenever } from "../model/cell.js";
import type { Model } from "../model/model.js";
import { drawHeat } from "./heat.js";
import { levelMaterial, overlayMaterial, uniforms } from "./materials.js";
import { Order } from "./order.js";
import { Sketch } from "./sketch.js";

const wallEdge = [190, 205, 225, 80];
/** The greatest upward part of a wall's normal. */
const mostWallSlant = 0.25;
/** Finding the edges of more would stall the page. */
const mostWallTriangles = 100_000;
const navmeshFill = [40, 170, 200, 46];
const navmeshEdge = [110, 215, 235, 84];
/** More would show them through thin walls. */
const liftM = 0.6;

export function drawTerrain({ scenery, options, feed }: Model, redraw: () => void): Group {
  const level = new Mesh(new BufferGeometry(), levelMaterial());
  const outline = new LineSegments(new BufferGeometry(), overlayMaterial(0.1));
  const fill = new Mesh(new BufferGeometry(), overlayMaterial(liftM));
  const edges = new LineSegments(new BufferGeometry(), overlayMaterial(liftM));
  const heat = new Sketch(overlayMaterial(liftM), Order.heat);
  fill.renderOrder = edges.renderOrder = Order.navmesh;

  // Where there is no level, the navmesh is lit in its place.
  const solid = () => (scenery.level.value.triangles.length > 0 ? scenery.level : scenery.navmesh);
  let lit: Float32Array | undefined;
  whenever([scenery.level, scenery.navmesh], () => {
    const { triangles } = solid().value;
    if (triangles !== lit) {
      lit = triangles;
      const geometry = replaceGeometry(level, triangles);
      geometry.computeVertexNormals();
      tint(replaceGeometry(outline, wallEdges(geometry)), wallEdge);
      geometry.computeBoundingBox();
      uniforms.heights.value.set(
        geometry.boundingBox?.min.y ?? 0,
        geometry.boundingBox?.max.y ?? 1,
      );
    }
  });
  whenever([scenery.navmesh], () => {
    tint(replaceGeometry(fill, scenery.navmesh.value.triangles), navmeshFill);
    tint(replaceGeometry(edges, scenery.navmesh.value.edges), navmeshEdge);
  });
  whenever([scenery.level, scenery.navmesh, options.showsLevel, options.showsNavmesh], () => {
    level.visible = outline.visible = options.showsLevel.value;
    fill.visible = edges.visible = options.showsNavmesh.value;
    redraw();
  });
  whenever([feed.layer], () => {
    const layer = feed.layer.value;
    heat.redraw(() => layer && drawHeat(heat, layer));
    redraw();
  });
  return new Group().add(level, outline, fill, edges, heat.object);
}

function replaceGeometry(object: Mesh | LineSegments, positions: Float32Array): BufferGeometry {
  object.geometry.dispose();
  object.geometry = new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(positions, 3),
  );
  return object.geometry;
}

/** From above, a wall's top is lit like the ground, and only its outline shows it. */
function wallEdges(level: BufferGeometry): Float32Array {
  const normals = level.getAttribute("normal");
  const corners: number[] = [];
  for (let first = 0; first < normals.count; first += 3) {
    if (Math.abs(normals.getY(first)) < mostWallSlant) {
      corners.push(first, first + 1, first + 2);
    }
  }
  if (corners.length > 3 * mostWallTriangles) {
    return new Float32Array();
  }
  const walls = new BufferGeometry().setAttribute("position", level.getAttribute("position"));
  const edges = new EdgesGeometry(walls.setIndex(corners), 30);
  return Float32Array.from(edges.getAttribute("position").array);
}

function tint(geometry: BufferGeometry, rgba: number[]): void {
  const bytes = new Uint8Array(4 * geometry.getAttribute("position").count);
  const tints = bytes.map((_, index) => rgba[index % 4]);
  geometry.setAttribute("tint", new BufferAttribute(tints, 4, true));
}
