import { attempt, PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { jsonLine, listSome, plural } from "../../base/wording.js";
import type { PathGraph } from "../../graph/graph.js";
import type { RoutePoint } from "../../graph/route.js";
import { checkYndNetwork } from "../../gta/v/check/check.js";
import { patchNetworks } from "../../gta/v/edit/patch.js";
import { type GtaVSelection, selector } from "../../gta/v/edit/selection.js";
import { yndPathList } from "../../gta/v/ipl/convert.js";
import { gtaVToJson, yndNodeJson } from "../../gta/v/json/to-json.js";
import {
  type Conflict,
  conflictsIn,
  HOW_TO_GET_THE_MAP,
  idleFindings,
  squaresMissingFrom,
  unreadFindings,
} from "../../gta/v/layers/conflicts.js";
import {
  chosenNetworks,
  type Layer,
  modsOf,
  recoverStreetsOf,
  refuseAmbiguous,
  refuseLooseCopies,
  refuseUnread,
  squaresOf,
  unreadIn,
} from "../../gta/v/layers/load.js";
import { conflictAt, mendedAmong, serverWithoutMap } from "../../gta/v/layers/mending.js";
import {
  noteSecondCopies,
  patchedFiles,
  refuseLowerLayers,
  refuseStaleSquares,
  refuseUnknownStreets,
} from "../../gta/v/layers/write.js";
import { diffYndMod } from "../../gta/v/merge/merge.js";
import { gtaVNodeKind } from "../../gta/v/model/fields.js";
import { gtaVFigures } from "../../gta/v/model/figures.js";
import { YndNetwork } from "../../gta/v/model/network.js";
import type { YndSquare } from "../../gta/v/model/square.js";
import { gtaVGraph } from "../../gta/v/model/to-graph.js";
import type { Scene } from "../../view/scene.js";
import { messageWithFlags, spellFlag } from "../flag-advice.js";
import type { Dataset, Destination, Difference, Edit, Report, Request } from "../format.js";
import { convertNetworks } from "./convert.js";
import { describeFigures, GtaVDataset, listScene } from "./dataset.js";
import { gtaVFlagsOf } from "./flags.js";
import { networkPatchOf, summarised, unusedSelections } from "./patch-flags.js";
import { decodeForms, networkRows } from "./rows.js";
import { readingOf } from "./settings.js";

/** .ynd and .ynd.xml files, in layers. */
export class NetworkDataset extends GtaVDataset {
  readonly decode: Dataset["decode"];
  /** Of the files that could be read. */
  private networks: readonly YndNetwork[];
  private readonly conflicts = new Map<YndNetwork, Conflict[]>();
  private readonly findings = new Map<YndNetwork, Finding[]>();

  constructor(
    private readonly layers: readonly Layer[],
    request: Request,
  ) {
    super(request);
    this.networks = this.layered();
    this.decode = decodeForms(request, (links) => networkRows(this.exported(), links), {
      json: () => gtaVToJson({ squares: this.exported().flatMap((network) => network.squares) }),
      ndjson: () => this.nodeLines(),
    });
  }

  protected get parts(): readonly YndNetwork[] {
    refuseUnread(this.layers);
    return this.readable();
  }

  async graph(ends?: readonly RoutePoint[]): Promise<PathGraph> {
    const [first, island] = this.readable();
    if (island && !ends) this.recordIslandLeftOut();
    // A map that follows is of the same network.
    if (island && ends) this.networks = [distanceFrom(island, ends) < distanceFrom(first, ends) ? island : first];
    return gtaVGraph(yndPathList(this.networks[0]));
  }

  async info(): Promise<Report> {
    refuseLooseCopies(this.layers);
    const [first, island] = this.networks.map(gtaVFigures);
    const network = this.networks[0].isIsland ? "island" : "mainland";
    const islandTitle = "GTA V paths, Cayo Perico";
    const lines = describeFigures(network === "island" ? islandTitle : "GTA V paths", first);
    if (island) lines.push("", ...describeFigures(islandTitle, island));
    const failure = attempt(() => refuseUnread(this.layers)) || undefined;
    return { json: { format: "gta-v", form: "squares", network, ...first, island }, lines, failure };
  }

  async check(): Promise<Finding[]> {
    this.recordUnread(true);
    this.recordUnseenLinks();
    return [...this.fileFindings(), ...this.networks.flatMap((network) => this.findingsIn(network))];
  }

  async scene(withFindings: boolean, name?: string): Promise<Scene> {
    const nameOf = ({ isIsland }: YndNetwork): string => (isIsland ? "island" : "mainland");
    const shown = this.readable().find((network) => nameOf(network) === name) ?? this.networks[0];
    const other = this.networks.find((network) => network !== shown);
    if (withFindings) this.recordUnseenLinks();
    const findings = withFindings ? [...this.fileFindings(), ...this.findingsIn(shown)] : [];
    const otherMap = other && {
      network: nameOf(other),
      title: other.isIsland ? "Cayo Perico" : "Los Santos",
      findings: withFindings ? this.findingsIn(other) : [],
    };
    return listScene(yndPathList(shown), findings, shown.isIsland, this.request.inputs, otherMap);
  }

  remedy(rule: string): string | undefined {
    const findings = this.networks.flatMap((network) => this.findingsIn(network));
    return findings.some((finding) => finding.rule === rule && finding.mendWith) ? "--repair -o FOLDER" : undefined;
  }

  override async diff(other: Dataset): Promise<Iterable<Difference>> {
    if (!(other instanceof NetworkDataset)) return super.diff(other);
    for (const [below, above] of [
      [this, other],
      [other, this],
    ])
      recoverStreetsOf([...below.layers, ...above.layers]);
    for (const side of [this, other]) side.networks = side.layered();
    if (!gtaVFlagsOf(this.request).layered) return super.diff(other);
    return other.parts.flatMap(({ squares, isIsland }) => {
      const base = this.parts.find((network) => network.isIsland === isIsland) ?? new YndNetwork([], isIsland);
      const { differences, warnings } = diffYndMod(base, { name: other.request.inputs[0].path, squares });
      for (const warning of warnings) this.request.host.note(warning);
      return differences;
    });
  }

  async patch({ output }: Destination): Promise<Edit> {
    // A server's escrowed files are no reason not to mend the others.
    const [networks, { host }] = [this.readable(), this.request];
    const wanted = await networkPatchOf(this.request, networks);
    const refusal = wanted.repair && serverWithoutMap(this.layers);
    if (refusal) throw refusal;
    const { changed, changes, remarks, cuts } = patchNetworks(networks, wanted);
    const hasAny = (selection: GtaVSelection): boolean =>
      networks.some(({ squares }) => squares.some(({ content }) => content.nodes.some(selector(selection))));
    for (const note of wanted.change && !wanted.nodes ? unusedSelections(wanted, hasAny) : []) host.note(note);
    if (wanted.repair) {
      this.recordUnseenLinks();
      remarks.push(...this.repairOverConflict(changed, output === undefined));
    }
    const numbers = changed.map(({ number }) => number).join(", ");
    const where = changed.length > 0 ? ` in ${plural(changed.length, "square")}: ${numbers}` : "";
    const cut = cuts.length > 0 ? `; ${plural(cuts.length, "link")} deleted, each of which cuts a road` : "";
    const report = [...changes, ...remarks, `${summarised(changes).at(-1)}${where}${cut}`];
    const edit = await this.guarded({ report, cuts, files: await patchedFiles(changed, this.layers, output, host) });
    if (output !== undefined) await refuseStaleSquares(output, changed, networks, readingOf(this.request));
    return edit;
  }

  async convert(output: string): Promise<Edit> {
    const allBinary = this.parts.every(({ squares }) => squares.every(({ origin }) => origin.bytes));
    return this.guarded(
      await convertNetworks(this.parts, output, allBinary ? "xml" : "ynd", this.request, this.layers),
    );
  }

  private layered(): YndNetwork[] {
    return chosenNetworks(squaresOf(this.layers), gtaVFlagsOf(this.request).network);
  }

  /** For work that can do without the files that cannot be read. */
  private readable(): readonly YndNetwork[] {
    refuseLooseCopies(this.layers);
    refuseAmbiguous(this.layers);
    this.recordUnread(false);
    return this.networks;
  }

  /** An export holds hashes, so it must not pass off a street whose hash is not known. */
  private exported(): readonly YndNetwork[] {
    const { parts } = this;
    refuseUnknownStreets(
      parts.flatMap(({ squares }) => squares),
      this.layers,
    );
    return parts;
  }

  private fileFindings(): Finding[] {
    return [...unreadFindings(this.layers, spellFlag), ...idleFindings(this.layers)];
  }

  private conflictsIn(network: YndNetwork): Conflict[] {
    const conflicts = this.conflicts.get(network) ?? conflictsIn(this.layers, network);
    this.conflicts.set(network, conflicts);
    return conflicts;
  }

  private findingsIn(network: YndNetwork): Finding[] {
    const known = this.findings.get(network);
    if (known) return known;
    const [own, conflicts] = [checkYndNetwork(network), this.conflictsIn(network)];
    for (const finding of mendedAmong(own, network, this.layers, conflicts)) finding.mendWith = "--repair";
    const findings = [...own, ...conflicts.map(({ finding }) => finding)];
    this.findings.set(network, findings);
    return findings;
  }

  /** A repair fits each mod to the squares that win. In the mods' own files, that loses the hidden edits for good. */
  private repairOverConflict(changed: readonly YndSquare[], isInPlace: boolean): string[] {
    const conflicts = changed.length === 0 ? [] : this.networks.flatMap((network) => this.conflictsIn(network));
    const last = this.layers[this.layers.length - 1];
    const inLast = conflicts.filter(({ loser }) => last.mods.includes(loser));
    const conflict = conflictAt(
      changed.map(({ number }) => number),
      inLast,
    );
    if (!conflict) return [];
    const { loser, winner, number } = conflict;
    const reason = `${winner.folder} hides square ${number} of ${loser.folder}, and a repair does not bring back the edits there`;
    if (!isInPlace || gtaVFlagsOf(this.request).allowLoss) return [`warning: ${reason}`];
    const hint = "merge the mods, which repairs them too; or give --allow-loss";
    throw new PathpackError("loss", `${reason}: it would cut the roads to them`, { hint });
  }

  private recordUnread(asked: boolean): void {
    for (const { path, error, isSealed } of unreadIn(this.layers)) {
      const rule = isSealed ? "sealed-file" : "unreadable-file";
      this.request.host.coverage.add({ rule, name: path, message: messageWithFlags(error), asked });
    }
  }

  private recordUnseenLinks(): void {
    const { coverage } = this.request.host;
    const unseen: number[] = [];
    let total = 0;
    for (const network of this.networks) {
      network.forEachNode(({ links }) => {
        total += links.length;
        for (const { area } of links) if (network.lacks(area)) unseen.push(network.numberOf(area));
      });
    }
    if (unseen.length === 0) return;
    const squares = new Set(unseen);
    const which = `${plural(squares.size, "square")} (${listSome(
      [...squares].sort((a, b) => a - b),
      6,
    )})`;
    const message = `${plural(unseen.length, "link")} went unchecked, into ${which} that could not be seen`;
    const isUnreadOnly = squaresMissingFrom(modsOf(this.layers)).length === 0;
    coverage.add({
      rule: "not-given",
      name: "squares",
      message,
      remedy: isUnreadOnly ? undefined : HOW_TO_GET_THE_MAP,
      asked: false,
    });
    coverage.count("link records", total - unseen.length, total);
  }

  private async guarded(edit: Edit): Promise<Edit> {
    await refuseLowerLayers(edit.files, this.layers, this.request.host);
    await noteSecondCopies(edit.files, this.layers[this.layers.length - 1], this.request.host);
    return edit;
  }

  private *nodeLines(): Generator<string> {
    for (const { number, content } of this.exported().flatMap(({ squares }) => squares)) {
      for (const node of content.nodes)
        yield `${jsonLine({ square: number, kind: gtaVNodeKind(node), ...yndNodeJson(node) })}
`;
    }
  }
}

/** From each point to the nearest node, summed. */
function distanceFrom(network: YndNetwork, points: readonly RoutePoint[]): number {
  const nearest = points.map(() => Number.POSITIVE_INFINITY);
  network.forEachNode((node) => {
    for (const [index, [x, y]] of points.entries())
      nearest[index] = Math.min(nearest[index], Math.hypot(node.x - x, node.y - y));
  });
  return nearest.reduce((sum, distance) => sum + distance, 0);
}
