/** What a map is drawn with: a canvas in the page, or SVG. In pixels. */
export interface Pen {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  curveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void;
  circle(x: number, y: number, radius: number): void;
  /** These two paint what was traced since the last of them. */
  stroke(colour: string, width: number): void;
  fill(colour: string): void;
  /** It starts at (x, y). With an angle, it is centred there instead, and turned anticlockwise by so many degrees. */
  text(text: string, x: number, y: number, colour: string, size: number, angle?: number): void;
}

/** An arrowhead at (x, y) that points along (right, down). */
export function traceChevron(pen: Pen, x: number, y: number, right: number, down: number, size: number): void {
  const length = Math.hypot(right, down);
  const [dx, dy] = [(size * right) / length, (size * down) / length];
  pen.moveTo(x - dx - dy * 1.2, y - dy + dx * 1.2);
  pen.lineTo(x + dx, y + dy);
  pen.lineTo(x - dx + dy * 1.2, y - dy - dx * 1.2);
}

const BATCH = 200;

/** Traces the items, and paints and pauses after every few. `trace` gives false for one that it leaves out. */
export function* inBatches<Item>(
  items: Iterable<Item>,
  trace: (item: Item) => unknown,
  paint: () => void,
): Generator<void> {
  let traced = 0;
  for (const item of items) {
    if (trace(item) === false || ++traced % BATCH > 0) continue;
    paint();
    yield;
  }
  if (traced % BATCH > 0) paint();
}
