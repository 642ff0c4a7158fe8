// What code can branch on. Each variable is a whole number; a yes or no is 1 or 0.

import type { Comparison, ScalarType, VectorType } from "../../layout/definition.js";

/** Where data comes from: a part of what one `Read` gave or, without `read`, a member that `Serialize` finds. */
export interface Origin {
  readonly read?: number;
  readonly path: readonly string[];
  readonly primitive?: ScalarType | VectorType;
}

/** `null` is no entity. */
export type VariableTest = { readonly anyBit: bigint } | { readonly is: Comparison; readonly value: Constant };
export type Constant = bigint | number | boolean | string | null;

/** The key tells variables apart, and gives the order in which decisions ask about them. */
export type Variable = { readonly key: string } & (
  | { readonly kind: "version" | "purpose" | "opaque" }
  | { readonly kind: "tag"; readonly tag: string }
  | { readonly kind: "data"; readonly origin: Origin; readonly test?: VariableTest }
);

export const VERSION: Variable = { kind: "version", key: "0" };
/** Its position among the keys of `Purpose`. */
export const PURPOSE: Variable = { kind: "purpose", key: "1" };

export function tagVariable(tag: string): Variable {
  return { kind: "tag", key: `2${tag}`, tag };
}

/** The integer itself, or the answer to a test. */
export function dataVariable(origin: Origin, test?: VariableTest): Variable {
  const asked = test ? Object.values(test).join(" ") : "";
  return { kind: "data", key: `3${originKey(origin)} ${asked}`, origin, test };
}

/** The result of code that is not followed. The same key is the same result. */
export function opaqueVariable(key: string): Variable {
  return { kind: "opaque", key: `4${key}` };
}

export function originKey({ read, path }: Origin): string {
  return `${String(read ?? "").padStart(9)}.${path.join(".")}`;
}
