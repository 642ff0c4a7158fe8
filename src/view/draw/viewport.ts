import type { Bounds } from "../scene.js";

export const MAX_SCALE = 80;
const SCALE_BAR_PIXELS = 110;

/** Which part of the world a picture shows. North is up. */
export class Viewport {
  constructor(
    /** The world position of the picture's centre. */
    readonly x: number,
    readonly y: number,
    /** Pixels to a world unit. */
    readonly scale: number,
    readonly width: number,
    readonly height: number,
  ) {}

  static fitting({ minX, minY, maxX, maxY }: Bounds, width: number, height: number, margin: number): Viewport {
    const room = (pixels: number): number => Math.max(pixels - 2 * margin, 1);
    const scale = Math.min(room(width) / (maxX - minX), room(height) / (maxY - minY), MAX_SCALE / 10);
    return new Viewport((minX + maxX) / 2, (minY + maxY) / 2, scale, width, height);
  }

  left(x: number): number {
    return (x - this.x) * this.scale + this.width / 2;
  }
  top(y: number): number {
    return (this.y - y) * this.scale + this.height / 2;
  }
  worldX(left: number): number {
    return (left - this.width / 2) / this.scale + this.x;
  }
  worldY(top: number): number {
    return this.y - (top - this.height / 2) / this.scale;
  }

  shows(x: number, y: number, margin = 0): boolean {
    return (
      Math.abs(x - this.x) * this.scale <= this.width / 2 + margin &&
      Math.abs(y - this.y) * this.scale <= this.height / 2 + margin
    );
  }

  contains(other: Viewport): boolean {
    const showsCorner = (left: number, top: number): boolean => this.shows(other.worldX(left), other.worldY(top), 1);
    return showsCorner(0, 0) && showsCorner(other.width, other.height);
  }

  panned(right: number, down: number): Viewport {
    return new Viewport(this.x - right / this.scale, this.y + down / this.scale, this.scale, this.width, this.height);
  }

  /** Keeps the top left corner where it is, so that nothing moves under the pointer. */
  resized(width: number, height: number): Viewport {
    return new Viewport(this.worldX(width / 2), this.worldY(height / 2), this.scale, width, height);
  }

  /** Keeps the world point under (left, top) where it is. */
  zoomed(factor: number, left: number, top: number, minScale: number): Viewport {
    const scale = Math.min(Math.max(this.scale * factor, minScale), MAX_SCALE);
    const centred = new Viewport(this.worldX(left), this.worldY(top), scale, this.width, this.height);
    return centred.panned(left - this.width / 2, top - this.height / 2);
  }

  /** The longest round length that fits the bar. A unit is a metre, or about one. */
  scaleBar(): { pixels: number; label: string } {
    const most = SCALE_BAR_PIXELS / this.scale;
    const power = 10 ** Math.floor(Math.log10(most));
    const length = power * ([5, 2].find((step) => step * power <= most) ?? 1);
    return { pixels: length * this.scale, label: length >= 1000 ? `${length / 1000} km` : `${length} m` };
  }
}
