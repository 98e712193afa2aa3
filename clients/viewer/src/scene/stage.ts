/** The canvas and all that is in it. It draws only when something has changed. */
import { Color, ColorManagement, LinearSRGBColorSpace, Scene, WebGLRenderer } from "three";
import type { Model } from "../model/model.js";
import { element } from "../panels/dom.js";
import { Crowd } from "./crowd.js";
import { Labels } from "./labels.js";
import { drawLandmarks } from "./landmarks.js";
import { Lens } from "./lens.js";
import { uniforms } from "./materials.js";
import { Selection } from "./selection.js";
import { drawTerrain } from "./terrain.js";

/** A frame that takes longer is followed by as long a rest, so that the page still answers. */
const slowFrameMs = 60;
const longestRestMs = 500;

export class Stage {
  readonly canvas = element("canvas.scene", { "aria-label": "The world" });
  readonly lens = new Lens();
  readonly crowd: Crowd;
  readonly labels: Labels;
  readonly #model: Model;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #selection: Selection;
  #isStale = false;
  #isBusy = false;

  /** Throws if the browser has no WebGL 2. */
  constructor(model: Model) {
    const { feed, options, viewpoint, selected, subject, sandbox } = model;
    ColorManagement.enabled = false;
    this.#model = model;
    this.#renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
    this.#renderer.outputColorSpace = LinearSRGBColorSpace;
    this.crowd = new Crowd(model, this.lens);
    this.labels = new Labels(model, this.lens);
    this.#selection = new Selection(model, this.lens);
    this.#scene.background = new Color(0x0b0e13);
    this.#scene.add(drawTerrain(model, this.redraw), drawLandmarks(model, this.redraw));
    this.#scene.add(this.#selection.object, this.crowd.object);
    const view = [viewpoint.pose, viewpoint.isTopDown, viewpoint.followed];
    const filters = [options.colourBy, options.hiddenGroups, options.cut];
    const focus = [selected, subject.inspection, sandbox.player.id, sandbox.player.route];
    [feed.mirror, ...view, ...filters, ...focus].forEach((cell) => cell.watch(this.redraw));
    view.forEach((cell) => cell.watch(() => this.lens.aim(viewpoint)));
    this.canvas.addEventListener("webglcontextrestored", this.redraw);
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
  }

  readonly redraw = (): void => {
    this.#isStale = true;
    if (!this.#isBusy) {
      this.#isBusy = true;
      requestAnimationFrame(() => this.#frame());
    }
  };

  #resize(): void {
    this.lens.width = Math.max(this.canvas.clientWidth, 1);
    this.lens.height = Math.max(this.canvas.clientHeight, 1);
    const { width, height } = this.lens;
    uniforms.screen.value.set(width, height);
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.#draw();
  }

  #frame(): void {
    if (!this.#isStale) {
      this.#isBusy = false;
      return;
    }
    const startMs = performance.now();
    this.#draw();
    requestAnimationFrame(() => {
      const costMs = performance.now() - startMs;
      if (costMs > slowFrameMs) {
        const restMs = Math.min(costMs, longestRestMs);
        setTimeout(() => requestAnimationFrame(() => this.#frame()), restMs);
      } else {
        this.#frame();
      }
    });
  }

  #draw(): void {
    const { feed, options, viewpoint } = this.#model;
    const moment = feed.momentAt(performance.now());
    const followed = feed.mirror.value.poseAt(viewpoint.followed.value, moment);
    if (followed) {
      viewpoint.move(followed.position);
    }
    this.lens.aim(viewpoint);
    const overLeftShoulder = viewpoint.overGround(-0.58, -0.48);
    uniforms.sun.value.set(overLeftShoulder.x, 0.66, overLeftShoulder.z);
    uniforms.cut.value = Math.min(options.cut.value, 1e9);
    uniforms.grid.value = 10 ** Math.ceil(Math.log10(14 * this.lens.metresPerPixel));
    this.crowd.draw(moment);
    this.#selection.draw(moment);
    this.labels.draw(moment);
    this.#renderer.render(this.#scene, this.lens.camera);
    this.#isStale = moment !== feed.tick.value;
  }
}
