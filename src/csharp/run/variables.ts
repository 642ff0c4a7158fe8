// Loading and assigning.

import { enginePartsOf } from "../source/engine-types.js";
import type { Node } from "../source/syntax.js";
import { primitiveOf } from "../source/types.js";
import { DEFAULT, holdsStream, partOf } from "../symbolic/values.js";
import type { Frame } from "./frame.js";
import type { Operand, Variable } from "./operand.js";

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
  if (setter) setter(source);
  else if (location) {
    const { cell, path } = location;
    if (path.length > 0) cell.value ??= DEFAULT;
    const swizzle = type ? undefined : /^[xyzw]{2,4}$/.exec(path.at(-1) ?? "")?.[0];
    if (!swizzle) frame.run.store({ location, type }, source.value);
    for (const [index, name] of [...(swizzle ?? "")].entries()) {
      const [from] = enginePartsOf("int4")[index];
      frame.run.store({ location: { cell, path: path.with(-1, name) } }, partOf(source.value, from));
    }
  } else if (holdsStream(source.value)) throw frame.cannotFollow(node, "the reader or writer is kept for other code");
}
