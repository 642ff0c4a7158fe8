import { alignGroups } from "../align.js";
import { type GroupGame, type GroupNode, groupKey, nullGroupNode, type PathGroup } from "../group.js";
import type { OptionalField } from "./to-text.js";

/** The edited groups, with the stored values of the fields that their text lacked. New nodes keep the defaults. */
export function keepStored(
  stored: readonly PathGroup[],
  edited: readonly PathGroup[],
  absent: readonly OptionalField[],
  game: GroupGame,
): PathGroup[] {
  const defaults: PathGroup = { kind: "road", modelId: -1, nodes: [] };
  const blank = (group: PathGroup): PathGroup => withFieldsOf(group, defaults, absent, nullGroupNode(game));
  // The stored groups as the text would have given them, so that the unedited ones are equal.
  const blanked = stored.map(blank);
  const pairings = alignGroups(blanked, edited);
  const moved = new Map<string, PathGroup>();
  for (const [before, after] of pairings) {
    if (before !== undefined && after === undefined) moved.set(groupKey(blanked[before]), stored[before]);
  }
  return pairings.flatMap(([before, after]) => {
    if (after === undefined) return [];
    const source = before === undefined ? moved.get(groupKey(edited[after])) : stored[before];
    return source ? withFieldsOf(edited[after], source, absent, nullGroupNode(game)) : edited[after];
  });
}

function withFieldsOf(
  group: PathGroup,
  source: PathGroup,
  fields: readonly OptionalField[],
  fallback: GroupNode,
): PathGroup {
  const numbers = fields.filter((field) => field !== "modelName");
  const nodes = group.nodes.map((node, slot) => {
    const from = counterpart(node, slot, source.nodes) ?? fallback;
    return { ...node, ...Object.fromEntries(numbers.map((field) => [field, from[field]])) };
  });
  if (!fields.includes("modelName")) return { ...group, nodes };
  return { ...group, nodes, modelName: source.modelId === group.modelId ? source.modelName : undefined };
}

/** The node in the same place, which may have changed its slot; otherwise the one in the same slot. */
function counterpart(node: GroupNode, slot: number, others: readonly GroupNode[]): GroupNode | undefined {
  const isSame = ({ type, x, y, z }: GroupNode): boolean =>
    type === node.type && x === node.x && y === node.y && z === node.z;
  const inSlot = others.at(slot);
  if (inSlot && isSame(inSlot)) return inSlot;
  return others.find(isSame) ?? ((inSlot?.type === "null") === (node.type === "null") ? inSlot : undefined);
}
