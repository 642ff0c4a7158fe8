import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { listSome } from "../../base/wording.js";
import { NETWORKS, positionOf } from "../../graph/graph.js";
import { diffGtaVPaths } from "../../gta/v/check/diff.js";
import { GTA_V_RULE_TABLE, GTA_V_RULES } from "../../gta/v/check/rules.js";
import { GTA_V_SPECIAL_NAMES, GTA_V_SPEED_NAMES } from "../../gta/v/model/fields.js";
import type { GtaVFigures } from "../../gta/v/model/figures.js";
import { GRID, ISLAND_OFFSET } from "../../gta/v/model/grid.js";
import { YndNetwork } from "../../gta/v/model/network.js";
import { type GtaVPathList, isDangling } from "../../gta/v/model/path-list.js";
import { gtaVGraph } from "../../gta/v/model/to-graph.js";
import { graphScene } from "../../view/graph-scene.js";
import type { Mark, Scene } from "../../view/scene.js";
import { layerNames, withShownFiles } from "../../view/shown-files.js";
import type { Dataset, Difference, Input, Report, Request } from "../format.js";
import { otherNetworkGap, remediesOf } from "../gta-options.js";
import { figureLines, tableLines } from "../report.js";
import { gtaVFlagsOf } from "./flags.js";

/** What GTA V's forms share. */
export abstract class GtaVDataset implements Dataset {
  abstract readonly decode: Dataset["decode"];
  /** One list, or the networks with the mainland first. */
  protected abstract readonly parts: readonly (YndNetwork | GtaVPathList)[];
  readonly rules = Object.keys(GTA_V_RULES);

  constructor(protected readonly request: Request) {}

  abstract info(): Promise<Report>;

  async diff(other: Dataset): Promise<Iterable<Difference>> {
    if (!(other instanceof GtaVDataset)) throw new PathpackError("usage", "both inputs must be GTA V path data");
    if (gtaVFlagsOf(this.request).layered)
      throw new PathpackError("usage", "--layered compares squares, not a paths.ipl or paths.xml");
    const sides = [this.parts, other.parts];
    const bothGrids = sides.every(([first]) => first instanceof YndNetwork);
    if (!bothGrids && sides.some((parts) => parts.length > 1)) this.recordIslandLeftOut();
    const pairs = bothGrids
      ? [false, true].map((island) => sides.map((parts) => networkAmong(parts, island)))
      : [sides.map(([first]) => first)];
    function* differences(): Generator<Difference> {
      for (const [a, b] of pairs) yield* diffGtaVPaths(a, b);
    }
    return differences();
  }

  protected recordIslandLeftOut(): void {
    this.request.host.coverage.add(otherNetworkGap("Cayo Perico", "island"));
  }
}

function networkAmong(parts: readonly (YndNetwork | GtaVPathList)[], island: boolean): YndNetwork | GtaVPathList {
  return parts.find((part) => part instanceof YndNetwork && part.isIsland === island) ?? new YndNetwork([], island);
}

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

export function listScene(
  list: GtaVPathList,
  findings: readonly Finding[],
  isIsland: boolean,
  inputs: readonly Input[],
  other?: Scene["otherMap"] & { findings: readonly Finding[] },
): Scene {
  const graph = gtaVGraph(list);
  const byName = new Map(graph.nodes.names.map((name, node) => [name, node]));
  const byLinkLine = new Map(
    list.links.map(({ line, source, target }) => [line, list.nodes[source] ? source : target]),
  );
  const files = layerNames(inputs);
  const marks = findings.map((found): Mark => {
    const node = byName.get(String(found.node)) ?? (found.line ? byLinkLine.get(found.line) : undefined);
    const finding = withShownFiles(found, files);
    if (node === undefined || !list.nodes[node]) return { finding, position: found.position };
    return { finding, node, position: positionOf(graph, node), network: NETWORKS[graph.nodes.networks[node]] };
  });
  for (const found of other?.findings ?? []) marks.push({ finding: withShownFiles(found, files), otherMap: true });
  const drawn = list.links.filter((link) => !isDangling(list, link));
  return graphScene(graph, {
    title: sceneTitle(isIsland),
    marks,
    remedies: remediesOf(marks, GTA_V_RULE_TABLE),
    otherMap: other && { network: other.network, title: other.title },
    grid: { ...GRID, first: isIsland ? ISLAND_OFFSET : 0 },
    linkNumbers: { width: Float32Array.from(drawn, ({ width }) => width) },
    valueNames: { speed: GTA_V_SPEED_NAMES, special: GTA_V_SPECIAL_NAMES },
  });
}

export const sceneTitle = (isIsland: boolean): string => (isIsland ? "GTA V, Cayo Perico" : "GTA V");
