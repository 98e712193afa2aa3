/** The page's icons, as strokes on a grid of 16. */
import { drawing } from "./dom.js";

const strokes = {
  logo: "M8 2.6a1.6 1.6 0 1 0 .01 0M3.6 10a1.6 1.6 0 1 0 .01 0M12.4 10a1.6 1.6 0 1 0 .01 0",
  play: "M5 3v10l8-5z",
  reverse: "M11 3v10L3 8z",
  pause: "M4.5 3.5v9h1.5v-9zM10 3.5v9h1.5v-9z",
  stepBack: "M10 4L6 8l4 4",
  stepForward: "M6 4l4 4-4 4",
  markBack: "M3.5 3.5v9M12 4L8 8l4 4",
  markForward: "M12.5 3.5v9M4 4l4 4-4 4",
  link:
    "M6.5 9.5l3-3M7 4.5l1.2-1.2a3.1 3.1 0 0 1 4.5 4.5L11.5 9" +
    "M9 11.5l-1.2 1.2a3.1 3.1 0 0 1-4.5-4.5L4.5 7",
  help: "M5.6 5.6a2.5 2.5 0 1 1 3.7 2.2C8.5 8.3 8 8.7 8 9.8M8 12.7v.1",
  close: "M4 4l8 8M12 4l-8 8",
  follow: "M8 4a4 4 0 1 0 .01 0M8 1.5V5M8 11v3.5M1.5 8H5M11 8h3.5",
  frame: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  refresh: "M13 8a5 5 0 1 1-1.6-3.7M12 1.8v3H9",
  search: "M7 2.8a4.2 4.2 0 1 0 .01 0M10.2 10.2l3.3 3.3",
};

export type IconName = keyof typeof strokes;

export function icon(name: IconName): SVGElement {
  const frame = { viewBox: "0 0 16 16", "aria-hidden": "true", "data-icon": name };
  return drawing("svg.icon", frame, drawing("path", { d: strokes[name] }));
}
