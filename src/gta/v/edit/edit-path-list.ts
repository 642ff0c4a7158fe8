import { checkOptions } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { describePosition, type GtaVRegion } from "../model/grid.js";
import { checkPathList, type GtaVListNode, type GtaVPathList, isDangling } from "../model/path-list.js";
import { changedNode, checkNodeChange, type GtaVNodeChange, type GtaVSelection, selector } from "./selection.js";

export interface GtaVListEdits {
  /** Positions in `nodes`. Their links go too, and the others are renumbered. */
  remove?: readonly number[];
  flags?: { region: GtaVRegion; set?: number; clear?: number };
  /** Changes the nodes that `selection` lets pass: of those at the positions `among`, or of all. */
  nodes?: { selection?: GtaVSelection; among?: readonly number[]; change: GtaVNodeChange };
  /** Deletes links to nodes that do not exist. */
  repair?: boolean;
}

/** Gives a new list, and a line for each change. */
export function editGtaVPathList(list: GtaVPathList, edits: GtaVListEdits): { list: GtaVPathList; changes: string[] } {
  checkPathList(list);
  checkOptions(edits, { remove: "iterable", flags: "object", nodes: "object", repair: "boolean" }, "edits");
  const { remove, flags, repair } = edits ?? {};
  const changes: string[] = [];
  const nodeAt = (index: number): GtaVListNode => {
    if (Number.isInteger(index) && list.nodes[index]) return list.nodes[index];
    const hint = `the file has ${plural(list.nodes.length, "node")}, counted from 0`;
    throw new PathpackError("not-found", `there is no node ${index}`, { hint });
  };
  const changed = [...list.nodes];
  const inRegion = flags && { selection: { regions: [flags.region] }, change: { set: flags.set, clear: flags.clear } };
  for (const { selection = {}, among, change = {} } of [inRegion, edits?.nodes].filter(
    (step) => step !== undefined,
  ) as NonNullable<GtaVListEdits["nodes"]>[]) {
    checkNodeChange(change);
    const passes = selector(selection);
    for (const index of among ?? list.nodes.keys()) {
      if (!passes(nodeAt(index))) continue;
      const { fields, text } = changedNode(changed[index], change);
      if (!text) continue;
      // The text forms' own spellings of a value would outlive the change.
      const { densityFraction, streetLabel, ...node } = changed[index];
      const spelt = {
        ...(fields.density === node.density && densityFraction !== undefined && { densityFraction }),
        ...(fields.street === node.street && streetLabel !== undefined && { streetLabel }),
      };
      changed[index] = { ...node, ...fields, ...spelt };
      changes.push(`node ${index}: ${text}`);
    }
  }
  const removed = new Set(remove);
  for (const index of removed) changes.push(`removed node ${index} at ${describePosition(nodeAt(index))}`);
  const indices: number[] = [];
  let kept = 0;
  for (const index of list.nodes.keys()) if (!removed.has(index)) indices[index] = kept++;
  const nodes = changed.filter((_, index) => !removed.has(index));
  const links = list.links.flatMap((link) => {
    const { source, target } = link;
    if (removed.has(source) || removed.has(target)) return [];
    if (!repair || !isDangling(list, link)) {
      return [{ ...link, source: indices[source] ?? source, target: indices[target] ?? target }];
    }
    changes.push(`deleted the dangling link ${source} -> ${target}`);
    return [];
  });
  return { list: { ...list, nodes, links }, changes };
}
