import { gtaVFromJson } from "../../gta/v/from-json.js";
import type { GtaVPaths } from "../../gta/v/to-json.js";
import { readWhole } from "../../serialization/byte-source.js";
import { decodeText } from "../../serialization/bytes.js";
import { PathpackError, withDetails } from "../../serialization/errors.js";
import { displayName } from "../../serialization/file-names.js";
import type { InputFile, Request } from "../format.js";
import { limitsOf } from "./settings.js";
import { Truncations } from "./truncations.js";

const VIEW_START = /^\s*("?(square|node|source)\b|\{"(square|node|link)":)/;

export async function readExport(file: InputFile, { options, host }: Request): Promise<GtaVPaths> {
  try {
    const text = decodeText(await readWhole(file, { name: "text-size", bytes: limitsOf(options)["text-size"] }));
    if (!VIEW_START.test(text)) {
      const truncations = new Truncations();
      const paths = gtaVFromJson(text, { onTruncated: (path) => truncations.add(path) });
      truncations.tell(host);
      return paths;
    }
    throw new PathpackError(
      "unsupported",
      "GTA V tables, NDJSON and CSV leave things out, so they cannot be read back",
      {
        hint: "edit the output of decode --format json",
      },
    );
  } catch (error) {
    throw withDetails(error, { file: displayName(file.path) });
  }
}
