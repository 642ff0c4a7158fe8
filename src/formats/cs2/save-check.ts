import { checkSave } from "../../save/paths/check.js";
import type { SaveFinding } from "../../save/paths/check-paths.js";
import type { Save } from "../../save/save.js";
import { spellFlag } from "../flag-advice.js";
import type { Request } from "../format.js";

export function checkSaveFile(save: Save, { host }: Request): Promise<SaveFinding[]> {
  return checkSave(save, { progress: host.progress("Checking"), spell: spellFlag });
}
