// Loading and assigning.

import { leaf, leavesOf, map } from "../symbolic/decision.js";
import { CLASS_PART, computedFrom, DEFAULT, holdsStream, objectOf, partOf, unknown } from "../symbolic/values.js";
import { enginePartsOf } from "../types/engine-types.js";
import { type CSharpType, isReference, primitiveOf, type Types } from "../types/types.js";
import type { CodeVariable, Location, Operand } from "./operand.js";
import { cannotFollow, type Run, type Site } from "./run.js";
import { noteHandedOn } from "./uses.js";

export function load({ location, type, literal }: CodeVariable): Operand {
  const { cell, path } = location;
  const value = path.reduce(
    (whole, name, index) => partOf(whole, name, index === path.length - 1 ? primitiveOf(type) : undefined),
    cell.value ?? DEFAULT,
  );
  return { value, type, location, literal };
}

/** The same operand with the value that it has now. */
export function reload(operand: Operand): Operand {
  return operand.location ? load({ location: operand.location, type: operand.type }) : operand;
}

export function assign(target: Operand, source: Operand, site: Site): void {
  const { location, type, setter } = target;
  const isInObject = leavesOf(location?.cell.value ?? DEFAULT).some(
    (whole) =>
      whole.kind === "object" && leavesOf(partOf(leaf(whole), CLASS_PART)).some(({ kind }) => kind === "constant"),
  );
  if (!setter && (!location || isInObject)) noteHandedOn(source.value, site.run.transfers, location?.path.at(-1));
  if (setter) setter(source);
  else if (location) {
    if (location.path.length > 0) location.cell.value ??= DEFAULT;
    site.run.store({ location, type }, source.value);
    share(location, source, site.run);
  } else if (holdsStream(source.value)) throw cannotFollow(site, "the reader or writer is kept for other code");
}

/** Notes that `copy` now holds the same object as `source`, if that is one. */
export function share(copy: Location, { location, type }: Operand, run: Run): void {
  if (location && isReference(type)) run.aliases.add(copy, location, run.live);
}

/** After code that is not followed may have changed it. */
export function forget(operand: Operand, run: Run): void {
  const { location, type, value } = reload(operand);
  if (!location) return;
  if (!isReference(type)) run.store({ location, type }, computedFrom(value));
  // Only the parts of an object are replaced, not the object, so that other variables that refer to it see the change.
  for (const name of isReference(type) ? ["[]", "Length", ...fieldsOf(type, run.types)] : []) {
    const part = run.part({ location, type, value }, name);
    run.store({ location: { ...location, path: [...location.path, name] }, type: part.type }, computedFrom(part.value));
  }
}

function fieldsOf(type: CSharpType | undefined, types: Types): string[] {
  const classes = type?.declaration ? [type, ...types.ancestors(type.declaration)] : [];
  return classes.flatMap(({ declaration }) => declaration?.fields ?? []).map(({ name }) => name);
}

/** For a member that may have code, or lie over another. That nothing was assigned to it does not make it zero. */
export function computedPart(whole: Operand, name: string, run: Run): Operand {
  const part = run.part(whole, name);
  if (leavesOf(part.value).every(({ kind }) => kind !== "default")) return part;
  const computed = unknown(...leavesOf(whole.value));
  return { ...part, value: map(part.value, (value) => (value.kind === "default" ? computed : value)) };
}

/** A member of a type whose code is not at hand. */
export function foreignPart(whole: Operand, name: string, run: Run): Operand {
  if (name === "Count") return run.part(whole, "Length");
  if (/^[xyzw]{2,4}$/.test(name)) return swizzle(whole, name, run);
  const pair = whole.type?.typeArguments?.length === 2 && /^(Key|Value)s$/.exec(name)?.[1];
  if (pair) {
    const { value, type = { name: "?" } } = run.part(run.part(whole, "[]"), pair);
    const parts = Object.entries({ Length: run.part(whole, "Length").value, "[]": value });
    return { value: objectOf(parts), type: { name: "IEnumerable", typeArguments: [type] } };
  }
  const isField =
    /^(m_\w+|HasValue)$/.test(name) || enginePartsOf(whole.type?.name ?? "").some(([key]) => key === name);
  return isField ? run.part(whole, name) : computedPart(whole, name, run);
}

/** Such as `position.xz`, which is a vector of its own. */
function swizzle(whole: Operand, name: string, run: Run): Operand {
  const parts = [...name].map((axis, at): [string, Operand] => ["xyzw"[at], run.part(whole, axis)]);
  const scalar = parts[0][1].type?.name;
  const setter = ({ value }: Operand): void => {
    for (const [axis, { location, type }] of parts) {
      if (!location) continue;
      location.cell.value ??= DEFAULT;
      run.store({ location, type }, partOf(value, axis, primitiveOf(type)));
    }
  };
  // Of a vector that was just read, it stays one value, so that the member that takes it names the field.
  const isRead = run.verb === "Read" && !whole.value.on && whole.value.value.kind === "data";
  const value = isRead ? partOf(whole.value, name) : objectOf(parts.map(([axis, part]) => [axis, part.value]));
  return { value, type: scalar ? { name: scalar + name.length } : undefined, setter };
}
