import { checkMembers, listOf } from "../../base/arguments.js";
import { matchBy } from "../match.js";
import { alignGroups } from "./align.js";
import type { PathSectionFile } from "./files/read-file.js";
import type { SourceLine } from "./findings.js";
import { GROUP_SIZE, graphOf, groupKey, NODE_FIELDS, type PathGroup } from "./group.js";

export type GroupDifference = {
  readonly change: "added" | "removed" | "moved" | "changed";
  readonly message: string;
  /** In the second version, or in the first for what it alone has. */
  readonly file: string;
  readonly line?: number;
  /** Counted from 0 over that version's groups. Absent for a placement. */
  readonly group?: number;
  /** The slot. Absent for a header or a whole group. */
  readonly node?: number;
  readonly fields?: Record<string, [before: unknown, after: unknown]>;
};

type Files = readonly Pick<PathSectionFile, "name" | "groups" | "placements">[];
type Entry = PathGroup & SourceLine & { readonly index: number };

/** Attached groups are matched by model, and detached ones by content. Layout and the leftovers in padding do not count. */
export function diffPathSections(before: Files, after: Files): GroupDifference[] {
  for (const file of [...listOf(before, "object", "before"), ...listOf(after, "object", "after")]) {
    checkMembers(file, { groups: "array", placements: "array" }, "the result of readPathSections", "files");
  }
  const [a, b] = [entriesOf([...before]), entriesOf([...after])];
  const partners = new Map<Entry, Entry>();
  const attached = (entries: Entry[]): Entry[] => entries.filter(({ modelId }) => modelId !== -1);
  matchBy(attached(a), attached(b), ({ kind, modelId }) => `${graphOf(kind)} ${modelId}`, partners);
  const [detachedA, detachedB] = [a, b].map((entries) => entries.filter(({ modelId }) => modelId === -1));
  for (const [i, j] of alignGroups(detachedA, detachedB)) {
    if (i !== undefined && j !== undefined) partners.set(detachedB[j], detachedA[i]);
  }
  const inOrder = new Set([...partners].flat());
  const unmatched = (entries: Entry[]): Entry[] => entries.filter((entry) => !inOrder.has(entry));
  matchBy(unmatched(a), unmatched(b), groupKey, partners);
  const kept = new Set(partners.values());
  const models = new Set(attached([...a, ...b]).map(({ modelId }) => modelId));
  return [
    ...a.filter((entry) => !kept.has(entry)).map((entry) => wholeGroup("removed", entry)),
    ...b.flatMap((entry) => {
      const old = partners.get(entry);
      if (!old) return wholeGroup("added", entry);
      // The order of detached groups decides joins.
      return inOrder.has(entry) ? changes(old, entry) : wholeGroup("moved", entry, ` from group ${old.index}`);
    }),
    ...placementChanges(before, after, models),
  ];
}

function entriesOf(files: Files): Entry[] {
  const groups = files.flatMap(({ name, groups }) => groups.map((group) => ({ ...group, file: name })));
  return groups.map((group, index) => ({ ...group, index }));
}

function wholeGroup(change: GroupDifference["change"], entry: Entry, detail = ""): GroupDifference {
  const { file, line, index } = entry;
  return { change, file, line, group: index, message: `${titleOf(entry, line)}: ${change}${detail}` };
}

function changes(old: Entry, entry: Entry): GroupDifference[] {
  const differences: GroupDifference[] = [];
  const compare = <T extends { line?: number }>(
    a: T,
    b: T,
    keys: readonly (keyof T & string)[],
    node?: number,
  ): void => {
    const changed = keys.filter((key) => a[key] !== b[key]);
    if (changed.length === 0) return;
    const list = changed.map((key) => `${key} ${a[key] ?? "none"} -> ${b[key] ?? "none"}`).join(", ");
    const message = `${titleOf(entry, b.line)}${node === undefined ? "" : `, node ${node}`}: ${list}`;
    const fields = Object.fromEntries(changed.map((key) => [key, [a[key], b[key]] as [unknown, unknown]]));
    differences.push({ change: "changed", file: entry.file, line: b.line, group: entry.index, node, fields, message });
  };
  compare(old, entry, ["kind", "modelId", "modelName"]);
  for (let slot = 0; slot < GROUP_SIZE; slot++) {
    const [a, b] = [old.nodes[slot], entry.nodes[slot]];
    if (a.type !== "null" || b.type !== "null") compare(a, b, NODE_FIELDS, slot);
  }
  return differences;
}

function titleOf({ file, index, kind, modelId }: Entry, line: number | undefined): string {
  return `${file}${line ? `:${line}` : ""}: group ${index} (${kind}${modelId === -1 ? "" : `, model ${modelId}`})`;
}

function placementChanges(before: Files, after: Files, models: ReadonlySet<number>): GroupDifference[] {
  const [a, b] = [before, after].map((files) =>
    files.flatMap(({ name, placements }) =>
      placements.filter(({ modelId }) => models.has(modelId)).map((placement) => ({ ...placement, file: name })),
    ),
  );
  const partners = new Map<(typeof a)[number], (typeof a)[number]>();
  matchBy(a, b, ({ modelId, pose }) => JSON.stringify([modelId, pose]), partners);
  const matched = new Set([...partners].flat());
  const alone = (placements: typeof a, change: "added" | "removed"): GroupDifference[] =>
    placements
      .filter((placement) => !matched.has(placement))
      .map(({ file, line, modelId }) => ({
        change,
        file,
        line,
        message: `${file}:${line}: placement of model ${modelId}: ${change}`,
      }));
  return [...alone(a, "removed"), ...alone(b, "added")];
}
