import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import type { PathGraph } from "../../graph/graph.js";
import { GTA_V_RULES } from "../../gta/v/check/check-network.js";
import { diffGtaVPaths } from "../../gta/v/check/diff.js";
import { YndNetwork } from "../../gta/v/model/network.js";
import type { GtaVPathList } from "../../gta/v/model/path-list.js";
import { gtaVGraph } from "../../gta/v/model/to-graph.js";
import type { Scene } from "../../view/scene.js";
import type { Dataset, Difference, Report, Request } from "../format.js";
import { listScene } from "./scene.js";

/** What GTA V's forms share. */
export abstract class GtaVDataset implements Dataset {
  abstract readonly decode: Dataset["decode"];
  /** One list, or the networks with the mainland first. */
  protected abstract readonly parts: readonly (YndNetwork | GtaVPathList)[];
  /** Whether `pathList` gives Cayo Perico. */
  protected abstract readonly isIsland: boolean;
  readonly rules = Object.keys(GTA_V_RULES);

  private islandNoted = false;

  constructor(protected readonly request: Request) {}

  abstract info(): Promise<Report>;

  /**
   * Nodes and connections as two plain lists, whatever the input's form. Of two networks it is the mainland, unless
   * `--network` says otherwise. The links of a damaged text file may name nodes that are not there.
   */
  abstract pathList(): GtaVPathList;

  /** The findings in the part that `pathList` gives. */
  protected abstract checkMapped(): Finding[];

  async graph(): Promise<PathGraph> {
    return gtaVGraph(this.pathList());
  }

  async scene(withFindings: boolean): Promise<Scene> {
    return listScene(this.pathList(), withFindings ? this.checkMapped() : [], this.isIsland, this.request.inputs);
  }

  async diff(other: Dataset): Promise<Iterable<Difference>> {
    if (!(other instanceof GtaVDataset)) throw new PathpackError("usage", "both inputs must be GTA V path data");
    if (this.request.options.has("layered"))
      throw new PathpackError("usage", "--layered compares squares, not a paths.ipl or paths.xml");
    const sides = [this.parts, other.parts];
    const bothGrids = sides.every(([first]) => first instanceof YndNetwork);
    if (!bothGrids && sides.some((parts) => parts.length > 1)) this.noteIslandLeftOut();
    const pairs = bothGrids
      ? [false, true].map((island) => sides.map((parts) => networkAmong(parts, island)))
      : [sides.map(([first]) => first)];
    function* differences(): Generator<Difference> {
      for (const [a, b] of pairs) yield* diffGtaVPaths(a, b);
    }
    return differences();
  }

  protected noteIslandLeftOut(): void {
    if (this.islandNoted) return;
    this.islandNoted = true;
    this.request.host.note("Cayo Perico is a network of its own and is left out; --network island takes it");
  }
}

function networkAmong(parts: readonly (YndNetwork | GtaVPathList)[], island: boolean): YndNetwork | GtaVPathList {
  return parts.find((part) => part instanceof YndNetwork && part.isIsland === island) ?? new YndNetwork([], island);
}
