// While the view moves, the last finished picture is shifted and scaled, which costs the same for any map. The next
// picture is drawn a few milliseconds a frame, out of sight. None of this needs WebGL or a graphics card.

import { COLOURS } from "../../draw/colours.js";
import { type Drawing, drawMap } from "../../draw/draw-map.js";
import { drawHighlight, type Highlight, routeHighlight } from "../../draw/draw-symbols.js";
import type { Pen } from "../../draw/pen.js";
import { Viewport } from "../../draw/viewport.js";
import { type Bounds, type Scene, sceneBounds } from "../../scene.js";

/** Clears the buttons and the words at a journey's ends. */
const MARGIN = 52;
const SLICE_MS = 8;
/** A map that takes more than a frame to draw waits until it has been still for this long. */
const REST_MS = 120;

interface Job {
  readonly pen: CanvasPen;
  readonly steps: Generator<void>;
  readonly isOverview: boolean;
}

export class MapCanvas {
  view: Viewport;
  drawing: Drawing | undefined;
  private highlight: Highlight = { lines: [] };
  private readonly bounds: Bounds;
  private readonly resizes = new ResizeObserver(() => this.fitWindow());
  /** The whole map, which fills in around the detailed picture while that is stale. */
  private overview: CanvasPen | undefined;
  private detail: CanvasPen | undefined;
  private job: Job | undefined;
  private spare: HTMLCanvasElement | undefined;
  private stale = { detail: true, overview: true, screen: true };
  private isSlow = false;
  private movedAt = Number.NEGATIVE_INFINITY;
  private frameRequest: number | undefined;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly scene: Scene,
    private readonly onMove: (view: Viewport) => void,
  ) {
    this.bounds = sceneBounds(scene);
    this.view = this.fitting(this.bounds);
    this.resizes.observe(canvas);
  }

  close(): void {
    this.resizes.disconnect();
    cancelAnimationFrame(this.frameRequest ?? 0);
  }

  moveTo({ x, y, scale }: Pick<Viewport, "x" | "y" | "scale">): void {
    this.view = new Viewport(x, y, scale, this.canvas.clientWidth, this.canvas.clientHeight);
    Object.assign(this.canvas.dataset, { x, y, scale });
    this.onMove(this.view);
    if (this.detail) this.movedAt = performance.now();
    this.refresh({ detail: true });
  }

  zoom(factor: number, left = this.view.width / 2, top = this.view.height / 2): void {
    this.moveTo(this.view.zoomed(factor, left, top, this.fitting(this.bounds).scale / 16));
  }

  /** By default, what the map shows at first. */
  frame(bounds = this.bounds): void {
    this.moveTo(this.fitting(bounds));
  }

  /** Follows a change of the canvas's size. */
  fitWindow(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width !== this.view.width || height !== this.view.height) this.moveTo(this.view.resized(width, height));
  }

  select(highlight: Highlight): void {
    this.highlight = highlight;
    this.refresh({});
  }

  draw(drawing: Drawing): void {
    this.drawing = drawing;
    this.dropJob();
    this.refresh({ detail: true, overview: true });
  }

  private fitting(bounds: Bounds): Viewport {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return Viewport.fitting(bounds, width, height, Math.min(MARGIN, height / (bounds === this.bounds ? 20 : 6)));
  }

  private refresh(stale: Partial<MapCanvas["stale"]>): void {
    Object.assign(this.stale, stale, { screen: true });
    this.canvas.ariaBusy = "true";
    this.frameRequest ??= requestAnimationFrame(() => this.tick());
  }

  private tick(): void {
    if (this.stale.detail) this.dropJob();
    if (!this.isSlow || performance.now() - this.movedAt > REST_MS) this.work();
    if (this.stale.screen) this.show();
    const isBusy = this.job !== undefined || this.stale.detail || this.stale.overview;
    this.frameRequest = isBusy ? requestAnimationFrame(() => this.tick()) : undefined;
    if (isBusy) return;
    this.canvas.ariaBusy = "false";
    // Placing the travellers takes several frames, so it is done at rest and not in the middle of a zoom.
    setTimeout(() => this.drawing?.travellers?.());
  }

  private dropJob(): void {
    if (this.job?.isOverview) this.stale.overview = true;
    this.spare = this.job?.pen.canvas ?? this.spare;
    this.job = undefined;
  }

  private work(): void {
    const isNew = !this.job;
    if (isNew && this.drawing && (this.stale.detail || this.stale.overview)) this.startJob(this.drawing);
    const { job } = this;
    if (!job) return;
    // Until there is a picture, there is nothing to keep smooth.
    const deadline = performance.now() + (this.detail ? SLICE_MS : 10 * SLICE_MS);
    while (!job.steps.next().done) {
      // A canvas only queues its drawing. Reading a pixel makes it paint now, inside this frame's budget.
      job.pen.context.getImageData(0, 0, 1, 1);
      if (performance.now() < deadline) continue;
      if (!job.isOverview) this.isSlow = true;
      return;
    }
    if (isNew && !job.isOverview) this.isSlow = !this.detail;
    const replaced = job.isOverview ? this.overview : this.detail;
    this[job.isOverview ? "overview" : "detail"] = job.pen;
    const { x, y, scale } = this.fitting(this.bounds);
    if (this.stale.overview && x === job.pen.view.x && y === job.pen.view.y && scale === job.pen.view.scale) {
      this.overview = job.pen;
      this.stale.overview = false;
    }
    this.spare = replaced === this.overview || replaced === this.detail ? undefined : replaced?.canvas;
    this.job = undefined;
    this.stale.screen = true;
  }

  private startJob(drawing: Drawing): void {
    const isOverview = !this.stale.detail;
    const view = isOverview ? this.fitting(this.bounds) : this.view;
    const pen = new CanvasPen(this.spare ?? document.createElement("canvas"), view, { willReadFrequently: true });
    // Scaled up, rings, dots and names would be blots.
    const shown = isOverview
      ? { ...drawing, marks: [], jams: [], labels: [], travellers: undefined, transit: undefined }
      : drawing;
    this.job = { pen, steps: drawMap(pen, this.scene, shown, view), isOverview };
    this.spare = undefined;
    this.stale[isOverview ? "overview" : "detail"] = false;
  }

  private show(): void {
    const { view, scene, overview, detail } = this;
    const pen = new CanvasPen(this.canvas, view);
    if (overview && overview !== detail && !detail?.view.contains(view)) pen.paste(overview);
    if (detail) pen.paste(detail);
    if (this.highlight.dimsMap) pen.veil();
    if (scene.route) drawHighlight(pen, routeHighlight(scene.route), view);
    drawHighlight(pen, this.highlight, view);
    this.stale.screen = false;
  }
}

// A phone's third pixel cannot be seen, and would double the work.
const MOST_PIXEL_RATIO = 2;

class CanvasPen implements Pen {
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
