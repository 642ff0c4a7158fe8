import { COLOURS } from "../../draw/colours.js";
import type { Pen } from "../../draw/pen.js";
import type { Viewport } from "../../draw/viewport.js";

// A phone's third pixel cannot be seen, and would double the work.
const MOST_PIXEL_RATIO = 2;

export class CanvasPen implements Pen {
  readonly context: CanvasRenderingContext2D;

  /** Sizes the canvas for the view and paints its background. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly view: Viewport,
    settings?: CanvasRenderingContext2DSettings,
  ) {
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [width, height] = [view.width, view.height].map((pixels) => Math.max(Math.round(pixels * ratio), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.context = canvas.getContext("2d", { alpha: false, ...settings }) as CanvasRenderingContext2D;
    this.context.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(this.context, { lineCap: "round", lineJoin: "round", fillStyle: COLOURS.background });
    this.context.fillRect(0, 0, view.width, view.height);
  }

  /** Shows a picture that was drawn for another view, moved and scaled to this one. */
  paste({ canvas, view: drawn }: CanvasPen): void {
    const ratio = this.view.scale / drawn.scale;
    const [left, top] = [this.view.left(drawn.worldX(0)), this.view.top(drawn.worldY(0))];
    this.context.drawImage(canvas, left, top, drawn.width * ratio, drawn.height * ratio);
  }

  /** Dims all that is drawn so far. */
  veil(): void {
    this.context.fillStyle = `${COLOURS.background}a6`;
    this.context.fillRect(0, 0, this.view.width, this.view.height);
  }

  moveTo(x: number, y: number): void {
    this.context.moveTo(x, y);
  }
  lineTo(x: number, y: number): void {
    this.context.lineTo(x, y);
  }
  curveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    this.context.bezierCurveTo(x1, y1, x2, y2, x, y);
  }
  circle(x: number, y: number, radius: number): void {
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  stroke(strokeStyle: string, lineWidth: number): void {
    Object.assign(this.context, { strokeStyle, lineWidth }).stroke();
    this.context.beginPath();
  }
  fill(fillStyle: string): void {
    Object.assign(this.context, { fillStyle }).fill();
    this.context.beginPath();
  }
  text(text: string, x: number, y: number, fillStyle: string, size: number, angle?: number): void {
    const { context } = this;
    const font = `${size}px "Segoe UI", Roboto, Arial, sans-serif`;
    const textAlign = angle === undefined ? "left" : "center";
    context.save();
    Object.assign(context, { font, textAlign, fillStyle, strokeStyle: COLOURS.background, lineWidth: 4 });
    context.translate(x, y);
    context.rotate((-(angle ?? 0) * Math.PI) / 180);
    context.strokeText(text, 0, 0);
    context.fillText(text, 0, 0);
    context.restore();
  }
}
