// What has changed in a layout that still reads all old data.

import { listSome } from "../../base/wording.js";
import type { Context } from "../../serialization/context.js";
import { type ComponentLayout, type Field, type FieldType, namesOfType } from "../definition.js";
import { gatesOf, isOpen, rulesOf } from "../resolve.js";
import type { Change } from "./change.js";
import { isUnused } from "./records.js";

type Remark = Pick<Change, "rule" | "message">;

/** Every field by its dotted name. Of several with one name, the last. */
export function fieldsIn(type: FieldType, prefix = "", fields = new Map<string, Field>()): Map<string, Field> {
  if (typeof type === "string") return fields;
  if ("list" in type || "block" in type) return fieldsIn("list" in type ? type.list : type.block, prefix, fields);
  for (const field of "fields" in type ? type.fields : []) {
    fieldsIn(field.type, `${prefix}${field.name}.`, fields.set(prefix + field.name, field));
  }
  return fields;
}

/** `formerKeys` gives, for each new slot's key, the key of the old slot whose bytes it reads. */
export function harmlessChanges(
  old: ComponentLayout,
  now: ComponentLayout,
  formerKeys: Map<string, string>,
  last: Context,
): Change[] {
  const [before, after] = [fieldsIn(old), fieldsIn(now)];
  const changes: Change[] = [];
  for (const [name, field] of after) {
    const parent = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    const known = before.get(name);
    if ((parent && !before.has(parent)) || (known && isUnused({ key: name }))) continue;
    const remarks = known
      ? [changeOfNames(name, known.type, field.type), changeOfDefault(name, known, field)]
      : [newField(name, field, formerKeys, last)];
    for (const remark of remarks) {
      if (remark && !changes.some(({ message }) => message === remark.message))
        changes.push({ ...remark, breaking: false, field: name, source: field.source });
    }
  }
  if (changes.length > 0 || essenceOf(old) === essenceOf(now)) return changes;
  return [
    {
      breaking: false,
      rule: "changed-layout",
      message: "the layout has changed, and still reads old data",
      source: now.source,
    },
  ];
}

function newField(name: string, field: Field, formerKeys: Map<string, string>, last: Context): Remark {
  const former = [...formerKeys].find(([key]) => key === name || key.startsWith(`${name}.`))?.[1];
  if (former) {
    const fate = isUnused({ key: name }) ? "discarded" : `read as ${name}`;
    return { rule: "renamed-field", message: `${former.split(".", name.split(".").length).join(".")} is now ${fate}` };
  }
  const gates = gatesOf({ name, fields: [{ name, type: "u8", when: field.when }] });
  const unknown = gates.find((gate) => !("purpose" in gate) && !("before" in gate) && !isOpen(gate, last));
  const proviso = unknown ? `, provided that the old release never saved under ${Object.values(unknown)[0]}` : "";
  return { rule: "added-field", message: `${name} is new, and is not read from old data${proviso}` };
}

/** The bytes are read rightly, but what stands in for a value that old records lack is another. */
function changeOfDefault(name: string, old: Field, now: Field): Remark | undefined {
  const [was, is] = [old, now].map((field) => {
    const values = rulesOf(field).map(({ readsAs }) => {
      if (typeof readsAs === "string") return readsAs === "default" ? "zero" : "a computed value";
      return "field" in readsAs ? readsAs.field : JSON.stringify(readsAs.value).replace(/^(0|false|null)$/, "zero");
    });
    return [...new Set(values)].join(" or ") || "zero";
  });
  if (!old.when || !now.when || was === is) return undefined;
  return { rule: "changed-default", message: `in records without ${name}, it was ${was} and is now ${is}` };
}

function changeOfNames(name: string, old: FieldType, now: FieldType): Remark | undefined {
  const [before, after] = [old, now].map((type) => new Map(Object.entries(namesOfType(type))));
  const parts = Object.entries({
    gains: [...after.keys()].filter((each) => !before.has(each)),
    loses: [...before.keys()].filter((each) => !after.has(each)),
    // Only what was taken for an end mark, a mask or a second name gets here.
    renumbers: [...after.keys()].filter((each) => before.has(each) && `${before.get(each)}` !== `${after.get(each)}`),
  }).filter(([, names]) => names.length > 0);
  const message = `${name} ${parts.map(([verb, names]) => `${verb} ${listSome(names, 5)}`).join(", and ")}`;
  return parts.length > 0 ? { rule: "changed-enum", message } : undefined;
}

/** Without what only says where the code stands. */
export function essenceOf({ fields, ownVersion }: ComponentLayout): string {
  return JSON.stringify([fields, ownVersion], (key, value) => {
    if (key === "source" && typeof value === "object") return undefined;
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    return isObject ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  });
}
