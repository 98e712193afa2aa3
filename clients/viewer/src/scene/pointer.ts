/** What the mouse does in the scene: pan, orbit, zoom, select, and use the sandbox's tool. */
import { Plane, Vector3 } from "three";
import type { Model } from "../model/model.js";
import type { Stage } from "./stage.js";

/** A press that moves less than this is a click. */
const clickSlackPixels = 4;
const degreesPerPixel = 0.3;
const zoomPerPixel = 0.0015;
const pixelsPerWheelLine = 30;

export function attachPointer(model: Model, stage: Stage): void {
  const { viewpoint, sandbox, scenery, options, selected } = model;
  const { canvas, lens, crowd, labels } = stage;
  let press: { x: number; y: number; isDrag: boolean; orbits: boolean } | undefined;

  const groundAt = (x: number, y: number) =>
    lens.groundAt(x, y, scenery.ground.triangles, options.cut.value);
  /** On the level plane through the point that the camera looks at. */
  const planeAt = (x: number, y: number) => {
    const plane = new Plane(new Vector3(0, 1, 0), -viewpoint.pose.value.y);
    return lens.rayAt(x, y).intersectPlane(plane, new Vector3());
  };
  /** Moves the camera's point along its line of sight onto the ground, so that it orbits that. */
  const land = () => {
    const ground = groundAt(lens.width / 2, lens.height / 2);
    if (ground && viewpoint.followed.value === 0) {
      const distance = lens.camera.position.distanceTo(ground);
      viewpoint.move(viewpoint.isTopDown.value ? ground : { ...ground, distance });
    }
  };
  const click = (x: number, y: number) => {
    const isSelecting = sandbox.tool.value === "select";
    const entity = isSelecting ? crowd.pick(x, y) : undefined;
    if (entity || (isSelecting && !sandbox.hasPlayer)) {
      selected.value = entity?.id ?? 0;
      return;
    }
    const ground = groundAt(x, y);
    if (ground) {
      sandbox.useAt(ground);
    }
  };
  const hover = (id: number) => {
    if (id !== labels.hovered) {
      labels.hovered = id;
      canvas.classList.toggle("over-entity", id !== 0);
      stage.redraw();
    }
  };

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerleave", () => hover(0));
  canvas.addEventListener("pointercancel", () => (press = undefined));
  canvas.addEventListener("pointerdown", (event) => {
    const orbits = (event.button !== 0 || event.shiftKey) && !viewpoint.isTopDown.value;
    press = { x: event.offsetX, y: event.offsetY, isDrag: false, orbits };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
    if (!press) {
      hover(crowd.pick(x, y)?.id ?? 0);
    } else if (press.isDrag || Math.hypot(x - press.x, y - press.y) > clickSlackPixels) {
      const [right, down] = [x - press.x, y - press.y];
      const { yaw, pitch } = viewpoint.pose.value;
      if (press.orbits) {
        viewpoint.move({
          yaw: yaw - right * degreesPerPixel,
          pitch: pitch + down * degreesPerPixel,
        });
      } else {
        const slant = viewpoint.isTopDown.value
          ? 1
          : Math.sin((Math.max(pitch, 20) * Math.PI) / 180);
        viewpoint.pan(-right * lens.metresPerPixel, (down * lens.metresPerPixel) / slant);
      }
      press = { ...press, x, y, isDrag: true };
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press?.isDrag) {
      land();
    } else if (press && event.button === 0) {
      click(event.offsetX, event.offsetY);
    }
    press = undefined;
  });
  canvas.addEventListener("dblclick", ({ offsetX: x, offsetY: y }) => {
    const place = crowd.pick(x, y)?.position ?? groundAt(x, y);
    if (place) {
      viewpoint.followed.value = 0;
      viewpoint.approach(place);
    }
  });

  let lastWheelMs = -Infinity;
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    if (event.timeStamp - lastWheelMs > 200) {
      land();
    }
    lastWheelMs = event.timeStamp;
    hover(0);
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : pixelsPerWheelLine);
    const before = planeAt(event.offsetX, event.offsetY);
    viewpoint.move({ distance: viewpoint.pose.value.distance * Math.exp(pixels * zoomPerPixel) });
    const after = planeAt(event.offsetX, event.offsetY);
    if (before && after && viewpoint.followed.value === 0) {
      const { x, z } = viewpoint.pose.value;
      viewpoint.move({ x: x + before.x - after.x, z: z + before.z - after.z });
    }
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}
