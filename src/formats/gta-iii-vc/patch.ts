// The flags of `patch`: groups from an export, or edits of single nodes.

import { equalBytes } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { formatCount, plural } from "../../base/wording.js";
import { exactBytes } from "../../gta/exact-text.js";
import { diffPathSections } from "../../gta/iii-vc/diff.js";
import { matchFiles, pathInside, shortNames } from "../../gta/iii-vc/export/file-names.js";
import { type PathSectionFile, readPathSections } from "../../gta/iii-vc/files/read-file.js";
import { writePathSections } from "../../gta/iii-vc/files/write-file.js";
import { GROUP_NODE_FLAGS, type GroupGame, type GroupNode, type PathGroup } from "../../gta/iii-vc/group.js";
import { MAP_FILE_NAME } from "../../gta/iii-vc/signatures.js";
import { joinAt, joinsOf, type WorldSource } from "../../gta/iii-vc/world/join.js";
import type { GroupWorld } from "../../gta/iii-vc/world/world.js";
import { isInRegion } from "../../gta/v/model/grid.js";
import type { Destination, Edit, OutputFile, Request } from "../format.js";
import { emptyRegion, flagChange } from "../gta-options.js";
import { editedGroups, readGroupExport } from "./export.js";
import { GTA_III_VC_FLAGS, NODE_EDIT_FLAGS } from "./flags.js";

const FEW_GROUPS = 10;

export async function patchFiles(
  files: readonly PathSectionFile[],
  source: WorldSource,
  request: Request,
  { output }: Destination,
): Promise<Edit> {
  const { options, host } = request;
  const { allowLoss, join } = options.of(GTA_III_VC_FLAGS);
  const world = source.build(source.files);
  const { targets, game } = await editsOf(files, world, source, request);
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
      if (!allowLoss) refuseMassRemoval(file, gone);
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
    changed > 0 ? source.build(source.files.map((file) => results.get(file) ?? file)) : world,
  ].map((each) => joinsOf(each).length);
  if (before !== after) {
    const counts = `from ${formatCount(before)} to ${formatCount(after)}`;
    if (join) report.push(`the number of joins goes ${counts}`);
    else host.note(`the edit changes the number of joins, ${counts}; check lists the open externals`);
  }
  const total = `${plural(changed, "file")} changed${removed > 0 ? `, ${plural(removed, "group")} removed` : ""}`;
  return { report: [...report, changed === 0 ? "nothing to change" : total], files: written };
}

async function editsOf(
  files: readonly PathSectionFile[],
  world: GroupWorld,
  source: WorldSource,
  request: Request,
): Promise<{ targets: Map<PathSectionFile, PathGroup[]>; game?: GroupGame }> {
  const { options, host } = request;
  const [path, flag] = [options.of(GTA_III_VC_FLAGS).paths, options.firstOf(NODE_EDIT_FLAGS)];
  if (path !== undefined && flag)
    throw new PathpackError("usage", `--paths replaces every group, so give ${flag} in a command of its own`);
  if (path !== undefined) {
    const edits = await readGroupExport(await host.open(path), options);
    const matched = [...matchFiles(files, edits.files, options.of(GTA_III_VC_FLAGS).allowLoss)];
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
  const edited = editNodes(world, source, request);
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

// `patch --region` and `--join`: edits of single nodes, which leave every line where it is.

/** The new groups of each file, by its name. */
function editNodes(start: GroupWorld, source: WorldSource, request: Request): Map<string, PathGroup[]> {
  const { join = [], allowLoss } = request.options.of(GTA_III_VC_FLAGS);
  const world = join.reduce((edited, place) => joinAt(edited, place, source, allowLoss), start);
  const flagged = flaggedNodes(world, request);
  const groupsOf = ({ groups }: PathSectionFile): PathGroup[] =>
    groups.map((group) => ({ ...group, nodes: group.nodes.map((node) => flagged.get(node) ?? node) }));
  const isEdited = (file: PathSectionFile): boolean =>
    !start.files.includes(file) || file.groups.some(({ nodes }) => nodes.some((node) => flagged.has(node)));
  return new Map(world.files.filter(isEdited).map((file) => [file.name, groupsOf(file)]));
}

/** The game reads the flags of internal nodes only, and only in Vice City's detached groups. */
function flaggedNodes({ game, placed }: GroupWorld, { options, host }: Request): Map<GroupNode, GroupNode> {
  const flags = options.of(NODE_EDIT_FLAGS);
  const regions = flags.region ?? [];
  const { set, clear } = flagChange(flags, GROUP_NODE_FLAGS);
  const usage = (reason: string): PathpackError => new PathpackError("usage", reason);
  if (set | clear && regions.length === 0) throw usage("say which nodes get the flags: --region X1,Y1,X2,Y2");
  if (!(set | clear) && regions.length > 0) throw usage("--region needs --set-flags or --clear-flags");
  if (set | clear && game === "iii") throw usage("GTA III's nodes have no flags; its script switches roads off");
  const flagged = new Map<GroupNode, GroupNode>();
  for (const region of regions) {
    const inside = placed
      .filter(({ placement }) => !placement)
      .flatMap(({ group, positions }) =>
        group.nodes.filter(({ type }, slot) => type === "internal" && isInRegion(positions[slot], region)),
      );
    if (inside.length === 0) host.note(emptyRegion(region));
    for (const node of inside) flagged.set(node, { ...node, flags: ((node.flags ?? 0) & ~clear) | set });
  }
  return flagged;
}
