import { distance, type GroundPoint, type Link, linksThrough, span } from "./geometry.js";
import type { Site } from "./site.js";

/** The railway, the river's waterway, and an airfield with a road to the nearest of `roadEnds`. */
export function layTransport(site: Site, roadEnds: readonly GroundPoint[]): Link[] {
  const across = span(-site.radius - 1, site.radius + 1);
  const [railStart, railEnd] = [-site.radius, site.radius].map((v) => site.place(site.railway(v), v));
  // A railway cannot wind as the streets do, so it keeps close to the straight line between its ends.
  const railway = span(-site.radius, site.radius).map((v) => {
    const along = (v + site.radius) / (2 * site.radius);
    const bow = 4 * along * (1 - along);
    const middle = site.place(site.railway(0), 0);
    const between = (axis: keyof GroundPoint): number =>
      railStart[axis] +
      along * (railEnd[axis] - railStart[axis]) +
      bow * (middle[axis] - (railStart[axis] + railEnd[axis]) / 2);
    return { x: between("x"), z: between("z") };
  });
  const waterway = across.map((u) => site.place(u, site.river));
  return [...linksThrough("rail", railway), ...linksThrough("waterway", waterway), ...layAirfield(site, roadEnds)];
}

function layAirfield(site: Site, roadEnds: readonly GroundPoint[]): Link[] {
  const origin = site.place(-0.72 * site.radius, 0.8 * site.radius);
  const at = (along: number, aside: number): GroundPoint => ({
    x: origin.x + 0.8 * along - 0.6 * aside,
    z: origin.z + 0.6 * along + 0.8 * aside,
  });
  const runway = span(-2, 2).map((step) => at(140 * step, 0));
  const apron = span(-1, 1).map((step) => at(170 * step, -55));
  const terminal = at(0, -80);
  const nearest = roadEnds.reduce((best, end) => (distance(end, terminal) < distance(best, terminal) ? end : best));
  return [
    ...linksThrough("taxiway", runway),
    ...linksThrough("taxiway", [runway[0], ...apron, runway[4]]),
    ...linksThrough("taxiway", [apron[1], runway[2]]),
    ...linksThrough("airway", [runway[4], at(360, 0), at(440, 0)]),
    ...linksThrough("street", [nearest, terminal]),
  ];
}
