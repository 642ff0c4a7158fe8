import { readWhole } from "../../base/byte-source.js";
import { displayName } from "../../base/file-names.js";
import { formatCount, plural } from "../../base/wording.js";
import { readGtaVPathsIpl } from "../../gta/v/ipl/paths-ipl.js";
import { chosenNetworks, openLayers } from "../../gta/v/layers/load.js";
import type { PathFile } from "../../gta/v/layers/read-files.js";
import type { Edit, Request } from "../format.js";
import { convertList, convertNetworks } from "./convert.js";
import type { GtaVDataset } from "./dataset.js";
import { gtaVFlagsOf } from "./flags.js";
import { ListDataset } from "./list-dataset.js";
import { NetworkDataset } from "./network-dataset.js";
import { readExport, readingOf } from "./settings.js";

const MOST_SKIPPED = 20;

export async function open(request: Request): Promise<GtaVDataset> {
  const opened = await openLayers(request.inputs, readingOf(request));
  return Array.isArray(opened) ? new NetworkDataset(opened, request) : openList(opened, request);
}

export async function encode(request: Request, output: string): Promise<Edit> {
  const paths = await readExport(request.inputs[0].files[0], request);
  if (!("squares" in paths)) return convertList(paths, output, request);
  return convertNetworks(chosenNetworks(paths.squares, gtaVFlagsOf(request).network), output, "ynd", request);
}

async function openList({ file, form, sealed }: PathFile, request: Request): Promise<GtaVDataset> {
  if (sealed) throw sealed;
  const { limits } = readingOf(request);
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
