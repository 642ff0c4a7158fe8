// Between files on disk and the names that an export gives them.

import { readWhole } from "../../base/byte-source.js";
import { PathpackError, withDetails } from "../../base/errors.js";
import { displayName, joinPath } from "../../base/file-names.js";
import { quote } from "../../base/wording.js";
import { groupsFromText } from "../../gta/iii-vc/export/from-text.js";
import { keepStored } from "../../gta/iii-vc/export/keep-stored.js";
import {
  type GroupExport,
  groupsToJson,
  groupsToNdjson,
  groupsToTable,
  tableOfGroups,
} from "../../gta/iii-vc/export/to-text.js";
import type { PathSectionFile } from "../../gta/iii-vc/files/read-file.js";
import type { GroupGame, PathGroup } from "../../gta/iii-vc/group.js";
import type { Dataset, Host, InputFile } from "../format.js";
import type { Options } from "../options.js";
import { tableDecoders } from "../table-decoders.js";
import { limitsFrom } from "./read/load.js";

export function statedGame(options: Options): GroupGame | undefined {
  return options.choice("game", ["iii", "vc"]);
}

/** The forms of `decode`. */
export function groupDecoders(load: () => GroupExport, host: Host): Dataset["decode"] {
  return {
    ...tableDecoders(() => tableOfGroups(load()), host),
    table: () => groupsToTable(load()),
    json: () => groupsToJson(load()),
    ndjson: () => groupsToNdjson(load()),
  };
}

/** The groups that are to replace a file's. A column that the edits lack keeps its stored values. */
export function editedGroups(file: PathSectionFile, groups: PathGroup[], edits: GroupExport, host: Host): PathGroup[] {
  const isStored = (field: string): boolean =>
    file.groups.some((group) => field in group || group.nodes.some((node) => field in node));
  const absent = edits.absent?.filter(isStored) ?? [];
  if (absent.length === 0) return groups;
  host.note(`${file.name}: the edits have no ${absent.join(", ")}, so the stored values are kept`);
  return keepStored(file.groups, groups, absent, edits.game);
}

export async function readExport(file: InputFile, options: Options): Promise<GroupExport> {
  try {
    const bytes = await readWhole(file, { name: "input-size", bytes: limitsFrom(options, "vc")["input-size"] });
    return groupsFromText(bytes, statedGame(options));
  } catch (error) {
    throw withDetails(error, { file: displayName(file.path) });
  }
}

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
