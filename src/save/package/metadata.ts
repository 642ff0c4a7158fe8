import { decodeText } from "../../text/decode-text.js";
import { checkSaveArgument, type Save } from "../save.js";

export const MAX_METADATA_SIZE = 16 * 2 ** 20;

/** The package's JSON metadata, in which every key is optional. Empty if there is none, or it does not parse. */
export async function readMetadata(save: Save): Promise<Record<string, unknown>> {
  checkSaveArgument(save);
  const entry = save.package?.metadataEntry;
  if (!entry?.stored || entry.data.size > MAX_METADATA_SIZE) return {};
  const bytes = await entry.data.read(0, entry.data.size);
  try {
    return { ...JSON.parse(decodeText(bytes)) };
  } catch {
    return {};
  }
}
