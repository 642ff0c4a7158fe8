import type { Pen } from "../draw.js";
import { COLOURS } from "../style.js";
import type { Viewport } from "../viewport.js";

export class CanvasPen implements Pen {
  readonly context: CanvasRenderingContext2D;

  /** Sizes the canvas for the view and paints its background. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly view: Viewport,
    settings?: CanvasRenderingContext2DSettings,
  ) {
    const [width, height] = [view.width, view.height].map((pixels) =>
      Math.max(Math.round(pixels * devicePixelRatio), 1),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.context = canvas.getContext("2d", { alpha: false, ...settings }) as CanvasRenderingContext2D;
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(this.context, { lineCap: "round", lineJoin: "round", fillStyle: COLOURS.background });
    this.context.fillRect(0, 0, view.width, view.height);
  }

  /** Shows a picture that was drawn for another view, moved and scaled to this one. */
  paste({ canvas, view: drawn }: CanvasPen): void {
    const ratio = this.view.scale / drawn.scale;
    const [left, top] = [this.view.left(drawn.worldX(0)), this.view.top(drawn.worldY(0))];
    this.context.drawImage(canvas, left, top, drawn.width * ratio, drawn.height * ratio);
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
  text(text: string, x: number, y: number, fillStyle: string, size: number): void {
    Object.assign(this.context, { fillStyle, font: `${size}px system-ui, sans-serif` }).fillText(text, x, y);
  }
}
