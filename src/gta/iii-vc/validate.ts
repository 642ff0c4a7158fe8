import { PathpackError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import { below, type ValuePlace, wrongValue } from "../values.js";
import {
  fitsField,
  GROUP_KINDS,
  GROUP_NODE_TYPES,
  GROUP_SIZE,
  type GroupGame,
  type GroupNode,
  isFloatField,
  NODE_FIELDS,
  NUMBER_FIELDS,
  nullGroupNode,
  type PathGroup,
} from "./group.js";

const GROUP_KEYS = ["kind", "modelId", "modelName", "nodes", "line"];
const NODE_KEYS: Record<GroupGame, string[]> = {
  iii: [...NODE_FIELDS.slice(0, 9), "line"],
  vc: [...NODE_FIELDS, "line"],
};
const REQUIRED_FIELDS = ["next", "x", "y", "z"];
// One word that the line reader gives back whole.
const MODEL_NAME = /^(?!.*(;|\/\/))[!"$-+\--~]{1,200}$/;

/** A group that can be written and read back, from any value. Fields that it leaves out get their defaults. */
export function validGroup(value: unknown, game: GroupGame, path: ValuePlace): PathGroup {
  const fields = objectWith(value, GROUP_KEYS, path);
  const { nodes } = fields;
  const kind = validChoice(fields.kind, game === "iii" ? GROUP_KINDS.slice(0, 2) : GROUP_KINDS, below(path, "kind"));
  const modelId = validNumber(fields.modelId ?? (game === "vc" ? -1 : undefined), "modelId", path);
  const modelName = fields.modelName ?? "";
  if (typeof modelName !== "string" || (modelName !== "" && (modelId === -1 || !MODEL_NAME.test(modelName)))) {
    const expected = modelId === -1 ? "none, since modelId is -1" : "one word of ASCII, without , ; # or //";
    throw wrongValue(modelName, below(path, "modelName"), expected);
  }
  if (!Array.isArray(nodes)) throw wrongValue(nodes, below(path, "nodes"), "a list");
  if (nodes.length !== GROUP_SIZE) {
    const details = { steps: below(path, "nodes"), expected: `${GROUP_SIZE}`, found: `${nodes.length}` };
    throw new PathpackError("bad-count", "wrong number of nodes", {
      ...details,
      hint: 'pad with nodes of type "null"',
    });
  }
  const valid = Array.from(nodes, (node, slot) => validNode(node, game, below(path, "nodes", slot)));
  return { kind, modelId, ...(modelName && { modelName }), nodes: valid };
}

function validNode(value: unknown, game: GroupGame, path: ValuePlace): GroupNode {
  const fields = objectWith(value, NODE_KEYS[game], path);
  const node = nullGroupNode(game);
  node.type = validChoice(fields.type, GROUP_NODE_TYPES, below(path, "type"));
  for (const field of NUMBER_FIELDS) {
    const required = node.type !== "null" && REQUIRED_FIELDS.includes(field);
    if (fields[field] !== undefined || required) node[field] = validNumber(fields[field], field, path);
  }
  return node;
}

function validNumber(value: unknown, field: string, path: ValuePlace): number {
  if (typeof value === "number" && fitsField(field, value)) return value + 0;
  throw wrongValue(
    value,
    below(path, field),
    isFloatField(field) ? "a number that fits an f32" : "a whole number of 32 bits",
  );
}

/** An unknown key is refused, since a misspelt one would be an edit that silently does nothing. */
function objectWith(value: unknown, keys: readonly string[], path: ValuePlace): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrongValue(value, path, "an object");
  for (const [key, field] of Object.entries(value)) {
    if (field === undefined || keys.includes(key)) continue;
    throw new PathpackError("syntax", "unknown key", {
      steps: below(path),
      expected: `one of ${keys.join(", ")}`,
      found: quote(key),
    });
  }
  return value as Record<string, unknown>;
}

export function validChoice<T extends string>(value: unknown, choices: readonly T[], path: ValuePlace): T {
  const choice = choices.find((candidate) => typeof value === "string" && candidate === value.toLowerCase());
  if (choice === undefined) throw wrongValue(value, path, choices.map(quote).join(" or "));
  return choice;
}
