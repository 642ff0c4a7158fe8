import type { Bezier4x3, Vector3 } from "../../serialization/interfaces.js";

/** On the ground, in metres. */
export interface GroundPoint {
  readonly x: number;
  readonly z: number;
}

export type WayKind = "street" | "arterial" | "ring" | "footpath" | "rail" | "waterway" | "taxiway" | "airway";

/** A stretch between two junctions. Links meet where they share the same Point object. */
export interface Link<Junction extends GroundPoint = GroundPoint> {
  readonly kind: WayKind;
  /** The same object for links that were laid as one way. */
  readonly way: object;
  readonly from: Junction;
  readonly to: Junction;
  /** Unit directions at its two ends. */
  readonly leaving: GroundPoint;
  readonly arriving: GroundPoint;
  readonly length: number;
}

/** Much like a sine with a period of 1. */
export function wave(turns: number): number {
  const phase = 2 * (turns - Math.floor(turns)) - 1;
  return 4 * phase * (1 - Math.abs(phase));
}

export function norm(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}

export function distance(from: GroundPoint, to: GroundPoint): number {
  return norm(to.x - from.x, to.z - from.z);
}

export function direction(from: GroundPoint, to: GroundPoint): GroundPoint {
  const length = distance(from, to);
  return { x: (to.x - from.x) / length, z: (to.z - from.z) / length };
}

/** The whole numbers from `first` to `last`. */
export function span(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** A smooth way through the junctions. It is a loop if it ends where it starts. */
export function linksThrough<Junction extends GroundPoint>(
  kind: WayKind,
  junctions: readonly Junction[],
): Link<Junction>[] {
  const last = junctions.length - 1;
  const loop = junctions[0] === junctions[last];
  const headings = junctions.map((here, index) =>
    direction(
      junctions[index - 1] ?? (loop ? junctions[last - 1] : here),
      junctions[index + 1] ?? (loop ? junctions[1] : here),
    ),
  );
  return junctions.slice(1).map((to, index) => {
    const from = junctions[index];
    return {
      kind,
      way: junctions,
      from,
      to,
      leaving: headings[index],
      arriving: headings[index + 1],
      length: distance(from, to),
    };
  });
}

/** On gently rolling ground. Quarters of a metre are exact in an f32, and compress well. */
export function onGround({ x, z }: GroundPoint): Vector3 {
  const snap = (metres: number): number => Math.round(metres * 4) / 4;
  return { x: snap(x), y: Math.round(40 + 4 * wave(x / 5000) * wave(z / 4000)), z: snap(z) };
}

/** The link's curve, moved to its right by `offset` metres, and ending `setback` metres short of its junctions. */
export function curveOf({ from, to, leaving, arriving, length }: Link, offset: number, setback = 0): Bezier4x3 {
  const near = ({ x, z }: GroundPoint, heading: GroundPoint, ahead: number): Vector3 =>
    onGround({ x: x + heading.x * ahead + heading.z * offset, z: z + heading.z * ahead - heading.x * offset });
  return {
    a: near(from, leaving, setback),
    b: near(from, leaving, length / 3),
    c: near(to, arriving, -length / 3),
    d: near(to, arriving, -setback),
  };
}

export function reversed({ a, b, c, d }: Bezier4x3): Bezier4x3 {
  return { a: d, b: c, c: b, d: a };
}

/** From the end of one curve to the start of another, leaving and arriving in their directions. */
export function curveBetween({ c: before, d: a }: Bezier4x3, { a: d, b: after }: Bezier4x3): Bezier4x3 {
  const reach = Math.max(3, 0.4 * distance(a, d));
  const beyond = (inner: GroundPoint, end: GroundPoint): Vector3 => {
    const heading = distance(inner, end) > 0 ? direction(inner, end) : { x: 0, z: 0 };
    return onGround({ x: end.x + reach * heading.x, z: end.z + reach * heading.z });
  };
  return { a, b: beyond(before, a), c: beyond(after, d), d };
}

export function pointOn({ a, b, c, d }: Bezier4x3, t: number): Vector3 {
  const s = 1 - t;
  const along = (axis: keyof GroundPoint): number =>
    s * s * s * a[axis] + 3 * s * t * (s * b[axis] + t * c[axis]) + t * t * t * d[axis];
  return onGround({ x: along("x"), z: along("z") });
}

/** The links that meet at each junction. */
export function linksByJunction<T extends Link>(links: readonly T[]): Map<GroundPoint, T[]> {
  const meeting = new Map<GroundPoint, T[]>();
  for (const link of links) {
    for (const end of [link.from, link.to]) meeting.set(end, [...(meeting.get(end) ?? []), link]);
  }
  return meeting;
}

/** Those of the links that can be reached from `start`, in their order. */
export function reachable<T extends Link>(links: readonly T[], start: GroundPoint): T[] {
  const meeting = linksByJunction(links);
  const reached = new Set([start]);
  for (const junction of reached) {
    for (const { from, to } of meeting.get(junction) ?? []) reached.add(from).add(to);
  }
  return links.filter(({ from }) => reached.has(from));
}
