// The flags that several commands share, and the export that two of them read.

import { readWhole } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import { inFile } from "../../base/file-names.js";
import { gtaVFromJson } from "../../gta/v/json/from-json.js";
import type { GtaVPaths } from "../../gta/v/json/to-json.js";
import { GTA_V_INPUT_LIMITS, type SquareReading, Truncations } from "../../gta/v/layers/read-files.js";
import { decodeText } from "../../text/decode-text.js";
import type { InputFile, Request } from "../format.js";
import { gtaVFlagsOf } from "./flags.js";

export function readingOf({ options, host }: Request): SquareReading {
  return { host, limits: options.limits(GTA_V_INPUT_LIMITS), network: gtaVFlagsOf({ options }).network };
}

const VIEW_START = /^\s*("?(square|node|source)\b|\{"(square|node|link)":)/;

export function readExport(file: InputFile, { options, host }: Request): Promise<GtaVPaths> {
  const limit = { name: "text-size", bytes: options.limits(GTA_V_INPUT_LIMITS)["text-size"] };
  return inFile(file.path, async () => {
    const text = decodeText(await readWhole(file, limit));
    if (VIEW_START.test(text)) {
      const reason = "GTA V tables, NDJSON and CSV leave things out, so they cannot be read back";
      throw new PathpackError("unsupported", reason, { hint: "edit the output of decode --format json" });
    }
    const truncations = new Truncations();
    const paths = gtaVFromJson(text, { onTruncated: (path) => truncations.add(path) });
    truncations.tell(host);
    return paths;
  });
}
