import type { Mark, Scene } from "../scene.js";
import { COLOURS } from "./colours.js";
import type { Drawing } from "./draw-map.js";

export interface LegendEntry {
  readonly label: string;
  readonly colour: string;
  readonly shape: "line" | "ring" | "dot";
}

/** What is drawn on top comes first. */
export function legendOf({ route }: Scene, { strokes, marks, jams, removed }: Drawing): LegendEntry[] {
  const has = (severity: string) => (mark: Mark) => mark.position && mark.finding.severity === severity;
  const entries: (LegendEntry | false | undefined)[] = [
    route && { label: "route", colour: COLOURS.route, shape: "line" },
    removed.length > 0 && { label: "removed road", colour: COLOURS.removed, shape: "line" },
    ...strokes
      .toReversed()
      .sort((a, b) => (b.group ?? 0) - (a.group ?? 0))
      .map(({ label, colour }): LegendEntry => ({ label, colour, shape: "line" })),
    jams.length > 0 && { label: "jam", colour: COLOURS.jam, shape: "dot" },
    marks.some(has("error")) && { label: "error", colour: COLOURS.error, shape: "ring" },
    marks.some(has("warning")) && { label: "warning", colour: COLOURS.warning, shape: "ring" },
  ];
  return entries.filter((entry): entry is LegendEntry => typeof entry === "object" && entry.label !== "");
}
