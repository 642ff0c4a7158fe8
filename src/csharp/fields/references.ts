// How a condition, a length or a copy names an earlier field.

import type { FieldType } from "../../layout/definition.js";
import { wirePartsOf } from "../types/engine-types.js";
import { fieldName } from "../types/field-name.js";
import type { FieldFinder } from "./conditions.js";
import { isCodeTable } from "./enums.js";
import type { DraftField } from "./slots.js";

/** The fields so far, by their dotted paths. */
export type Visible = readonly (readonly [path: string, slot: DraftField])[];

/** What a field adds to those. Nothing within a list can be named from outside it. */
export function exposed(slot: DraftField): Visible {
  if (slot.step.kind !== "block") return [[slot.name, slot]];
  return slot.inner.flatMap(exposed).map(([path, inner]) => [`${slot.name}.${path}`, inner]);
}

export function finder(visible: Visible): FieldFinder {
  return ({ read, path }) => {
    const found = visible.find(
      ([, { step, part }]) => step.kind === "transfer" && step.id === read && (!part || part === path[0]),
    );
    if (!found) return undefined;
    const [start, { step, part }] = found;
    // A condition cannot name a field that is text in one version and a number in another.
    const isText = ({ step }: DraftField): boolean =>
      step.kind === "transfer" && (step.type === "string" || step.type === "char");
    if (visible.some(([name, slot]) => name === start && isText(slot) !== isText(found[1]))) return undefined;
    let type = step.kind === "transfer" ? step.type : undefined;
    const names = path.map((name) => fieldName([name])).filter((name) => type !== "quaternion" || name !== "value");
    if (
      step.kind === "transfer" &&
      step.changedParts?.some((changed) => `${names.join(".")}.`.startsWith(`${changed}.`))
    )
      return undefined;
    for (const name of names) type = storedPart(type, name);
    return type && [start, ...names.slice(part ? 1 : 0)].join(".");
  };
}

/** Only a part that is always stored, and kept as it is read, says what the member holds. */
export function storedPart(type: FieldType | undefined, name: string): FieldType | undefined {
  if (typeof type === "string") return wirePartsOf(type).find(([key]) => key === name)?.[1];
  const field = type && "fields" in type ? type.fields.findLast((other) => other.name === name) : undefined;
  return field && !field.adjustedWhen && !field.when && !isCodeTable(field.type) ? field.type : undefined;
}
