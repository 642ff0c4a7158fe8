import { listSome } from "../../base/wording.js";
import type { GtaVFigures } from "../../gta/v/model/figures.js";
import { figureLines, tableLines } from "../report.js";

const MOST_NAMED = 12;

export function describeFigures(title: string, figures: GtaVFigures): string[] {
  const { squares, linkRecords, junctions, bounds, linksToSquaresNotGiven, squaresNotGiven = [] } = figures;
  const named = listSome(squaresNotGiven, MOST_NAMED);
  const ranges = ["x", "y", "z"].map((axis, index) => [axis, bounds && `${bounds.min[index]} to ${bounds.max[index]}`]);
  return [
    title,
    ...figureLines({
      ...(squares === undefined ? {} : { squares, "link records": linkRecords, junctions }),
      "links to squares not given": linksToSquaresNotGiven ? `${linksToSquaresNotGiven} (${named})` : undefined,
      ...Object.fromEntries(ranges),
    }),
    ...tableLines(
      ["", "nodes", "links"],
      (["vehicle", "pedestrian"] as const).map((kind) => [kind, figures[kind].nodes, figures[kind].links]),
    ),
  ];
}
