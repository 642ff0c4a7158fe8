import type { Random } from "../random.js";
import { type GroundPoint, type Link, linksThrough, norm, reachable, span, type WayKind } from "./geometry.js";
import type { Site } from "./site.js";

/** A junction of the grid, with its place in blocks. */
interface Corner extends GroundPoint {
  readonly u: number;
  readonly v: number;
  readonly onRing: boolean;
}

type Cell = readonly [u: number, v: number];

const ARTERIAL_SPACING = 5;

/** The roads and footpaths. Every road can be reached by car from every other, and every footpath on foot. */
export function layStreets(site: Site, random: Random): Link[] {
  const { radius } = site;
  const ringCells = traceRing(site);
  const onRing = new Set(ringCells.map(String));
  const lines = span(-radius, radius);
  const grid = lines.map((u) => lines.map((v) => cornerAt(site, u, v, onRing.has(`${u},${v}`), random)));
  const at = (u: number, v: number): Corner => grid[u + radius][v + radius];

  const ring = linksThrough(
    "ring",
    [...ringCells, ringCells[0]].map(([u, v]) => at(u, v)),
  );
  const avenue = linksThrough(
    "arterial",
    span(0, Math.round(0.7 * radius)).map((step) => at(step, step)),
  );
  const candidates = lines.flatMap((line) => {
    const kind = line % ARTERIAL_SPACING === 0 ? "arterial" : "street";
    return [lines.map((v) => at(line, v)), lines.map((u) => at(u, line))].flatMap((way) => linksThrough(kind, way));
  });
  const links = [...avenue, ...candidates].flatMap((link) => {
    const kind = link.from.onRing && link.to.onRing ? undefined : builtAs(link, site, random);
    return kind ? [{ ...link, kind }] : [];
  });

  const roads = reachable([...ring, ...links.filter(({ kind }) => kind !== "footpath")], ring[0].from);
  return reachable([...roads, ...links.filter(({ kind }) => kind === "footpath")], ring[0].from);
}

function cornerAt(site: Site, u: number, v: number, onRing: boolean, random: Random): Corner {
  const stretch = onRing ? site.ringRadius(u, v) / norm(u, v) : 1;
  const onBigRoad = onRing || u % ARTERIAL_SPACING === 0 || v % ARTERIAL_SPACING === 0 || u === v;
  const play = onBigRoad ? 0 : site.inPark(u, v) ? 0.3 : site.density(u, v) < 1 ? 0.16 : 0.04;
  const nudge = (): number => random.between(-play, play);
  return { u, v, onRing, ...site.place(u * stretch + nudge(), v * stretch + nudge()) };
}

/** The grid's corners nearest to the ring, in order. Each is a neighbour of the last, so no street is passed over. */
function traceRing(site: Site): Cell[] {
  const steps = span(-4 * site.radius, 4 * site.radius - 1).map((step) => step / (4 * site.radius));
  const around = [
    ...steps.map((step) => [1, step]),
    ...steps.map((step) => [-step, 1]),
    ...steps.map((step) => [-1, -step]),
    ...steps.map((step) => [step, -1]),
  ].map(([u, v]): Cell => {
    const stretch = site.ringRadius(u, v) / norm(u, v);
    return [Math.round(u * stretch), Math.round(v * stretch)];
  });
  const cells = [...new Map(around.map((cell) => [String(cell), cell])).values()];
  const touch = (a: Cell, b: Cell): boolean => Math.abs(a[0] - b[0]) <= 1 && Math.abs(a[1] - b[1]) <= 1;
  const kept = [cells[0]];
  for (let index = 1; index < cells.length; index++) {
    if (!touch(kept[kept.length - 1], cells[(index + 1) % cells.length])) kept.push(cells[index]);
  }
  return kept;
}

/** What is built on this stretch of the grid, if anything. */
function builtAs({ kind, from, to }: Link<Corner>, site: Site, random: Random): WayKind | undefined {
  const density = site.density((from.u + to.u) / 2, (from.v + to.v) / 2);
  if (kind === "arterial") {
    const leavesTown = [from, to].every(({ u, v }) => u === 0 || v === 0 || u === v);
    return leavesTown || density > 0 ? kind : undefined;
  }
  if (density <= 0) return undefined;
  if (from.v < site.river !== to.v < site.river) return density > 1 && random.chance(0.15) ? "footpath" : undefined;
  if (site.inPark(from.u, from.v) || site.inPark(to.u, to.v)) return random.chance(0.8) ? "footpath" : undefined;
  if (Math.abs(from.v - site.river) < 1 && from.v === to.v) return kind;
  const crossesRailway = from.u < site.railway(from.v) !== to.u < site.railway(to.v);
  const odds = crossesRailway ? 0.15 : from.onRing || to.onRing ? 0.55 : Math.min(0.9, 0.58 + 0.22 * density);
  if (random.chance(odds)) return kind;
  return !crossesRailway && random.chance(0.12) ? "footpath" : undefined;
}
