import type { ComponentLayout, FieldType } from "../../layout/definition.js";

/** The names of a field that is an enum or a set of flags, with their numbers; none for any other field. */
export function namesOf(layout: ComponentLayout | undefined, field: string): Readonly<Record<string, number>> {
  const named = (type: FieldType): object =>
    typeof type === "string" ? {} : "enum" in type ? type.enum : "flags" in type ? type.flags : {};
  const fields = layout?.fields.filter(({ name }) => name === field) ?? [];
  return Object.assign({}, ...fields.map(({ type }) => named(type)));
}
