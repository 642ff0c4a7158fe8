// Loading and assigning.

import { enginePartsOf } from "../source/engine-types.js";
import type { Node } from "../source/syntax.js";
import { type CSharpType, isReference, primitiveOf } from "../source/types.js";
import { leaf, leavesOf } from "../symbolic/decision.js";
import { CLASS_PART, computedFrom, DEFAULT, holdsStream, partOf } from "../symbolic/values.js";
import type { Frame } from "./frame.js";
import type { Location, Operand, Variable } from "./operand.js";
import { noteHandedOn } from "./uses.js";

export function load({ location, type }: Variable): Operand {
  const { cell, path } = location;
  const value = path.reduce(
    (whole, name, index) => partOf(whole, name, index === path.length - 1 ? primitiveOf(type) : undefined),
    cell.value ?? DEFAULT,
  );
  return { value, type, location };
}

/** The same operand with the value that it has now. */
export function reload(operand: Operand): Operand {
  return operand.location ? load({ location: operand.location, type: operand.type }) : operand;
}

export function assign(target: Operand, source: Operand, node: Node, frame: Frame): void {
  const { location, type, setter } = target;
  const isInObject = leavesOf(location?.cell.value ?? DEFAULT).some(
    (whole) =>
      whole.kind === "object" && leavesOf(partOf(leaf(whole), CLASS_PART)).some(({ kind }) => kind === "constant"),
  );
  if (!setter && (!location || isInObject)) noteHandedOn(source.value, frame.run.transfers, location?.path.at(-1));
  if (setter) setter(source);
  else if (location) {
    const { cell, path } = location;
    if (path.length > 0) cell.value ??= DEFAULT;
    const swizzle = type ? undefined : /^[xyzw]{2,4}$/.exec(path.at(-1) ?? "")?.[0];
    if (!swizzle) frame.run.store({ location, type }, source.value);
    share(location, source, frame);
    for (const [index, name] of [...(swizzle ?? "")].entries()) {
      const [from] = enginePartsOf("int4")[index];
      frame.run.store({ location: { cell, path: path.with(-1, name) } }, partOf(source.value, from));
    }
  } else if (holdsStream(source.value)) throw frame.cannotFollow(node, "the reader or writer is kept for other code");
}

/** Notes that `copy` now holds the same object as `source`, if that is one. */
export function share(copy: Location, { location, type }: Operand, { run }: Frame): void {
  if (location && isReference(type)) run.aliases.add(copy, location, run.live);
}

/** After code that is not followed may have changed it. */
export function forget(operand: Operand, frame: Frame): void {
  const { location, type, value } = reload(operand);
  if (!location) return;
  if (!isReference(type)) frame.run.store({ location, type }, computedFrom(value));
  // An object stays the one that it is, so that its other names see the change.
  for (const name of isReference(type) ? ["[]", "Length", ...fieldsOf(type, frame)] : []) {
    const part = frame.part({ location, type, value }, name);
    frame.run.store(
      { location: { ...location, path: [...location.path, name] }, type: part.type },
      computedFrom(part.value),
    );
  }
}

function fieldsOf(type: CSharpType | undefined, { types }: Frame): string[] {
  const classes = type?.declaration ? [type, ...types.ancestors(type.declaration)] : [];
  return classes
    .flatMap(({ declaration }) => [...(declaration?.members ?? [])])
    .filter(([, [{ node }]]) => node.type === "variable_declarator" || node.type === "property_declaration")
    .map(([name]) => name);
}
