import { describeValue, wrongArgument } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { baseName } from "../../../base/file-names.js";

const SIDE = 32;
const SQUARE_SIZE = 512;
const ORIGIN = -8192;

export const GRID = { origin: ORIGIN, size: SQUARE_SIZE, side: SIDE } as const;
export const AREA_COUNT = SIDE * SIDE;
/** Cayo Perico's files are numbered by their area plus this. */
export const ISLAND_OFFSET = 1024;
/** Stored units a metre. */
export const XY_SCALE = 4;
export const Z_SCALE = 32;

export interface GtaVRegion {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export interface GtaVPosition {
  x: number;
  y: number;
  z: number;
}

/** The grid square that holds a point. Give the position as it was before quantising. */
export function yndAreaAt(x: number, y: number): number {
  if (typeof x !== "number" || typeof y !== "number")
    throw wrongArgument(typeof x === "number" ? y : x, "a number", "position");
  const [column, row] = [x, y].map((value) => Math.floor((value - ORIGIN) / SQUARE_SIZE));
  if (column >= 0 && column < SIDE && row >= 0 && row < SIDE) return row * SIDE + column;
  const expected = `x and y from ${ORIGIN} to below ${-ORIGIN}`;
  throw new PathpackError("out-of-range", "the position is off the grid", { expected, found: `${x}, ${y}` });
}

/** Takes an area, or the number of a Cayo Perico file. */
export function yndAreaBounds(area: number): GtaVRegion {
  checkSquareNumber(area);
  const minX = ORIGIN + (area % SIDE) * SQUARE_SIZE;
  const minY = ORIGIN + Math.floor((area % AREA_COUNT) / SIDE) * SQUARE_SIZE;
  return { minX, minY, maxX: minX + SQUARE_SIZE, maxY: minY + SQUARE_SIZE };
}

export function checkSquareNumber(number: number): void {
  if (Number.isInteger(number) && number >= 0 && number < ISLAND_OFFSET + AREA_COUNT) return;
  const expected = "0 to 1023, or 1024 more for Cayo Perico";
  throw new PathpackError("out-of-range", "the grid has no such square", { expected, found: describeValue(number) });
}

/** The number in a name such as `nodes489.ynd` or `nodes489.ynd.xml`. */
export function squareNumberIn(path: string): number | undefined {
  const digits = /(?:^|[\\/^])nodes(\d+)\.ynd(?:\.xml)?$/i.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The number in a name that a browser or a user has added to, such as `nodes1177 (1).ynd`, if it suits the area. */
export function squareNumberLike(path: string, area: number | undefined): number | undefined {
  const numbers = Array.from(baseName(path).matchAll(/nodes[ _-]?(\d{1,4})(?!\d)/gi), ([, digits]) => Number(digits));
  return numbers.find((number) => area === undefined || number === area || number === area + ISLAND_OFFSET);
}

/** Whether Cayo Perico has, or borders on, a square of this area: its files are 1177 to 1274. */
export function isUnderIsland(area: number): boolean {
  return area >= 153 && area <= 250 && area % SIDE >= 23 && area % SIDE <= 27;
}

export function distanceBetween(a: GtaVPosition, b: GtaVPosition): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

export function describePosition({ x, y, z }: GtaVPosition): string {
  return `(${x}, ${y}, ${z})`;
}

/** Edges count as inside. */
export function isInRegion({ x, y }: GtaVPosition, region: GtaVRegion): boolean {
  return x >= region.minX && x <= region.maxX && y >= region.minY && y <= region.maxY;
}

/** Toward zero, as the game's files have it. Adding 0 turns -0 into 0. */
function quantise(metres: number, scale: number): number {
  return Math.trunc(metres * scale) / scale + 0;
}

export function quantisePosition({ x, y, z }: GtaVPosition): GtaVPosition {
  return { x: quantise(x, XY_SCALE), y: quantise(y, XY_SCALE), z: quantise(z, Z_SCALE) };
}

/** For text made from stored values: a value that was printed with too few digits must not drop a whole step. */
export function requantise(metres: number, scale: number): number {
  const nearest = Math.round(metres * scale);
  return Math.abs(metres * scale - nearest) < 0.01 ? nearest / scale + 0 : quantise(metres, scale);
}

/** Whether storing a coordinate took more from it than printing it with too few digits could. */
export function wasTruncated(given: number, stored: number): boolean {
  return Math.abs(given - stored) >= 0.01 / XY_SCALE;
}
