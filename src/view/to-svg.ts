import { plural } from "../base/wording.js";
import { COLOURS } from "./draw/colours.js";
import { type Drawing, drawMap, legendOf } from "./draw/draw-map.js";
import { drawHighlight, routeHighlight } from "./draw/draw-symbols.js";
import { transitDrawingOf } from "./draw/draw-transit.js";
import type { Pen } from "./draw/pen.js";
import { strokesOf, TRANSIT } from "./draw/strokes.js";
import { Viewport } from "./draw/viewport.js";
import { escapeMarkup } from "./markup.js";
import { checkScene, type Scene, sceneBounds } from "./scene.js";

const MARGIN = 28;
const SIDEBAR = 230;
const LONG_SIDE = 1100;
const MIN_SIDE = 520;
const MOST_NOTE_LINES = 6;

/**
 * A still picture of the scene, or of its route if it has one.
 *
 * @example
 * const svg = sceneToSvg({ ...graphScene(graph, { title: "Roads" }), flag: "lanes" });
 */
export function sceneToSvg(scene: Scene): string {
  checkScene(scene);
  const bounds = sceneBounds(scene);
  const [across, up] = [bounds.maxX - bounds.minX, bounds.maxY - bounds.minY];
  const [width, height] = [across, up].map((span) =>
    Math.max(Math.round((LONG_SIDE * span) / Math.max(across, up, 1)), MIN_SIDE),
  );
  const view = Viewport.fitting(bounds, width, height, scene.route ? 3 * MARGIN : MARGIN);
  const { flag, marks, jams = [], labels = [] } = scene;
  const strokes = strokesOf(scene, { flag });
  const transit = flag === TRANSIT && scene.transit ? transitDrawingOf(scene, scene.transit) : undefined;
  const drawing: Drawing = {
    strokes,
    marks,
    jams,
    labels: transit?.labels ?? labels,
    transit,
    removed: [],
    grid: true,
    arrows: true,
    nodes: true,
  };

  const map = new SvgPen();
  for (const _ of drawMap(map, scene, drawing, view));
  if (scene.route) drawHighlight(map, routeHighlight(scene.route), view);

  const side = new SvgPen();
  side.text(scene.title.length > 20 ? `${scene.title.slice(0, 19)}…` : scene.title, MARGIN, 48, COLOURS.text, 19);
  const figures = [...scene.subtitle.split(", "), ...noteLines(scene.notes)];
  for (const [row, figure] of figures.entries()) side.text(figure, MARGIN, 72 + 18 * row, COLOURS.faintText, 13);
  for (const [row, { label, colour, shape }] of legendOf(scene, drawing).entries()) {
    const y = 90 + 18 * figures.length + 22 * row;
    if (shape === "line") side.bar(MARGIN, y, 22);
    else side.circle(MARGIN + 11, y, 4);
    if (shape === "dot") side.fill(colour);
    else side.stroke(colour, shape === "ring" ? 1.5 : 3.5);
    side.text(label, MARGIN + 34, y + 4, COLOURS.text, 13);
  }
  const { pixels, label } = view.scaleBar();
  side.text("↑ N", MARGIN, height - 76, COLOURS.text, 13);
  side.text(label, MARGIN, height - 42, COLOURS.text, 13);
  side.bar(MARGIN, height - 32, pixels);
  side.stroke(COLOURS.text, 2);

  return `<svg xmlns="http://www.w3.org/2000/svg" width="${SIDEBAR + width}" height="${height}" viewBox="0 0 ${SIDEBAR + width} ${height}" font-family="system-ui, Segoe UI, sans-serif" stroke-linecap="round" stroke-linejoin="round" fill="none">
<title>${escapeMarkup(scene.title)}</title>
<rect width="100%" height="100%" fill="${COLOURS.background}"/>
<svg x="${SIDEBAR}" width="${width}" height="${height}">
${map.markup}</svg>
${side.markup}</svg>
`;
}

/** The start of what could not be read, in lines that fit the sidebar. */
function noteLines(notes: readonly string[] = []): string[] {
  const lines = notes.flatMap((note) => `! ${note}`.match(/\S.{0,27}(?=\s|$)|\S{28}/g) ?? []);
  return lines.length > MOST_NOTE_LINES
    ? [...lines.slice(0, MOST_NOTE_LINES - 1), `… ${plural(notes.length, "limit")} in all`]
    : lines;
}

class SvgPen implements Pen {
  markup = "";
  private path = "";

  moveTo(x: number, y: number): void {
    this.path += `M${numbers(x, y)}`;
  }
  lineTo(x: number, y: number): void {
    this.path += `L${numbers(x, y)}`;
  }
  curveTo(...coordinates: number[]): void {
    this.path += `C${numbers(...coordinates)}`;
  }
  circle(x: number, y: number, radius: number): void {
    const half = (side: number): string => `a${numbers(radius, radius, 0, 1, 0, 2 * side * radius, 0)}`;
    this.path += `M${numbers(x - radius, y)}${half(1)}${half(-1)}`;
  }
  bar(x: number, y: number, length: number): void {
    this.moveTo(x, y);
    this.lineTo(x + length, y);
  }
  stroke(colour: string, width: number): void {
    this.paint(`stroke="${colour}" stroke-width="${numbers(width)}"`);
  }
  fill(colour: string): void {
    this.paint(`fill="${colour}"`);
  }
  text(text: string, x: number, y: number, colour: string, size: number, angle?: number): void {
    const halo = `stroke="${COLOURS.background}" stroke-width="4" paint-order="stroke"`;
    const turned =
      angle === undefined ? "" : ` text-anchor="middle" transform="rotate(${numbers(-angle, x, y)})" ${halo}`;
    this.markup += `<text x="${numbers(x)}" y="${numbers(y)}" fill="${colour}" font-size="${size}"${turned}>${escapeMarkup(text)}</text>\n`;
  }

  private paint(attributes: string): void {
    if (this.path) this.markup += `<path ${attributes} d="${this.path}"/>\n`;
    this.path = "";
  }
}

function numbers(...values: number[]): string {
  return values.map((value) => Math.round(value * 10) / 10).join(" ");
}
