// Which of the given files hold paths, and in which form.

import { startsWithAscii } from "../../../base/bytes.js";
import { attempt, PathpackError } from "../../../base/errors.js";
import { baseName, displayName } from "../../../base/file-names.js";
import { formOf, type GtaVForm, isArchiveName, refuseSealed } from "../../../gta/v/signatures.js";
import { peekText } from "../../../text/decode-text.js";
import type { Input, InputFile } from "../../format.js";

const HEAD_SIZE = 1 << 16;
const SQUARE_NAME = /\.ynd(\.xml)?$/i;
const LIST_NAME = /\.(ipl|xml)$/i;

export interface PathFile {
  file: InputFile;
  form: GtaVForm;
  /** The whole file, if it was small enough to be read while looking. */
  bytes?: Uint8Array;
  /** Why it cannot be read, if it is escrowed or an archive. */
  sealed?: PathpackError;
}

export const isSquareForm = (form: GtaVForm): boolean => form === "ynd" || form === "ynd-xml";

/** In a folder the name decides what is looked at, so that backups and models, sealed or not, are passed over. */
export async function findPathFiles({ path, isFolder, files }: Input): Promise<PathFile[]> {
  const found: PathFile[] = [];
  for (const file of files) {
    const name = baseName(file.path);
    if (isFolder && !SQUARE_NAME.test(name) && !LIST_NAME.test(name) && !isArchiveName(name)) continue;
    const head = await file.read(0, HEAD_SIZE);
    const isResource = startsWithAscii(head, "RSC7");
    const form = isResource ? "ynd" : formOf(name, head, peekText(head));
    if (isFolder && !form && !isArchiveName(name)) continue;
    const refusal = isResource ? undefined : attempt(() => refuseSealed(head, name));
    const sealed = refusal instanceof PathpackError ? refusal.with({ file: displayName(file.path) }) : undefined;
    if (sealed && !isFolder) throw sealed;
    // Without a form, the user named the format, and the reader's own error says the most.
    found.push({ file, form: form ?? fallbackForm(name), bytes: head.length === file.size ? head : undefined, sealed });
  }
  if (found.length > 0) return found;
  throw new PathpackError("not-found", "this folder holds no .ynd, .ynd.xml, paths.ipl or paths.xml", { file: path });
}

function fallbackForm(name: string): GtaVForm {
  return /\.xml$/i.test(name) ? "paths-xml" : /\.ipl$/i.test(name) ? "paths-ipl" : "ynd";
}
