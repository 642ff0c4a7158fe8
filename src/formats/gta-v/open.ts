import { readWhole } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import { displayName } from "../../base/file-names.js";
import { formatCount, plural } from "../../base/wording.js";
import { readGtaVPathsIpl } from "../../gta/v/ipl/from-paths-ipl.js";
import type { Edit, Request } from "../format.js";
import { convertList, convertNetworks } from "./convert.js";
import type { GtaVDataset } from "./dataset.js";
import { ListDataset } from "./list-dataset.js";
import { NetworkDataset } from "./network-dataset.js";
import { findPathFiles, isSquareForm, type PathFile } from "./read/find-files.js";
import { checkTotalSize, type Layer, loadLayer, refuseUnread } from "./read/layers.js";
import { readExport } from "./read/read-export.js";
import { chosenNetworks, limitsOf } from "./settings.js";

const MOST_SKIPPED = 20;

export async function open(request: Request): Promise<GtaVDataset> {
  const opened = await openLayers(request);
  return Array.isArray(opened) ? new NetworkDataset(opened, request) : openList(opened, request);
}

/** A layer for each input; or the only file, if it is a whole network. */
export async function openLayers(request: Request): Promise<Layer[] | PathFile> {
  const { inputs, options, host } = request;
  const layers: Layer[] = [];
  const files: PathFile[][] = [];
  for (const input of inputs) files.push(await findPathFiles(input));
  await checkTotalSize(files.flat(), limitsOf(options));
  for (const [index, input] of inputs.entries()) {
    const found = files[index];
    const squares = found.filter(({ form }) => isSquareForm(form));
    const lists = found.filter(({ form }) => !isSquareForm(form));
    if (squares.length > 0) {
      for (const { file } of lists) host.note(`passed over ${file.path}, since the folder also holds squares`);
      layers.push(await loadLayer(input, squares, request));
    } else if (inputs.length === 1 && lists.length === 1) return lists[0];
    else {
      const details = { file: displayName(lists[0].file.path), hint: "give it alone, or convert it to .ynd first" };
      throw new PathpackError("usage", "a paths.ipl or paths.xml is a whole network, and cannot be layered", details);
    }
  }
  if (layers.every(({ squares }) => squares.size === 0)) refuseUnread(layers);
  return layers;
}

export async function encode(request: Request, output: string): Promise<Edit> {
  const paths = await readExport(request.inputs[0].files[0], request);
  if (!("squares" in paths)) return convertList(paths, output, request);
  return convertNetworks(chosenNetworks(paths.squares, request.options), output, "ynd", request);
}

async function openList({ file, form, sealed }: PathFile, request: Request): Promise<GtaVDataset> {
  if (sealed) throw sealed;
  const limits = limitsOf(request.options);
  const name = displayName(file.path);
  if (form === "paths-ipl") {
    const bytes = await readWhole(file, { name: "text-size", bytes: limits["text-size"] });
    const list = readGtaVPathsIpl(bytes, { file: name, maxLines: limits["input-lines"] });
    return new ListDataset(list, { path: file.path, form, bytes, skipped: [] }, request);
  }
  const { readGtaVPathsXml } = await import("../../gta/v/xml/from-paths-xml.js");
  const progress = request.host.progress("Reading");
  const list = await readGtaVPathsXml(file, { file: name, maxSize: limits["xml-size"], progress });
  const skipped = [...list.skipped].map(([what, count]) => `${what} (${formatCount(count)})`);
  const more = skipped.splice(MOST_SKIPPED).length;
  if (more > 0) skipped.push(plural(more, "other kind"));
  return new ListDataset(list, { path: file.path, form, skipped }, request);
}
