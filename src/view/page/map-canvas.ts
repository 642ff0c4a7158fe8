// While the view moves, the last finished picture is shifted and scaled, which costs the same for any map. The next
// picture is drawn a few milliseconds a frame, out of sight.

import type { Point } from "../../graph/graph.js";
import { drawLines, drawMap, drawMarks, drawRoute } from "../draw.js";
import { type Bounds, type Scene, sceneBounds } from "../scene.js";
import { COLOURS, type Stroke } from "../style.js";
import { Viewport } from "../viewport.js";
import { CanvasPen } from "./canvas-pen.js";

const MARGIN = 40;
const SLICE_MS = 8;

export class MapCanvas {
  view: Viewport;
  strokes: readonly Stroke[] = [];
  readonly layers = { grid: true, arrows: true, nodes: true, findings: true };
  private selection: readonly (readonly Point[])[] = [];
  private readonly bounds: Bounds;
  /** The whole map, which fills in around the detailed picture while that is stale. */
  private overview: CanvasPen | undefined;
  private detail: CanvasPen | undefined;
  private job: { pen: CanvasPen; steps: Generator<void>; isOverview: boolean } | undefined;
  private spare: HTMLCanvasElement | undefined;
  private stale = { detail: true, overview: true, screen: true };
  private scheduled = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly scene: Scene,
    private readonly onMove: (view: Viewport) => void,
  ) {
    this.bounds = sceneBounds(scene);
    this.view = this.fitting(this.bounds);
    new ResizeObserver(() => {
      const { x, y, scale } = this.view;
      this.moveTo(new Viewport(x, y, scale, canvas.clientWidth, canvas.clientHeight));
    }).observe(canvas);
  }

  moveTo(view: Viewport): void {
    this.view = view;
    Object.assign(this.canvas.dataset, { x: view.x, y: view.y, scale: view.scale });
    this.onMove(view);
    this.refresh({ detail: true });
  }

  zoom(factor: number, left = this.view.width / 2, top = this.view.height / 2): void {
    this.moveTo(this.view.zoomed(factor, left, top, this.fitting(this.bounds).scale / 4));
  }

  /** By default, the whole map. */
  frame(bounds = this.bounds): void {
    this.moveTo(this.fitting(bounds));
  }

  select(parts: readonly (readonly Point[])[]): void {
    this.selection = parts;
    this.refresh({});
  }

  /** After a change to `strokes` or `layers`. */
  restyle(): void {
    this.job = undefined;
    this.refresh({ detail: true, overview: true });
  }

  private fitting(bounds: Bounds): Viewport {
    return Viewport.fitting(bounds, this.canvas.clientWidth, this.canvas.clientHeight, MARGIN);
  }

  private refresh(stale: Partial<MapCanvas["stale"]>): void {
    Object.assign(this.stale, stale, { screen: true });
    this.canvas.ariaBusy = "true";
    if (!this.scheduled) requestAnimationFrame(() => this.tick());
    this.scheduled = true;
  }

  private tick(): void {
    this.work();
    if (this.stale.screen) this.show();
    this.scheduled = this.job !== undefined || this.stale.detail || this.stale.overview;
    if (this.scheduled) requestAnimationFrame(() => this.tick());
    else this.canvas.ariaBusy = "false";
  }

  private work(): void {
    if (this.job?.isOverview && this.stale.detail) {
      this.job = undefined;
      this.stale.overview = true;
    }
    if (!this.job && (this.stale.detail || this.stale.overview)) this.startJob(!this.stale.detail);
    const { job } = this;
    const deadline = performance.now() + SLICE_MS;
    while (job && performance.now() < deadline) {
      if (job.steps.next().done) {
        this.spare = (job.isOverview ? this.overview : this.detail)?.canvas;
        this[job.isOverview ? "overview" : "detail"] = job.pen;
        this.job = undefined;
        this.stale.screen = true;
        return;
      }
      // A canvas only queues its drawing. Reading a pixel makes it paint now, inside this frame's budget.
      job.pen.context.getImageData(0, 0, 1, 1);
    }
  }

  private startJob(isOverview: boolean): void {
    const view = isOverview ? this.fitting(this.bounds) : this.view;
    const pen = new CanvasPen(this.spare ?? document.createElement("canvas"), view, { willReadFrequently: true });
    this.job = { pen, steps: drawMap(pen, this.scene, this.strokes, view, this.layers), isOverview };
    this.stale[isOverview ? "overview" : "detail"] = false;
  }

  private show(): void {
    const { view, scene, overview, detail } = this;
    const pen = new CanvasPen(this.canvas, view);
    if (overview && detail?.view !== view) pen.paste(overview);
    if (detail) pen.paste(detail);
    if (scene.route) drawRoute(pen, scene.route, view);
    drawLines(pen, this.selection, view, COLOURS.selection);
    if (this.layers.findings) drawMarks(pen, scene.marks, view);
    this.stale.screen = false;
  }
}
