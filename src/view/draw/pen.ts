/** What a map is drawn with: a canvas in the page, or SVG. In pixels. */
export interface Pen {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  curveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void;
  circle(x: number, y: number, radius: number): void;
  /** These two paint what was traced since the last of them. */
  stroke(colour: string, width: number): void;
  fill(colour: string): void;
  text(text: string, x: number, y: number, colour: string, size: number): void;
}

/** An arrowhead at (x, y) that points along (right, down). */
export function traceChevron(pen: Pen, x: number, y: number, right: number, down: number, size: number): void {
  const length = Math.hypot(right, down);
  const [dx, dy] = [(size * right) / length, (size * down) / length];
  pen.moveTo(x - dx - dy * 1.2, y - dy + dx * 1.2);
  pen.lineTo(x + dx, y + dy);
  pen.lineTo(x - dx + dy * 1.2, y - dy - dx * 1.2);
}
