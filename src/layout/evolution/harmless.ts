// What has changed in a layout that still reads all old data.

import type { Context } from "../../serialization/context.js";
import type { ComponentLayout, Field, FieldType } from "../definition.js";
import { gatesOf, isOpen } from "../shape/gates.js";
import type { Change } from "./change.js";

/** Every field by its dotted name. Of several with one name, the last. */
export function fieldsIn(type: FieldType, prefix = "", fields = new Map<string, Field>()): Map<string, Field> {
  if (typeof type === "string") return fields;
  if ("list" in type || "block" in type) return fieldsIn("list" in type ? type.list : type.block, prefix, fields);
  for (const field of "fields" in type ? type.fields : []) {
    fieldsIn(field.type, `${prefix}${field.name}.`, fields.set(prefix + field.name, field));
  }
  return fields;
}

/** `renamed` gives, for each old slot's key, the key of the slot that reads it now. */
export function harmlessChanges(
  old: ComponentLayout,
  now: ComponentLayout,
  renamed: Map<string, string>,
  last: Context,
): Change[] {
  const [before, after] = [fieldsIn(old), fieldsIn(now)];
  const changes: Change[] = [];
  for (const [name, { source, type, when }] of after) {
    const parent = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    if (before.has(name) || (parent && !before.has(parent))) continue;
    const former = [...renamed].find(([, key]) => key === name || key.startsWith(`${name}.`))?.[0];
    const unknown = gatesOf({ name, fields: [{ name, type, when }] }).find(
      (gate) => !("purpose" in gate) && !isOpen(gate, last) && !("before" in gate),
    );
    const proviso = unknown
      ? `, provided that the old release never saved under ${Object.values(unknown)[0]} or later`
      : "";
    const shared = { breaking: false, field: name, source };
    const oldName = former?.split(".").slice(0, name.split(".").length).join(".");
    if (oldName) changes.push({ ...shared, rule: "renamed-field", message: `${oldName} is now read as ${name}` });
    else
      changes.push({
        ...shared,
        rule: "added-field",
        message: `${name} is new, and is not read from old data${proviso}`,
      });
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

/** Without what only says where the code stands. */
export function essenceOf({ fields, ownVersion }: ComponentLayout): string {
  return JSON.stringify([fields, ownVersion], (key, value) => {
    if (key === "source" && typeof value === "object") return undefined;
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    return isObject ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  });
}
