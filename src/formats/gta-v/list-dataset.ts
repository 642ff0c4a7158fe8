import { PathpackError } from "../../base/errors.js";
import { displayName } from "../../base/file-names.js";
import type { Finding } from "../../base/finding.js";
import { jsonLine } from "../../base/wording.js";
import type { PathGraph } from "../../graph/graph.js";
import { checkGtaVPathList } from "../../gta/v/check/check.js";
import { editGtaVPathList } from "../../gta/v/edit/edit-path-list.js";
import { selector } from "../../gta/v/edit/selection.js";
import { gtaVToJson, listLinkJson, listNodeJson } from "../../gta/v/json/to-json.js";
import { iplFile, outputFormOf } from "../../gta/v/layers/write.js";
import { gtaVNodeKind, TEXT_NODE_FLAGS } from "../../gta/v/model/fields.js";
import { gtaVFigures } from "../../gta/v/model/figures.js";
import type { GtaVPathList } from "../../gta/v/model/path-list.js";
import { gtaVGraph } from "../../gta/v/model/to-graph.js";
import type { GtaVForm } from "../../gta/v/signatures.js";
import type { Scene } from "../../view/scene.js";
import type { Dataset, Destination, Edit, Report, Request } from "../format.js";
import { parseInteger } from "../options.js";
import { convertList } from "./convert.js";
import { describeFigures, GtaVDataset, listScene } from "./dataset.js";
import { gtaVFlagsOf, SHAPING_FLAGS } from "./flags.js";
import { nodeEditsOf, summarised, unusedSelections } from "./patch-flags.js";
import { decodeForms, listRows } from "./rows.js";

export interface ListOrigin {
  path: string;
  form: GtaVForm;
  /** Of a paths.ipl. */
  bytes?: Uint8Array;
  /** What the reader of a paths.xml passed over. */
  skipped: string[];
}

/** A paths.ipl or a paths.xml. */
export class ListDataset extends GtaVDataset {
  readonly decode: Dataset["decode"];
  protected readonly parts: readonly GtaVPathList[];

  constructor(
    private readonly list: GtaVPathList,
    private readonly origin: ListOrigin,
    request: Request,
  ) {
    super(request);
    this.parts = [list];
    this.decode = decodeForms(request, (links) => listRows(list, links), {
      json: () => gtaVToJson(list),
      ndjson: () => [
        ...list.nodes.map(
          (node, index) => `${jsonLine({ node: index, kind: gtaVNodeKind(node), ...listNodeJson(node) })}\n`,
        ),
        ...list.links.map((link, index) => `${jsonLine({ link: index, ...listLinkJson(link) })}\n`),
      ],
    });
  }

  async graph(): Promise<PathGraph> {
    return gtaVGraph(this.list);
  }

  async info(): Promise<Report> {
    const { form, skipped } = this.origin;
    const figures = gtaVFigures(this.list);
    const lines = describeFigures(`GTA V ${form.replace("-", ".")}`, figures);
    if (skipped.length > 0) lines.push("", ...skipped.map((what) => `  passed over: ${what}`));
    return { json: { format: "gta-v", form, ...figures }, lines };
  }

  async check(): Promise<Finding[]> {
    return checkGtaVPathList(this.list, displayName(this.origin.path)).map((finding) =>
      this.remedy(finding.rule) ? { ...finding, mendWith: "--repair" } : finding,
    );
  }

  async scene(withFindings: boolean): Promise<Scene> {
    return listScene(this.list, withFindings ? await this.check() : [], false, this.request.inputs);
  }

  remedy(rule: string): string | undefined {
    return rule === "dangling-link" && this.origin.bytes ? "--repair -o OUT" : undefined;
  }

  async patch({ output }: Destination): Promise<Edit> {
    const { path, bytes } = this.origin;
    if (!bytes)
      throw new PathpackError("unsupported", "paths.xml can only be read", {
        hint: "convert it to paths.ipl or .ynd, and patch that",
      });
    if (output !== undefined && (outputFormOf(output) ?? "ipl") !== "ipl")
      throw new PathpackError("usage", "patch keeps a paths.ipl as text", { hint: "convert makes squares of it" });
    const { options, host } = this.request;
    const shaping = options.firstOf(SHAPING_FLAGS);
    if (shaping)
      throw new PathpackError("usage", `${shaping} edits squares`, {
        hint: "in a paths.ipl, edit the line; or convert it first",
      });
    const wanted = nodeEditsOf(options, parseInteger);
    const { remove, selection, change, repair } = wanted;
    if (gtaVFlagsOf(this.request).paths !== undefined)
      throw new PathpackError("usage", "--paths replaces squares", { hint: "encode writes a paths.ipl from its JSON" });
    if (((change?.set ?? 0) | (change?.clear ?? 0)) & ~TEXT_NODE_FLAGS)
      throw new PathpackError("usage", "paths.ipl has no column for that flag");
    for (const note of change ? unusedSelections(wanted, (part) => this.list.nodes.some(selector(part))) : [])
      host.note(note);
    const { list, changes } = editGtaVPathList(this.list, {
      nodes: change && { selection, among: wanted.nodes, change },
      remove,
      repair,
    });
    const files = output === undefined && changes.length === 0 ? [] : [iplFile(output ?? path, list, bytes)];
    return { report: summarised(changes), files };
  }

  async convert(output: string): Promise<Edit> {
    const { form, bytes, skipped } = this.origin;
    const { files, report } = await convertList(this.list, output, this.request, bytes);
    const lost = form === "paths-xml" ? ["guids, and the positions of links", ...skipped] : [];
    return { files, report: [...lost.map((what) => `lost: ${what}`), ...report] };
  }
}
