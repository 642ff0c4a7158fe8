import type { Label } from "../scene.js";
import { COLOURS } from "./colours.js";
import type { Pen } from "./pen.js";
import type { Viewport } from "./viewport.js";

const SIZE = 12;
/** Roughly, since an SVG cannot measure its text. */
const LETTER_WIDTH = 0.6 * SIZE;
/** In pixels: how far beside its street a name stands, and how far from the same name again. */
const [BESIDE, REPEAT] = [9, 520];
/** A name is drawn once what it names is this many times as long on screen. */
const ROOM = 2.5;
const MOST_DRAWN = 40;

interface Box {
  readonly text: string;
  readonly left: number;
  readonly top: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
}

/** Those that fit whole in the view, and touch no earlier one. */
export function drawLabels(pen: Pen, labels: readonly Label[], view: Viewport): void {
  const drawn: Box[] = [];
  for (const { text, x, y, span, angle } of labels) {
    const length = LETTER_WIDTH * text.length;
    if (span * view.scale < ROOM * length || !view.shows(x, y, -length / 2 - SIZE)) continue;
    const turn = ((angle ?? 0) * Math.PI) / 180;
    const [sine, cosine] = [Math.sin(turn), Math.cos(turn)];
    const [left, top] = [view.left(x) - BESIDE * sine, view.top(y) - BESIDE * cosine];
    const [halfWidth, halfHeight] = [cosine, Math.abs(sine)].map((share) => (share * length) / 2 + SIZE);
    const box = { text, left, top, halfWidth, halfHeight };
    if (drawn.some((other) => clash(box, other))) continue;
    if (angle === undefined) pen.text(text.toUpperCase(), left, top, COLOURS.faintText, SIZE, 0);
    else pen.text(text, left, top, COLOURS.text, SIZE, angle);
    if (drawn.push(box) === MOST_DRAWN) return;
  }
}

function clash(a: Box, b: Box): boolean {
  const [across, down] = [Math.abs(a.left - b.left), Math.abs(a.top - b.top)];
  if (a.text === b.text && Math.hypot(across, down) < REPEAT) return true;
  return across < a.halfWidth + b.halfWidth && down < a.halfHeight + b.halfHeight;
}
