// Edits in words. A change that covers most of a square is one line, and a sign that the mod was made from another base.

import { formatCount, plural } from "../../../base/wording.js";
import type { GtaVDifference } from "../check/diff.js";
import type { YndNetwork } from "../model/network.js";
import { type ModEdit, resultOf } from "./edits.js";

/** One field, changed at most nodes of a square. */
export interface Sweep {
  readonly area: number;
  readonly field: string;
  readonly edits: ModEdit[];
  /** Of the base's square: nodes, or for a link's field, links. */
  readonly total: number;
}

/** Fewer changes than this may well have been made by hand, and are listed one by one. */
const FEWEST_SWEPT = 20;

/** An added node or link is listed once, and not again for each of its fields. */
const isListed = ({ isQuiet, field, before }: ModEdit): boolean => !isQuiet && (!field || before !== undefined);

export function sweepsOf(base: YndNetwork, edits: readonly ModEdit[]): Sweep[] {
  const sweeps = new Map<string, Sweep>();
  for (const edit of edits) {
    const { node, target, field } = edit;
    if (!field || !isListed(edit)) continue;
    const key = `${node.area} ${field.name}`;
    if (sweeps.get(key)?.edits.push(edit)) continue;
    const nodes = base.square(node.area)?.content.nodes ?? [];
    const records = nodes.reduce((sum, { links }) => sum + links.length, 0);
    const total = !target ? nodes.length : field.isOneSided ? records : Math.ceil(records / 2);
    sweeps.set(key, { area: node.area, field: field.name, edits: [edit], total });
  }
  return [...sweeps.values()].filter(({ edits, total }) => edits.length >= FEWEST_SWEPT && edits.length > total / 2);
}

export function describeSubject({ node, target }: ModEdit): string {
  return `node ${node.name}${target ? `: link to ${target.address ? "" : "the node "}${target.name}` : ""}`;
}

/** Such as `speed 1 -> 2`, or `removed`. */
export function describeEdit(edit: ModEdit): string {
  const { field, before } = edit;
  if (!field) return `${resultOf(edit)}`;
  return `${field.name} ${before ? `${resultOf({ ...edit, after: before } as ModEdit)} -> ` : ""}${resultOf(edit)}`;
}

function describeSweep({ field, edits, total }: Sweep): string {
  return `${field} of ${formatCount(edits.length)} of its ${plural(total, edits[0].target ? "link" : "node")}`;
}

export function differencesOf(base: YndNetwork, edits: readonly ModEdit[]): GtaVDifference[] {
  const sweeps = sweepsOf(base, edits);
  const swept = new Set(sweeps.flatMap((sweep) => sweep.edits));
  const summaries = sweeps.map((sweep): GtaVDifference => {
    const square = base.numberOf(sweep.area);
    return { change: "changed", square, message: `square ${square}: changes the ${describeSweep(sweep)}` };
  });
  const singles = edits
    .filter((edit) => isListed(edit) && !swept.has(edit))
    .map(
      (edit): GtaVDifference => ({
        change: edit.field ? "changed" : edit.after ? "added" : "removed",
        ...(edit.node.address && { node: edit.node.name }),
        square: base.numberOf(edit.node.area),
        message: `${describeSubject(edit)}: ${describeEdit(edit)}`,
      }),
    );
  return [...summaries, ...singles];
}

/** Such as "2 added nodes, the speed of 40 nodes". */
export function countEdits(edits: readonly ModEdit[]): string {
  const groups = new Map<string, ModEdit[]>();
  for (const edit of edits.filter(isListed)) {
    const key = `${!edit.target} ${edit.field?.name ?? resultOf(edit)}`;
    if (!groups.get(key)?.push(edit)) groups.set(key, [edit]);
  }
  const describe = ({ 0: edit, length }: ModEdit[]): string => {
    const noun = edit.target ? "link" : "node";
    const name = edit.field?.name;
    if (!name) return plural(length, `${resultOf(edit)} ${noun}`);
    return `the ${/^[A-Z]/.test(name) ? "flag " : ""}${name} of ${plural(length, noun)}`;
  };
  const wholesFirst = [...groups.values()].sort(([a], [b]) => Number(!b.field) - Number(!a.field));
  return wholesFirst.map(describe).join(", ");
}

/** Undefined if there are no sweeps. */
export function otherBaseWarning(mod: string, sweeps: readonly Sweep[]): string | undefined {
  if (sweeps.length === 0) return undefined;
  const squares = plural(new Set(sweeps.map(({ area }) => area)).size, "square");
  const what = countEdits(sweeps.flatMap(({ edits }) => edits));
  return `the base may not be the map that ${mod} was made from: they differ in most of ${squares}, in ${what}`;
}
