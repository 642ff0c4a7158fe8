import { PathpackError } from "../../../base/errors.js";
import { checkSave } from "../../../save/paths/check.js";
import type { SaveFinding } from "../../../save/paths/check-paths.js";
import type { Save } from "../../../save/save.js";
import { libraryFor } from "../../csharp/library.js";
import { spellFlag } from "../../flag-advice.js";
import type { Request } from "../../format.js";

export async function checkSaveFile(save: Save, request: Request): Promise<SaveFinding[]> {
  const { options, host } = request;
  const component = options.text("component");
  const deep = options.has("deep") || component !== undefined;
  if (options.has("layouts") && !deep)
    throw new PathpackError("usage", "check reads --layouts only with --deep or --component");
  const layouts = deep ? await libraryFor(request) : undefined;
  return checkSave(save, {
    deep,
    component,
    layouts,
    note: (text) => host.note(text),
    progress: host.progress("Checking"),
    spell: spellFlag,
  });
}
