import { type OpenOptions, openSave, type Save } from "../save/save.js";
import { withDetails } from "../serialization/errors.js";
import { nodeCodecs } from "./codecs.js";
import { openFile } from "./input-file.js";

/** `openSave` on a file, read by ranges, with Node's own codecs. There is nothing to close. */
export async function openSaveFile(path: string, options: OpenOptions = {}): Promise<Save> {
  try {
    return await openSave(await openFile(path), { codecs: nodeCodecs, ...options });
  } catch (error) {
    throw withDetails(error, { file: path });
  }
}
