// `decode` and `encode`.

import { readWhole } from "../../base/byte-source.js";
import { inFile } from "../../base/file-names.js";
import { plural } from "../../base/wording.js";
import { pathInside } from "../../gta/iii-vc/export/file-names.js";
import { groupsFromText, keepStored } from "../../gta/iii-vc/export/from-text.js";
import {
  type GroupExport,
  groupsToJson,
  groupsToNdjson,
  groupsToTable,
  tableOfGroups,
} from "../../gta/iii-vc/export/to-text.js";
import { GROUP_INPUT_LIMITS, type InputLimits } from "../../gta/iii-vc/files/load.js";
import type { PathSectionFile } from "../../gta/iii-vc/files/read-file.js";
import { encodePathSection } from "../../gta/iii-vc/files/write-file.js";
import type { GroupGame, PathGroup } from "../../gta/iii-vc/group.js";
import { MAP_FILE_NAME } from "../../gta/iii-vc/signatures.js";
import { type GroupLimits, groupLimitsOf } from "../../gta/iii-vc/world/limits.js";
import { tableDecoders } from "../content.js";
import type { Dataset, Edit, Host, InputFile, Request } from "../format.js";
import type { Options } from "../options.js";
import { GTA_III_VC_FLAGS } from "./flags.js";

export function limitsFrom(options: Options, game: GroupGame): GroupLimits & InputLimits {
  return options.limits({ ...groupLimitsOf(game), ...GROUP_INPUT_LIMITS });
}

export function statedGame(options: Options): GroupGame | undefined {
  return options.of(GTA_III_VC_FLAGS).game;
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

export function readGroupExport(file: InputFile, options: Options): Promise<GroupExport> {
  const limit = { name: "input-size", bytes: limitsFrom(options, "vc")["input-size"] };
  return inFile(file.path, async () => groupsFromText(await readWhole(file, limit), statedGame(options)));
}

/** An export of several files gives a folder, unless the output is named as one map file. */
export async function encode({ inputs, options, host }: Request, output: string): Promise<Edit> {
  const { game, files, absent = [] } = await readGroupExport(inputs[0].files[0], options);
  const defaulted = absent.filter((field) => field !== "extra" && field !== "modelName");
  if (defaulted.length > 0) host.note(`the text has no ${defaulted.join(", ")}, so every node gets the default`);
  const all = files.flatMap(({ groups }) => groups);
  const targets =
    files.length <= 1 || output === "-" || MAP_FILE_NAME.test(output)
      ? [{ path: output, groups: all }]
      : files.map(({ name, groups }) => ({ path: pathInside(output, name), groups }));
  for (const { path, groups } of targets) {
    if (!/\.ipl$/i.test(path) || groups.every(({ modelId }) => modelId === -1)) continue;
    host.note(`${path}: groups with a model id belong in an .ide; in an .ipl, the game does not attach them`);
  }
  return {
    report: [`${plural(all.length, "group")}, as path sections only; patch --paths keeps the rest of a file`],
    files: targets.map(({ path, groups }) => ({ path, content: encodePathSection(groups, game) })),
  };
}
