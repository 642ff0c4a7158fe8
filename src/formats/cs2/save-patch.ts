import { chunksOf } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import type { PathRule } from "../../pathfind/edit/check.js";
import { hasComponent } from "../../save/ecs/tables.js";
import { withFreshIds } from "../../save/package/ids.js";
import { PATH_ELEMENT, PATH_OWNER } from "../../save/paths/names.js";
import { ownerKindOf } from "../../save/paths/owners.js";
import { patchSave } from "../../save/paths/patch.js";
import type { Save } from "../../save/save.js";
import type { Destination, Edit, OutputFile, Request } from "../format.js";
import { describePatch, editsFrom } from "./edits.js";
import { selectionFrom } from "./selection.js";

const MENDED_BY_REPATH: readonly string[] = [
  "target-out-of-range",
  "delta-not-finite",
  "index-past-end",
  "missing-target",
  "delta-out-of-range",
  "stuck",
  "failed",
] satisfies PathRule[];

/** By rule, for the rules that `patch` can mend in this save. */
export function saveRemedies(findings: readonly Finding[], save: Save): Map<string, string> {
  const remedies = new Map<string, string>();
  // Either stops every edit.
  if (findings.some(({ rule, component }) => rule === "bad-checksum" || component === PATH_ELEMENT)) return remedies;
  for (const { rule, entity = -1 } of findings) {
    if (remedies.has(rule)) continue;
    if (rule === "non-canonical") remedies.set(rule, "--canonicalize -o OUT");
    const archetype = save.archetypeOf(entity);
    if (!archetype || !MENDED_BY_REPATH.includes(rule)) continue;
    if (hasComponent(archetype, PATH_OWNER) || ownerKindOf(archetype) === "route-segment") {
      remedies.set(rule, `--finding ${rule} --repath -o OUT`);
    }
  }
  return remedies;
}

export async function patchSaveFile(save: Save, request: Request, { output }: Destination): Promise<Edit> {
  const { inputs, options, host } = request;
  if (output !== undefined && (save.package ? /\.(SaveGame|Map)Data$/i : /\.cok$/i).test(output)) {
    throw new PathpackError(
      "usage",
      `the input is ${save.package ? "a package" : "a bare stream"}, and the output will be too`,
      {
        hint: "give the output the same ending",
      },
    );
  }
  const result = await patchSave(save, {
    ...(await editsFrom(request)),
    select: selectionFrom(options),
    repath: options.has("repath"),
    progress: host.progress("Editing paths"),
  });
  const report = describePatch(result, host);
  if (output === undefined) {
    return { report, files: result.save === save ? [] : await saveFiles(inputs[0].path, result.save, true) };
  }
  const files = await saveFiles(output, result.save, options.has("keep-ids"));
  // Standard output has no place beside it for the package's id.
  return { report, files: output === "-" ? files.slice(-1) : files };
}

/** The files of a save. Unless it keeps its ids, a package gets fresh ones and a `.cid` beside it. */
export async function saveFiles(path: string, save: Save, keepIds: boolean): Promise<OutputFile[]> {
  const copy = keepIds ? { save, packageId: undefined } : await withFreshIds(save);
  const id = copy.packageId === undefined ? [] : [{ path: `${path}.cid`, content: copy.packageId }];
  return [...id, { path, content: chunksOf(copy.save.source) }];
}
