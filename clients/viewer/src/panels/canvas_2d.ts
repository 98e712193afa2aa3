/** A flat canvas that is painted in CSS pixels, once a frame at most, and again when resized. */
export const inks = {
  text: "#c9d1dc",
  faint: "#8590a0",
  rule: "#262d38",
  well: "#0e1218",
  accent: "#5aa9ff",
  font: "10.5px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace",
};

export type Paint = (pen: CanvasRenderingContext2D, width: number, height: number) => void;

/** Gives the function that asks for a repaint. */
export function painter(canvas: HTMLCanvasElement, paint: Paint): () => void {
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  let isDue = false;
  const repaint = () => {
    isDue = false;
    const { clientWidth, clientHeight } = canvas;
    canvas.width = clientWidth * devicePixelRatio;
    canvas.height = clientHeight * devicePixelRatio;
    if (pen && clientWidth > 0) {
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.font = inks.font;
      pen.textBaseline = "middle";
      paint(pen, clientWidth, clientHeight);
    }
  };
  new ResizeObserver(repaint).observe(canvas);
  return () => {
    if (!isDue) {
      isDue = true;
      requestAnimationFrame(repaint);
    }
  };
}
