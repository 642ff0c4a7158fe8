import { withDetails } from "../../base/errors.js";
import { saveFiles } from "../../formats/cs2/save-patch.js";
import { type OpenOptions, openSave, type Save } from "../../save/save.js";
import { nodeCodecs } from "../codecs.js";
import { type WriteOptions, type Written, writeFiles } from "../write/write-files.js";
import { DiskFile, openFile } from "./input-file.js";

/** `openSave` on a file, read by ranges, with Node's own codecs. There is nothing to close. */
export async function openSaveFile(path: string, options: OpenOptions = {}): Promise<Save> {
  try {
    return await openSave(await openFile(path), { codecs: nodeCodecs, ...options });
  } catch (error) {
    throw withDetails(error, { file: path });
  }
}

export interface WriteSaveOptions extends Pick<WriteOptions, "force" | "inPlace"> {
  /** Keep the original's ids, and write no `.cok.cid`. Writing in place always does. */
  keepIds?: boolean;
}

/** Writes a save as the `patch` command does: staged, read back, and never over its source by accident. */
export async function writeSaveFile(path: string, save: Save, options: WriteSaveOptions = {}): Promise<Written[]> {
  const { force, inPlace = false, keepIds = false } = options;
  const inputs = save.origin instanceof DiskFile ? [save.origin] : [];
  return writeFiles(await saveFiles(path, save, keepIds || inPlace), { force, inPlace, inputs });
}
