import { readWhole } from "../../../base/byte-source.js";
import { withDetails } from "../../../base/errors.js";
import { displayName } from "../../../base/file-names.js";
import { ISLAND_OFFSET, isUnderIsland, squareNumberLike } from "../../../gta/v/model/grid.js";
import { YndSquare } from "../../../gta/v/model/square.js";
import type { ReadYndXmlOptions } from "../../../gta/v/xml/from-ynd-xml.js";
import { readYnd } from "../../../gta/v/ynd/from-ynd.js";
import type { Request } from "../../format.js";
import { chosenNetwork, limitsOf } from "../settings.js";
import type { PathFile } from "./find-files.js";

/** Only a file's name tells Cayo Perico's squares from the sea that the mainland has there. */
export async function readSquare(found: PathFile, request: Request, listeners: ReadYndXmlOptions): Promise<YndSquare> {
  const square = await readAsNamed(found, request, listeners);
  const { number, origin } = square;
  if (square.isIsland || !isUnderIsland(number) || squareNumberLike(found.file.path, number) !== undefined)
    return square;
  const network = chosenNetwork(request.options);
  if (network === "island") return new YndSquare(number + ISLAND_OFFSET, square.content, origin);
  const guess = `${origin.file} is taken for the mainland's ${square.fileName}, since its name has no number`;
  if (!network) request.host.note(`${guess}; --network island makes it Cayo Perico's`);
  return square;
}

async function readAsNamed(
  { file, form, bytes }: PathFile,
  { options, host: { codecs } }: Request,
  listeners: ReadYndXmlOptions,
): Promise<YndSquare> {
  const limits = limitsOf(options);
  const name = displayName(file.path);
  if (form === "ynd-xml") {
    const { readYndXml } = await import("../../../gta/v/xml/from-ynd-xml.js");
    return readYndXml(bytes ?? file, { file: name, maxSize: limits["text-size"], ...listeners });
  }
  try {
    const maxSize = limits["ynd-size"];
    return readYnd(bytes ?? (await readWhole(file, { name: "ynd-size", bytes: maxSize })), {
      file: name,
      codecs,
      maxSize,
    });
  } catch (error) {
    throw withDetails(error, { file: name });
  }
}
