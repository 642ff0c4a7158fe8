// The names that the player typed, placed for the map. Descriptions of unnamed things would only crowd it.

import { pointOnCurve } from "../../graph/curve.js";
import type { Traffic } from "../../traffic/model.js";
import type { Label } from "../scene.js";

/** A street's name is offered at the middle of each of its roads, or of as many as keep the page small. */
const MOST_STREET_LABELS = 5000;

/** Streets, the longest first, and then districts. */
export function sceneLabels(traffic: Traffic): Label[] {
  return [...streetLabels(traffic), ...districtLabels(traffic)].filter(({ x, y }) => Number.isFinite(x + y));
}

function streetLabels({ roads: { curves, street }, streets }: Traffic): Label[] {
  const roadsOf = new Map<number, number[]>();
  let count = 0;
  for (let road = 0; road < street.length; road++) {
    if (!streets.names[street[road]] || Number.isNaN(curves[12 * road])) continue;
    if (!roadsOf.has(street[road])) roadsOf.set(street[road], []);
    roadsOf.get(street[road])?.push(road);
    count++;
  }
  const stride = Math.ceil(count / MOST_STREET_LABELS);
  const labels = [...roadsOf].flatMap(([own, roads]) => {
    const middles = roads.map((road) => middleOf(curves.subarray(12 * road, 12 * road + 12)));
    const sumOf = (key: keyof (typeof middles)[0]): number => middles.reduce((sum, middle) => sum + middle[key], 0);
    const [span, east, north] = [Math.round(sumOf("length")), sumOf("x") / roads.length, sumOf("y") / roads.length];
    // From the street's centre outwards, since a name at its end would stick out.
    return middles
      .sort((a, b) => Math.hypot(a.x - east, a.y - north) - Math.hypot(b.x - east, b.y - north))
      .filter((_, at) => at % stride === 0)
      .map(({ x, y, angle }) => ({ text: streets.labels[own], x, y, span, angle }));
  });
  return labels.sort((a, b) => b.span - a.span);
}

/** The angle never turns text upside down. */
function middleOf(curve: Float32Array): Record<"x" | "y" | "length" | "angle", number> {
  const [x, y] = pointOnCurve(curve, 0.5).map(Math.round);
  const [east, north] = [curve[9] - curve[0], curve[10] - curve[1]];
  return { x, y, length: Math.hypot(east, north), angle: Math.round((Math.atan(north / east) * 180) / Math.PI) || 0 };
}

function districtLabels({ districts: { names, outlines } }: Traffic): Label[] {
  return names.flatMap((text, district) => {
    if (!text) return [];
    const [[west, east], [south, north]] = [0, 1].map((axis) => {
      const sorted = outlines[district].filter((_, at) => at % 2 === axis).sort();
      return [sorted[0], sorted[sorted.length - 1]];
    });
    return { text, x: (west + east) / 2, y: (south + north) / 2, span: east - west };
  });
}
