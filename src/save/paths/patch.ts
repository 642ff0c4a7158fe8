import { PathpackError } from "../../base/errors.js";
import { checkPatch, type PatchReport } from "../../pathfind/edit/patch.js";
import { refuseIfDamaged } from "../package/checksums.js";
import { checkSaveArgument, type Save } from "../save.js";
import { SaveEditor } from "./edit/save-editor.js";
import { SAVE_PATCH, type SavePatch } from "./edit/save-patch.js";
import { queuedSegments } from "./route-queue.js";
import { resolveSelection } from "./select.js";

/**
 * Gives a new Save in the same layout, with the same ids. Everything that was not edited keeps its bytes.
 *
 * @example
 * const { save: mended, changes, notes } = await patchSave(save, { repair: true });
 * @example
 * await patchSave(save, { select: { owners: ["train"] }, repath: true });
 */
export async function patchSave(save: Save, patch: SavePatch): Promise<PatchReport & { save: Save }> {
  checkSaveArgument(save);
  checkPatch(patch, SAVE_PATCH);
  if (patch.repair && (patch.rows || patch.retarget?.size)) {
    const hint =
      "a repair would empty the very paths that those may have mended, so edit first and then repair the result";
    throw new PathpackError("usage", "a repair cannot be made together with new rows or targets", { hint });
  }
  const selection = await resolveSelection(save, patch.select);
  await refuseIfDamaged(save);
  const editor = new SaveEditor(save, patch, selection, patch.repair ? await queuedSegments(save) : undefined);
  return editor.run();
}
