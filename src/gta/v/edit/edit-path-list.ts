import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { changeFlags, describeFlagChange } from "../model/fields.js";
import { type GtaVRegion, isInRegion } from "../model/grid.js";
import { type GtaVPathList, isDangling } from "../model/path-list.js";

export interface GtaVListEdits {
  /** Positions in `nodes`. Their links go too, and the others are renumbered. */
  remove?: readonly number[];
  flags?: { region: GtaVRegion; set?: number; clear?: number };
  /** Deletes links to nodes that do not exist. */
  repair?: boolean;
}

/** Gives a new list, and a line for each change. */
export function editGtaVPathList(list: GtaVPathList, edits: GtaVListEdits): { list: GtaVPathList; changes: string[] } {
  const changes: string[] = [];
  const removed = new Set(edits.remove);
  for (const index of removed) {
    const node = list.nodes[index];
    const hint = `the file has ${plural(list.nodes.length, "node")}, counted from 0`;
    if (!node) throw new PathpackError("not-found", `there is no node ${index}`, { hint });
    changes.push(`removed node ${index} at (${node.x}, ${node.y}, ${node.z})`);
  }
  const indices: number[] = [];
  let kept = 0;
  const nodes = list.nodes.flatMap((node, index) => {
    if (removed.has(index)) return [];
    indices[index] = kept++;
    if (!edits.flags || !isInRegion(node, edits.flags.region)) return [node];
    const flags = changeFlags(node.flags, edits.flags.set ?? 0, edits.flags.clear ?? 0);
    if (flags !== node.flags) changes.push(`node ${index}: ${describeFlagChange(node.flags, flags)}`);
    return [{ ...node, flags }];
  });
  const links = list.links.flatMap((link) => {
    const { source, target } = link;
    if (removed.has(source) || removed.has(target)) return [];
    if (!edits.repair || !isDangling(list, link)) {
      return [{ ...link, source: indices[source] ?? source, target: indices[target] ?? target }];
    }
    changes.push(`deleted the dangling link ${source} -> ${target}`);
    return [];
  });
  return { list: { ...list, nodes, links }, changes };
}
