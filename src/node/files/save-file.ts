import { checkArgument, checkMembers, checkOptions, type Shape } from "../../base/arguments.js";
import { located } from "../../base/errors.js";
import { saveFiles } from "../../formats/cs2/save/patch.js";
import { refuseWrongEnding } from "../../formats/endings.js";
import { type OpenOptions, openSave, type Save } from "../../save/save.js";
import { nodeCodecs } from "../codecs.js";
import { type WriteOptions, type Written, writeFiles } from "../write/write-files.js";
import { DiskFile, openFile } from "./input-file.js";
import { filePathOf } from "./paths.js";

/**
 * `openSave` on a file, read by ranges, with Node's own codecs. There is nothing to close.
 * @example
 * const save = await openSaveFile("city.cok");
 */
export async function openSaveFile(name: string | URL, options: OpenOptions = {}): Promise<Save> {
  const path = filePathOf(name);
  checkArgument(options, "object", "options");
  return located({ file: path }, async () => openSave(await openFile(path), { codecs: nodeCodecs, ...options }));
}

export interface WriteSaveOptions extends Pick<WriteOptions, "force" | "inPlace"> {
  /** Keep the original's ids, and write no `.cok.cid`. Writing in place always does. */
  keepIds?: boolean;
}

const WRITE_SAVE_OPTIONS: Shape<WriteSaveOptions> = { force: "boolean", inPlace: "boolean", keepIds: "boolean" };

/**
 * Writes a save as the `patch` command does: staged, read back, and never over its source by accident.
 * @example
 * const { save } = await patchSave(await openSaveFile("city.cok"), { select: { owners: ["train"] }, repath: true });
 * await writeSaveFile("mended.cok", save);
 */
export async function writeSaveFile(
  name: string | URL,
  save: Save,
  options: WriteSaveOptions = {},
): Promise<Written[]> {
  const path = filePathOf(name);
  checkMembers(save, { source: "object", context: "object" }, "a save", "save");
  checkOptions(options, WRITE_SAVE_OPTIONS);
  const { force, inPlace = false, keepIds = false } = options;
  if (!inPlace) refuseWrongEnding(path, "cs2-save");
  const inputs = save.origin instanceof DiskFile ? [save.origin] : [];
  return writeFiles(await saveFiles(path, save, keepIds || inPlace), { force, inPlace, inputs });
}
