// `patch --region` and `--join`: edits of single nodes, which leave every line where it is.

import { PathpackError } from "../../../base/errors.js";
import type { PathSectionFile } from "../../../gta/iii-vc/files/read-file.js";
import { GROUP_NODE_FLAGS, type GroupNode, type PathGroup } from "../../../gta/iii-vc/group.js";
import type { GroupWorld } from "../../../gta/iii-vc/world/world.js";
import { isInRegion } from "../../../gta/v/model/grid.js";
import type { Request } from "../../format.js";
import { emptyRegion, flagChange, parseRegions } from "../../gta-shared/patch-options.js";
import { joinAt, type Site } from "./join.js";

/** The new groups of each file, by its name. */
export function editNodes(start: GroupWorld, site: Site, request: Request): Map<string, PathGroup[]> {
  const world = request.options
    .all("join")
    .reduce((edited, text) => joinAt(edited, text, site, request.options.has("allow-loss")), start);
  const flagged = flaggedNodes(world, request);
  const groupsOf = ({ groups }: PathSectionFile): PathGroup[] =>
    groups.map((group) => ({ ...group, nodes: group.nodes.map((node) => flagged.get(node) ?? node) }));
  const isEdited = (file: PathSectionFile): boolean =>
    !start.files.includes(file) || file.groups.some(({ nodes }) => nodes.some((node) => flagged.has(node)));
  return new Map(world.files.filter(isEdited).map((file) => [file.name, groupsOf(file)]));
}

/** The game reads the flags of internal nodes only, and only in Vice City's detached groups. */
function flaggedNodes({ game, placed }: GroupWorld, { options, host }: Request): Map<GroupNode, GroupNode> {
  const regions = parseRegions(options);
  const { set, clear } = flagChange(options, GROUP_NODE_FLAGS);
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
