/** The scene with the controls that float over it. */
import { whenever } from "../model/cell.js";
import type { Model } from "../model/model.js";
import { attachPointer } from "../scene/pointer.js";
import { Stage } from "../scene/stage.js";
import { element } from "./dom.js";
import { iconButton, note, segments } from "./widgets.js";

export function viewport(model: Model): HTMLElement {
  const { viewpoint, feed, sandbox } = model;
  let stage: Stage;
  try {
    stage = new Stage(model);
  } catch {
    return element("main.viewport", note("This browser has no WebGL 2, so nothing can be drawn."));
  }
  attachPointer(model, stage);
  const projection = segments(viewpoint.isTopDown, [
    [false, "3D"],
    [true, "Top"],
  ]);
  const frame = iconButton("frame", "Show the whole level", () => {
    viewpoint.frame(feed.info.value?.bounds);
  });
  const tools = element("div.view-tools", projection, frame);
  const view = element("main.viewport", stage.canvas, stage.labels.element, tools);
  whenever([feed.isPast, sandbox.tool], () => {
    view.classList.toggle("past", feed.isPast.value);
    view.classList.toggle("placing", sandbox.tool.value !== "select");
  });
  return view;
}
