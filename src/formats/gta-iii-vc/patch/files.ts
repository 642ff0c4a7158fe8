import { equalBytes } from "../../../base/bytes.js";
import { PathpackError } from "../../../base/errors.js";
import { formatCount, plural, quote } from "../../../base/wording.js";
import { exactBytes } from "../../../gta/exact-text.js";
import { diffPathSections } from "../../../gta/iii-vc/diff.js";
import type { GroupExport } from "../../../gta/iii-vc/export/to-text.js";
import { type PathSectionFile, readPathSections } from "../../../gta/iii-vc/files/read-file.js";
import { writePathSections } from "../../../gta/iii-vc/files/write-file.js";
import type { GroupGame, PathGroup } from "../../../gta/iii-vc/group.js";
import type { GroupWorld } from "../../../gta/iii-vc/world/world.js";
import type { Destination, Edit, Host, OutputFile, Request } from "../../format.js";
import { editedGroups, pathInside, readExport, shortNames } from "../export.js";
import { MAP_FILE_NAME } from "../signatures.js";
import { joinsOf, type Site } from "./join.js";
import { editNodes } from "./nodes.js";

type Edited = GroupExport["files"][number];

const FEW_GROUPS = 10;

const NODE_EDITS = ["join", "region", "set-flags", "clear-flags"];

export async function patchFiles(
  files: readonly PathSectionFile[],
  site: Site,
  request: Request,
  { output }: Destination,
): Promise<Edit> {
  const { options, host } = request;
  const world = site.build(site.files);
  const { targets, game } = await editsOf(files, world, site, request);
  const results = new Map<PathSectionFile, PathSectionFile>();
  const names = shortNames(files);
  const isOneFile = files.length === 1 || (targets.size === 1 && (output === "-" || MAP_FILE_NAME.test(output ?? "")));
  if (targets.size > 1 && MAP_FILE_NAME.test(output ?? "")) {
    throw new PathpackError("usage", `the edits are for ${targets.size} files, so -o must name a folder`);
  }
  const written: OutputFile[] = [];
  let report: string[] = [];
  let removed = 0;
  for (const [file, groups] of targets) {
    const content = writePathSections({ ...file, groups }, game);
    const isChanged = !equalBytes(content, exactBytes(file.text));
    if (isChanged) {
      const result = readPathSections(content, {
        name: file.name,
        role: file.role,
        maxLines: Number.POSITIVE_INFINITY,
      });
      const differences = diffPathSections([{ ...file, placements: [] }], [{ ...result, placements: [] }]);
      const gone = differences.filter(({ change }) => change === "removed").length;
      if (!options.has("allow-loss")) refuseMassRemoval(file, gone);
      removed += gone;
      report = report.concat(differences.map(({ message }) => message));
      results.set(file, result);
    }
    if (output !== undefined && isOneFile) written.push({ path: output, content });
    else if (isChanged)
      written.push({
        path: output === undefined ? file.name : pathInside(output, names[files.indexOf(file)]),
        content,
      });
  }
  const changed = results.size;
  const [before, after] = [
    world,
    changed > 0 ? site.build(site.files.map((file) => results.get(file) ?? file)) : world,
  ].map((each) => joinsOf(each).length);
  if (before !== after) {
    const counts = `from ${formatCount(before)} to ${formatCount(after)}`;
    if (options.has("join")) report.push(`the number of joins goes ${counts}`);
    else host.note(`the edit changes the number of joins, ${counts}; check lists the open externals`);
  }
  const total = `${plural(changed, "file")} changed${removed > 0 ? `, ${plural(removed, "group")} removed` : ""}`;
  return { report: [...report, changed === 0 ? "nothing to change" : total], files: written };
}

async function editsOf(
  files: readonly PathSectionFile[],
  world: GroupWorld,
  site: Site,
  request: Request,
): Promise<{ targets: Map<PathSectionFile, PathGroup[]>; game?: GroupGame }> {
  const { options, host } = request;
  const [path, flag] = [options.text("paths"), NODE_EDITS.find((name) => options.has(name))];
  if (path !== undefined && flag)
    throw new PathpackError("usage", `--paths replaces every group, so give --${flag} in a command of its own`);
  if (path !== undefined) {
    const edits = await readExport(await host.open(path), options);
    const matched = [...matchFiles(files, edits.files, host)];
    return {
      targets: new Map(matched.map(([file, { groups }]) => [file, editedGroups(file, groups, edits, host)])),
      game: edits.game,
    };
  }
  if (!flag)
    throw new PathpackError(
      "usage",
      "say what to change: --paths FILE (the edited output of decode), --join FILE:LINE, or --region with --set-flags",
    );
  const edited = editNodes(world, site, request);
  const touched = files.filter(({ name }) => edited.has(name) || files.length === 1);
  return { targets: new Map(touched.map((file) => [file, edited.get(file.name) ?? file.groups])) };
}

/** A filtered or cut-off export, or another file's, looks just like an edit that removes groups. */
function refuseMassRemoval({ name, groups }: PathSectionFile, count: number): void {
  if (count <= Math.min(FEW_GROUPS, Math.max(1, groups.length / 2))) return;
  const message = `the edits lack ${formatCount(count)} of this file's ${plural(groups.length, "group")}`;
  const hint = "--paths takes the file's whole list; if those groups should go, give --allow-loss";
  throw new PathpackError("refused", message, { file: name, hint });
}

/** One file takes the edits of one file, whatever their names. Otherwise the paths must end alike. */
function matchFiles(
  files: readonly PathSectionFile[],
  edits: readonly Edited[],
  host: Host,
): Map<PathSectionFile, Edited> {
  if (files.length === 1 && edits.length === 1) return new Map([[files[0], edits[0]]]);
  const targets = new Map<PathSectionFile, Edited>();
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
  if (unused.length > 0)
    host.note(
      `left out: the edits for ${plural(unused.length, "file")} that the input lacks, such as ${unused[0].name}`,
    );
  return targets;
}
