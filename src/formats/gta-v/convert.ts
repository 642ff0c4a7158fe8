import { ALLOW_LOSS, PathpackError } from "../../base/errors.js";
import { Losses, yndFromPathList, yndToPathsIpl } from "../../gta/v/ipl/convert.js";
import type { Layer } from "../../gta/v/layers/load.js";
import { filesAt, iplFile, outputFormOf, refuseUnknownStreets, type SquareForm } from "../../gta/v/layers/write.js";
import { TEXT_NODE_FLAGS } from "../../gta/v/model/fields.js";
import type { YndNetwork } from "../../gta/v/model/network.js";
import type { GtaVPathList } from "../../gta/v/model/path-list.js";
import type { Edit, Request } from "../format.js";
import { gtaVFlagsOf } from "./flags.js";

const lostLines = (lost: readonly string[]): string[] => lost.map((what) => `lost: ${what}`);

/** `usual` is the form for a folder, unless `--form` names one. */
export async function convertNetworks(
  networks: readonly YndNetwork[],
  output: string,
  usual: SquareForm,
  request: Request,
  layers: readonly Layer[] = [],
): Promise<Edit> {
  const form = outputForm(output, request) ?? usual;
  if (form === "ipl") {
    const { list, lost } = yndToPathsIpl(networks[0]);
    refuseUnknownStreets(networks[0].squares, layers);
    if (networks.length > 1) lost.push("Cayo Perico, a network of its own, which --network island converts");
    const grave = lost.filter((what) => /^(height maps|Cayo Perico)/.test(what));
    if (grave.length > 0 && !gtaVFlagsOf(request).allowLoss)
      throw new PathpackError("loss", `a paths.ipl has no place for ${grave.join(", nor for ")}`, {
        advice: ALLOW_LOSS,
      });
    if (networks[0].isIsland) lost.push("that this is Cayo Perico; convert it back with --network island");
    return { files: [iplFile(output, list)], report: lostLines(lost) };
  }
  const squares = networks.flatMap((network) => network.squares);
  const losses = new Losses();
  for (const { content } of form === "xml" ? squares : []) {
    losses.add(content.tag, "the runtime tag, which .ynd.xml has no place for", "square");
    losses.add(content.reserved || content.nodes.some(({ reserved }) => reserved), "reserved bytes", "square");
  }
  return {
    files: await filesAt(output, squares, { formOf: () => form, layers, host: request.host }),
    report: lostLines(losses.lines),
  };
}

export async function convertList(
  list: GtaVPathList,
  output: string,
  request: Request,
  original?: Uint8Array,
): Promise<Edit> {
  const form = outputForm(output, request);
  if (form === "ipl" || (output === "-" && !form)) {
    const losses = new Losses();
    for (const { streetLabel, flags } of list.nodes) {
      losses.add(streetLabel, "street labels, which become hashes", "node");
      losses.add(flags & ~TEXT_NODE_FLAGS, "flags that only a .ynd has", "node");
    }
    return { files: [iplFile(output, list, original)], report: lostLines(losses.lines) };
  }
  const { network, lost, notDerived } = yndFromPathList(list, { island: gtaVFlagsOf(request).network === "island" });
  if (network.squares.length === 0) throw new PathpackError("not-found", "there are no nodes to make squares of");
  const { files } = await convertNetworks([network], output, "ynd", request);
  return { files, report: [...lostLines(lost), ...notDerived.map((what) => `could not derive: ${what}`)] };
}

function outputForm(output: string, request: Request): SquareForm | "ipl" | undefined {
  const [named, asked] = [outputFormOf(output), gtaVFlagsOf(request).form];
  if (named && asked && named !== asked)
    throw new PathpackError("usage", `--form ${asked} contradicts the output's ending`);
  return named ?? asked;
}
