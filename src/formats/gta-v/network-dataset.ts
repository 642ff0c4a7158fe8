import { attempt, PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { jsonLine, listSome, plural } from "../../base/wording.js";
import { checkYndNetwork } from "../../gta/v/check/check.js";
import { GTA_V_RULE_TABLE } from "../../gta/v/check/rules.js";
import { YndEditor } from "../../gta/v/edit/editor.js";
import { patchNetworks } from "../../gta/v/edit/patch.js";
import { type GtaVSelection, selector } from "../../gta/v/edit/selection.js";
import { yndPathList } from "../../gta/v/ipl/convert.js";
import { gtaVToJson, yndNodeJson } from "../../gta/v/json/to-json.js";
import { conflictFindings, squaresOf, unreadFindings } from "../../gta/v/layers/conflicts.js";
import { chosenNetworks, type Layer, refuseLooseCopies, refuseUnread } from "../../gta/v/layers/load.js";
import { noteSecondCopies, patchedFiles, refuseLowerLayers } from "../../gta/v/layers/write.js";
import { diffYndMod } from "../../gta/v/merge/merge.js";
import { gtaVNodeKind } from "../../gta/v/model/fields.js";
import { gtaVFigures } from "../../gta/v/model/figures.js";
import { YndNetwork } from "../../gta/v/model/network.js";
import type { GtaVPathList } from "../../gta/v/model/path-list.js";
import { spellFlag } from "../flag-advice.js";
import type { Dataset, Destination, Difference, Edit, Report, Request } from "../format.js";
import { convertNetworks } from "./convert.js";
import { describeFigures, GtaVDataset } from "./dataset.js";
import { networkPatchOf, summarised, unusedSelections } from "./patch-flags.js";
import { decodeForms, networkRows } from "./rows.js";
import { chosenNetwork } from "./settings.js";

const REPAIRED_RULES = Object.entries(GTA_V_RULE_TABLE).flatMap(([name, rule]) => ("mend" in rule ? name : []));

/** .ynd and .ynd.xml files, in layers. */
export class NetworkDataset extends GtaVDataset {
  readonly decode: Dataset["decode"];
  /** Of the files that could be read. */
  private readonly networks: readonly YndNetwork[];
  private isNoted = false;
  private mendable: string[] | undefined;

  constructor(
    private readonly layers: readonly Layer[],
    request: Request,
  ) {
    super(request);
    this.networks = chosenNetworks(squaresOf(layers), chosenNetwork(request.options));
    this.decode = decodeForms(request, (links) => networkRows(this.parts, links), {
      json: () => gtaVToJson({ squares: this.parts.flatMap((network) => network.squares) }),
      ndjson: () => this.nodeLines(),
    });
  }

  protected get parts(): readonly YndNetwork[] {
    refuseUnread(this.layers);
    return this.readable();
  }

  protected get isIsland(): boolean {
    return this.networks[0].isIsland;
  }

  pathList(): GtaVPathList {
    if (this.networks.length > 1) this.noteIslandLeftOut();
    return yndPathList(this.readable()[0]);
  }

  async info(): Promise<Report> {
    const [first, island] = this.parts.map(gtaVFigures);
    const network = this.parts[0].isIsland ? "island" : "mainland";
    const islandTitle = "GTA V paths, Cayo Perico";
    const lines = describeFigures(network === "island" ? islandTitle : "GTA V paths", first);
    if (island) lines.push("", ...describeFigures(islandTitle, island));
    return { json: { format: "gta-v", form: "squares", network, ...first, island }, lines };
  }

  protected checkMapped(): Finding[] {
    const [network] = this.networks;
    return [
      ...unreadFindings(this.layers, spellFlag),
      ...checkYndNetwork(network),
      ...conflictFindings(this.layers, network),
    ];
  }

  async check(): Promise<Finding[]> {
    for (const network of this.networks) this.noteUnchecked(network);
    const found = this.networks.flatMap((network) => [
      ...checkYndNetwork(network),
      ...conflictFindings(this.layers, network),
    ]);
    return [...unreadFindings(this.layers, spellFlag), ...found];
  }

  /** Found by trying it, since a repair can be refused, or lack a square that it needs. */
  remedy(rule: string): string | undefined {
    if (!REPAIRED_RULES.includes(rule)) return undefined;
    if (!this.mendable) {
      const left = attempt(() => this.readable(false).flatMap((network) => checkYndNetwork(repaired(network))));
      this.mendable =
        left instanceof PathpackError
          ? []
          : REPAIRED_RULES.filter((own) => !left.some((finding) => finding.rule === own));
    }
    return this.mendable.includes(rule) ? "--repair -o FOLDER" : undefined;
  }

  override async diff(other: Dataset): Promise<Iterable<Difference>> {
    if (!this.request.options.has("layered") || !(other instanceof NetworkDataset)) return super.diff(other);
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
    const { changed, changes, remarks } = patchNetworks(networks, wanted);
    const hasAny = (selection: GtaVSelection): boolean =>
      networks.some(({ squares }) => squares.some(({ content }) => content.nodes.some(selector(selection))));
    for (const note of wanted.change && !wanted.nodes ? unusedSelections(wanted, hasAny) : []) host.note(note);
    const numbers = changed.map(({ number }) => number).join(", ");
    const where = changed.length > 0 ? ` in ${plural(changed.length, "square")}: ${numbers}` : "";
    const report = [...changes, ...remarks, `${summarised(changes).at(-1)}${where}`];
    return this.guarded({ report, files: await patchedFiles(changed, this.layers, output, host) });
  }

  async convert(output: string): Promise<Edit> {
    const allBinary = this.parts.every(({ squares }) => squares.every(({ origin }) => origin.bytes));
    return this.guarded(
      await convertNetworks(this.parts, output, allBinary ? "xml" : "ynd", this.request, this.layers),
    );
  }

  /** For work that can do without the files that cannot be read. */
  private readable(withNotes = !this.isNoted): readonly YndNetwork[] {
    const notes = [
      ...refuseLooseCopies(this.layers),
      ...unreadFindings(this.layers, spellFlag).map(({ file, message }) => `${file}: ${message}`),
    ];
    for (const note of withNotes ? notes : []) this.request.host.note(note);
    this.isNoted = true;
    return this.networks;
  }

  private noteUnchecked(network: YndNetwork): void {
    const { linksToSquaresNotGiven: links = 0, squaresNotGiven = [] } = gtaVFigures(network);
    if (links === 0) return;
    const squares = `${plural(squaresNotGiven.length, "square")} (${listSome(squaresNotGiven, 6)})`;
    this.request.host.note(
      `${plural(links, "link")} went unchecked, into ${squares} that could not be seen; to check a mod, give the whole map before it`,
    );
  }

  private async guarded(edit: Edit): Promise<Edit> {
    await refuseLowerLayers(edit.files, this.layers, this.request.host);
    await noteSecondCopies(edit.files, this.layers[this.layers.length - 1], this.request.host);
    return edit;
  }

  private *nodeLines(): Generator<string> {
    for (const { number, content } of this.parts.flatMap(({ squares }) => squares)) {
      for (const node of content.nodes)
        yield `${jsonLine({ square: number, kind: gtaVNodeKind(node), ...yndNodeJson(node) })}\n`;
    }
  }
}

function repaired(network: YndNetwork): YndNetwork {
  const editor = new YndEditor(network);
  editor.repair();
  return editor.finish().network;
}
