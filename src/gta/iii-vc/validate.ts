import * as v from "valibot";
import { atField, type FieldName, PathpackError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import { badJsonValue, objectWith, validated } from "../../text/json.js";
import {
  FIELD_COUNT,
  fitsField,
  GROUP_KINDS,
  GROUP_NODE_TYPES,
  GROUP_SIZE,
  type GroupGame,
  type GroupNode,
  isFloatField,
  NUMBER_FIELDS,
  nullGroupNode,
  type PathGroup,
} from "./group.js";

const REQUIRED_FIELDS = ["next", "x", "y", "z"] as const;
// One word that the line reader gives back whole.
const MODEL_NAME = /^(?!.*(;|\/\/))[!"$-+\--~]{1,200}$/;

/** In any letter case. */
export function choiceAmong<T extends string>(choices: readonly T[]): v.GenericSchema<unknown, T> {
  const expected = choices.map(quote).join(" or ");
  return v.pipe(v.string(expected), v.toLowerCase(), v.picklist(choices, expected));
}

function numberIn(field: string): v.GenericSchema<unknown, number> {
  const expected = isFloatField(field) ? "a number that fits an f32" : "a whole number of 32 bits";
  return v.custom<number>((value) => typeof value === "number" && fitsField(field, value), expected);
}

const anything = v.optional(v.unknown());
const groupOf = (kinds: readonly PathGroup["kind"][], modelId: v.GenericSchema<unknown, number>) =>
  objectWith({
    kind: choiceAmong(kinds),
    modelId,
    modelName: anything,
    nodes: v.array(anything, "a list"),
    line: anything,
  });
const nodeOf = (fields: readonly string[]): v.GenericSchema<unknown, Partial<GroupNode>> => {
  const numbers = Object.fromEntries(fields.map((field) => [field, v.optional(numberIn(field))]));
  return objectWith({ type: choiceAmong(GROUP_NODE_TYPES), ...numbers, line: v.optional(v.any()) });
};
const SCHEMAS = {
  iii: {
    group: groupOf(GROUP_KINDS.slice(0, 2), numberIn("modelId")),
    node: nodeOf(NUMBER_FIELDS.slice(0, FIELD_COUNT.iii - 1)),
  },
  vc: { group: groupOf(GROUP_KINDS, v.nullish(numberIn("modelId"), -1)), node: nodeOf(NUMBER_FIELDS) },
};

/** A group that can be written and read back, from any value. Fields that it leaves out get their defaults. */
export function validGroup(value: unknown, game: GroupGame, path: readonly FieldName[]): PathGroup {
  return atField(path, () => {
    const { kind, modelId, modelName: given, nodes } = validated(SCHEMAS[game].group, value);
    const modelName = given ?? "";
    if (typeof modelName !== "string" || (modelName !== "" && (modelId === -1 || !MODEL_NAME.test(modelName)))) {
      const expected = modelId === -1 ? "none, since modelId is -1" : "one word of ASCII, without , ; # or //";
      throw badJsonValue(modelName, expected).below("modelName");
    }
    if (nodes.length !== GROUP_SIZE) {
      const details = { expected: `${GROUP_SIZE}`, found: `${nodes.length}`, hint: 'pad with nodes of type "null"' };
      throw new PathpackError("bad-count", "wrong number of nodes", details).below("nodes");
    }
    const valid = nodes.map((node, slot) => atField(["nodes", slot], () => validNode(node, game)));
    return { kind, modelId: modelId + 0, ...(modelName && { modelName }), nodes: valid };
  });
}

function validNode(value: unknown, game: GroupGame): GroupNode {
  const given = validated(SCHEMAS[game].node, value);
  const lacking = REQUIRED_FIELDS.find((field) => given.type !== "null" && given[field] === undefined);
  if (lacking) throw badJsonValue(undefined, "a number").below(lacking);
  const node = Object.assign(nullGroupNode(game), { type: given.type });
  for (const field of NUMBER_FIELDS) if (given[field] !== undefined) node[field] = given[field] + 0;
  return node;
}
