// The game's value types, as plain data.

export interface Vector2<T = number> {
  x: T;
  y: T;
}
export interface Vector3<T = number> extends Vector2<T> {
  z: T;
}
export interface Vector4<T = number> extends Vector3<T> {
  w: T;
}

export type Quaternion = Vector4;
/** Four u32. */
export type Hash128 = Vector4;

/** Floats for `Color`, bytes for `Color32`. */
export interface Color {
  r: number;
  g: number;
  b: number;
  a: number;
}

/** The control points of a cubic curve. */
export interface Bezier4x3 {
  a: Vector3;
  b: Vector3;
  c: Vector3;
  d: Vector3;
}
