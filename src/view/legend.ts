import type { Scene } from "./scene.js";
import { COLOURS, type Stroke } from "./style.js";

export interface LegendEntry {
  readonly label: string;
  readonly colour: string;
  readonly shape: "line" | "ring";
}

/** What is drawn on top comes first. */
export function legendOf({ marks, route }: Scene, strokes: readonly Stroke[]): LegendEntry[] {
  const severities = (["error", "warning"] as const).filter((severity) =>
    marks.some(({ finding, position }) => position && finding.severity === severity),
  );
  return [
    ...(route ? [{ label: "route", colour: COLOURS.route, shape: "line" } as const] : []),
    ...strokes.toReversed().map(({ label, colour }) => ({ label, colour, shape: "line" }) as const),
    ...severities.map((severity) => ({ label: severity, colour: COLOURS[severity], shape: "ring" }) as const),
  ];
}
