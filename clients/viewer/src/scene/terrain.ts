/** Draws the level, the navmesh and the heat map. */
import { BufferAttribute, BufferGeometry, Group, LineSegments, Mesh } from "three";
import { whenever } from "../model/cell.js";
import type { Model } from "../model/model.js";
import { drawHeat } from "./heat.js";
import { levelMaterial, overlayMaterial, uniforms } from "./materials.js";
import { Order } from "./order.js";
import { Sketch } from "./sketch.js";

const navmeshFill = [40, 170, 200, 46];
const navmeshEdge = [110, 215, 235, 84];
const navmeshLiftM = 0.8;

export function drawTerrain({ scenery, options, feed }: Model, redraw: () => void): Group {
  const level = new Mesh(new BufferGeometry(), levelMaterial());
  const fill = new Mesh(new BufferGeometry(), overlayMaterial(navmeshLiftM));
  const edges = new LineSegments(new BufferGeometry(), overlayMaterial(navmeshLiftM));
  const heatMaterial = overlayMaterial(1);
  const heat = new Sketch(heatMaterial, Order.heat);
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
    level.visible = options.showsLevel.value;
    fill.visible = edges.visible = options.showsNavmesh.value;
    redraw();
  });
  whenever([feed.layer], () => {
    const layer = feed.layer.value;
    heatMaterial.uniforms.lift.value = layer?.cell ?? 0;
    heat.redraw(() => layer && drawHeat(heat, layer));
    redraw();
  });
  return new Group().add(level, fill, edges, heat.object);
}

function replaceGeometry(object: Mesh | LineSegments, positions: Float32Array): BufferGeometry {
  object.geometry.dispose();
  object.geometry = new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(positions, 3),
  );
  return object.geometry;
}

function tint(geometry: BufferGeometry, rgba: number[]): void {
  const bytes = new Uint8Array(4 * geometry.getAttribute("position").count);
  const tints = bytes.map((_, index) => rgba[index % 4]);
  geometry.setAttribute("tint", new BufferAttribute(tints, 4, true));
}
