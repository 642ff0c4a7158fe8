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
  const named = [...street.keys()].filter((road) => streets.names[street[road]]);
  const chordOf = (road: number): [number, number] => [
    curves[12 * road + 9] - curves[12 * road],
    curves[12 * road + 10] - curves[12 * road + 1],
  ];
  const spans = new Float64Array(streets.count);
  for (const road of named) spans[street[road]] += Math.hypot(...chordOf(road)) || 0;
  const stride = Math.ceil(named.length / MOST_STREET_LABELS);
  const labels = named
    .filter((_, at) => at % stride === 0)
    .map((road) => {
      const [x, y] = pointOnCurve(curves.subarray(12 * road, 12 * road + 12), 0.5).map(Math.round);
      const [east, north] = chordOf(road);
      // Never upside down.
      const angle = Math.round((Math.atan(north / east) * 180) / Math.PI) || 0;
      return { text: streets.labels[street[road]], x, y, span: Math.round(spans[street[road]]), angle };
    });
  return labels.sort((a, b) => b.span - a.span);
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
