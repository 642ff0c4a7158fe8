import { plural } from "../../base/wording.js";
import { encodePathSection } from "../../gta/iii-vc/files/write-file.js";
import type { Edit, Request } from "../format.js";
import { pathInside, readExport } from "./export.js";
import { MAP_FILE_NAME } from "./signatures.js";

/** An export of several files gives a folder, unless the output is named as one map file. */
export async function encode({ inputs, options, host }: Request, output: string): Promise<Edit> {
  const { game, files, absent = [] } = await readExport(inputs[0].files[0], options);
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
