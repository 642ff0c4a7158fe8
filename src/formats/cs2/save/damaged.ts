import { PathpackError } from "../../../base/errors.js";
import { PATH_RULES } from "../../../pathfind/rules.js";
import { checksumFindings, problemFinding } from "../../../save/check/problems.js";
import { checksumErrors } from "../../../save/package/checksums.js";
import { isZip, readPackage } from "../../../save/package/package.js";
import { saveCodecs } from "../../../save/stream/codecs.js";
import { spellFlag } from "../../flag-advice.js";
import { type Dataset, DECODE_FORMS, type Request } from "../../format.js";

/** When a package does not open and its checksum is wrong, that is the cause, and `check` must still report it. */
export async function openDamaged(error: unknown, { inputs, host }: Request): Promise<Dataset> {
  const [file] = inputs[0].files;
  if (!(error instanceof PathpackError) || error.code === "io" || !isZip(await file.read(0, 4))) throw error;
  const checksums = await checksumErrors(await readPackage(file), await saveCodecs(host.codecs));
  if (checksums.length === 0) throw error;
  const fail = (): never => {
    throw new PathpackError(error.code, error.reason, {
      ...error,
      hint: "the ZIP checksum is wrong too, so the file is damaged",
    });
  };
  return {
    check: async () => [...checksumFindings(checksums), problemFinding({ error }, spellFlag)],
    decode: Object.fromEntries(DECODE_FORMS.map((form) => [form, fail])),
    rules: Object.keys(PATH_RULES),
    info: fail,
    inspect: fail,
    explain: fail,
    diff: fail,
    patch: fail,
    migrate: fail,
    scene: fail,
  };
}
