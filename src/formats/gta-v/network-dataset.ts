import type { Finding } from "../../base/finding.js";
import { jsonLine } from "../../base/wording.js";
import { checkYndNetwork } from "../../gta/v/check/check-network.js";
import { yndPathList } from "../../gta/v/ipl/to-path-list.js";
import { gtaVToJson, yndNodeJson } from "../../gta/v/json/to-json.js";
import { gtaVNodeKind } from "../../gta/v/model/fields.js";
import { gtaVFigures } from "../../gta/v/model/figures.js";
import type { YndNetwork } from "../../gta/v/model/network.js";
import type { GtaVPathList } from "../../gta/v/model/path-list.js";
import type { Dataset, Destination, Edit, Report, Request } from "../format.js";
import { convertNetworks } from "./convert.js";
import { GtaVDataset } from "./dataset.js";
import { noteSecondCopies, refuseLowerLayers } from "./destinations.js";
import { describeFigures } from "./info.js";
import type { Layer } from "./layers.js";
import { patchNetworks } from "./patch-network.js";
import { decodeForms, networkRows } from "./rows.js";
import { chosenNetworks } from "./settings.js";

const REPAIRED_RULES = ["dangling-link", "no-reverse-link", "lanes-not-mirrored"];

/** .ynd and .ynd.xml files, in layers. */
export class NetworkDataset extends GtaVDataset {
  readonly decode: Dataset["decode"];
  protected readonly parts: readonly YndNetwork[];

  constructor(
    private readonly layers: readonly Layer[],
    request: Request,
  ) {
    super(request);
    const squares = layers.flatMap((layer) => [...layer.squares.values()].map(({ square }) => square));
    this.parts = chosenNetworks(squares, request.options);
    this.decode = decodeForms(request, (links) => networkRows(this.parts, links), {
      json: () => gtaVToJson({ squares: this.parts.flatMap((network) => network.squares) }),
      ndjson: () => this.nodeLines(),
    });
  }

  pathList(): GtaVPathList {
    if (this.parts.length > 1) this.noteIslandLeftOut();
    return yndPathList(this.parts[0]);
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
    return checkYndNetwork(this.parts[0]);
  }

  async check(): Promise<Finding[]> {
    return this.parts.flatMap(checkYndNetwork);
  }

  remedy(rule: string): string | undefined {
    return REPAIRED_RULES.includes(rule) ? "--repair -o FOLDER" : undefined;
  }

  async patch({ output }: Destination): Promise<Edit> {
    return this.guarded(await patchNetworks(this.parts, this.layers, output, this.request));
  }

  async convert(output: string): Promise<Edit> {
    const allBinary = this.parts.every(({ squares }) => squares.every(({ origin }) => origin.bytes));
    return this.guarded(await convertNetworks(this.parts, output, allBinary ? "xml" : "ynd", this.request));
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
