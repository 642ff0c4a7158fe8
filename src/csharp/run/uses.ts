// Which member each read ends up in. That gives a field its name and its enum.

import { type Decision, leavesOf, variablesOf } from "../symbolic/decision.js";
import { type Guard, isNever, without } from "../symbolic/guards.js";
import { data, originsOf, piecesOf, type Symbolic, unknown } from "../symbolic/values.js";
import type { Types } from "../types/types.js";
import type { Transfer, Use } from "./trace.js";

export function noteDeciding(decision: Decision<unknown>, reads: readonly Transfer[]): void {
  for (const variable of variablesOf(decision)) {
    if (variable.kind === "data" && variable.origin.read !== undefined) reads[variable.origin.read].decides = true;
  }
}

/** `live` is when the item is added to a collection. */
export function noteAdded(item: Symbolic, live: Guard, reads: readonly Transfer[]): void {
  for (const { read } of leavesOf(item).flatMap(piecesOf).flatMap(originsOf)) {
    if (read !== undefined && !isNever(without(reads[read].guard, live))) reads[read].isFiltered = true;
  }
}

/** `member` is that of an object that takes it, and names it better than a local does. */
export function noteHandedOn(value: Symbolic, reads: readonly Transfer[], member?: string): void {
  for (const piece of leavesOf(value).flatMap(piecesOf)) {
    for (const { read: id, path } of originsOf(piece)) {
      if (id === undefined) continue;
      const isWhole = !value.on && value.value === piece && piece.kind === "data" && path.length === 0;
      if (member && member !== "[]" && isWhole && !reads[id].isHandedOn) reads[id].local = member;
      reads[id].isHandedOn = true;
    }
  }
}

export function noteUses(
  assigned: Symbolic,
  member: Omit<Use, "value">,
  reads: readonly Transfer[],
  types: Types,
): void {
  noteDeciding(assigned, reads);
  const values = leavesOf(assigned);
  // A bool that is stored as a number.
  if (member.type?.name === "bool" && assigned.on?.kind === "data" && values.every(({ kind }) => kind === "constant")) {
    values.push(unknown(data(assigned.on.origin)));
  }
  for (const value of values) {
    if (value.kind !== "object") {
      for (const { read } of originsOf(value)) if (read !== undefined) reads[read].uses.push({ ...member, value });
      continue;
    }
    noteUses(value.base, member, reads, types);
    for (const [name, part] of value.parts) {
      const inner = { path: [...member.path, name], type: types.ofPart(member.type, name) };
      if (name !== "Length") noteUses(part, inner, reads, types);
    }
  }
}
