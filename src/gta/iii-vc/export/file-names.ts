// Between files on disk and the names that an export gives them.

import { ALLOW_LOSS, PathpackError } from "../../../base/errors.js";
import { joinPath } from "../../../base/file-names.js";
import { plural, quote } from "../../../base/wording.js";
import type { PathSectionFile } from "../files/read-file.js";
import type { GroupExport } from "./to-text.js";

/** Each file's path from the folder that they all share. */
export function shortNames(files: readonly PathSectionFile[]): string[] {
  const paths = files.map(({ name }) => name.split(/[\\/]/));
  let shared = 0;
  while (paths.length > 0 && paths.every((path) => shared < path.length - 1 && path[shared] === paths[0][shared]))
    shared++;
  return paths.map((path) =>
    path
      .slice(shared)
      .filter((step) => !/^(\.{0,2}|[a-z]:)$/i.test(step))
      .join("/"),
  );
}

/** A name from an export must not lead out of the output folder. */
export function pathInside(folder: string, name: string): string {
  const steps = name.split(/[\\/]/);
  if (steps.some((step) => /^[. ]*$|[:\p{Cc}]/u.test(step))) {
    throw new PathpackError("refused", "a file's name must stay inside the output folder", { found: quote(name) });
  }
  return joinPath(folder, steps.join("/"));
}

type ExportedFile = GroupExport["files"][number];

/** One file takes the edits of one file, whatever their names. Otherwise the paths must end alike. */
export function matchFiles(
  files: readonly PathSectionFile[],
  edits: readonly ExportedFile[],
  allowLoss: boolean,
): Map<PathSectionFile, ExportedFile> {
  if (files.length === 1 && edits.length === 1) return new Map([[files[0], edits[0]]]);
  const targets = new Map<PathSectionFile, ExportedFile>();
  const tail = (name: string): string => `/${name.replaceAll("\\", "/").toLowerCase()}`;
  const names = shortNames(files).map(tail);
  for (const edit of edits) {
    const name = tail(edit.name);
    const exact = files.filter((_, index) => names[index] === name);
    const alike = files.filter((file) => tail(file.name).endsWith(name) || name.endsWith(tail(file.name)));
    const [file, second] = exact.length > 0 ? exact : alike;
    if (second || targets.has(file))
      throw new PathpackError("ambiguous", `${quote(edit.name)} does not name one file of the input`);
    if (file) targets.set(file, edit);
  }
  const used = new Set(targets.values());
  const unused = edits.filter((edit) => !used.has(edit));
  if (targets.size === 0) {
    throw new PathpackError("not-found", "the edits name no file of the input", {
      found: unused[0] && quote(unused[0].name),
    });
  }
  if (unused.length > 0 && !allowLoss) {
    const reason = `there are edits for ${plural(unused.length, "file")} that the input lacks, such as ${quote(unused[0].name)}`;
    throw new PathpackError("loss", reason, { advice: ALLOW_LOSS });
  }
  return targets;
}
