// What is known of a value without running the code.

import type { IntegerType, ScalarType, VectorType } from "../../layout/definition.js";
import { type Constant, type Decision, leaf, leavesOf, map, type Origin, originKey } from "./decision.js";
import { choose, flatMap, type Guard } from "./guards.js";

/** The reader or writer, and the things that its context holds. */
export type Handle = "stream" | "context" | "version" | "purpose" | "format";

export interface Data {
  readonly kind: "data";
  readonly key: string;
  readonly origin: Origin;
  readonly mask?: bigint;
  /** After a cast that keeps its bits and changes its sign. */
  readonly seenAs?: IntegerType;
}

export interface Unknown {
  readonly kind: "unknown";
  readonly key: string;
  readonly origins: readonly Origin[];
  /** Whether the reader or writer may be in it. */
  readonly hasStream?: boolean;
  /** The name of a constant that the source does not hold. */
  readonly label?: string;
  /** Where it is arithmetic on one integer: the result for each value of that. */
  readonly at?: (input: bigint) => Constant | undefined;
}

export type Possibility =
  | { readonly kind: "constant"; readonly key: string; readonly value: Constant; readonly label?: string }
  | { readonly kind: "default" }
  | { readonly kind: "handle"; readonly key: Handle }
  /** `base`, with some parts replaced. The part `[]` stands for any element. */
  | { readonly kind: "object"; readonly base: Symbolic; readonly parts: ReadonlyMap<string, Symbolic> }
  | Data
  | Unknown;

export type Symbolic = Decision<Possibility>;

export const DEFAULT: Symbolic = leaf({ kind: "default" });

/** The part of an object that names the class that it was made as. */
export const CLASS_PART = "(class)";

export function constant(value: Constant, label?: string): Possibility {
  return { kind: "constant", key: `${typeof value} ${value}`, value, label };
}

export function data(origin: Origin, mask?: bigint, seenAs?: IntegerType): Data {
  return { kind: "data", key: `data ${originKey(origin)} ${mask} ${seenAs}`, origin, mask, seenAs };
}

export function handle(key: Handle): Symbolic {
  return leaf({ kind: "handle", key });
}

let unknowns = 0;

/** A new value that is computed from these. */
export function unknown(...inputs: readonly Possibility[]): Unknown {
  const origins = new Map(inputs.flatMap(originsOf).map((origin) => [originKey(origin), origin]));
  const hasStream = inputs.some((input) => holdsStream(leaf(input)));
  return { kind: "unknown", key: String(unknowns++).padStart(12), origins: [...origins.values()], hasStream };
}

const UNKNOWN_LENGTH = unknown();

/** Keeps the cases of one input apart, so that a gate before a call still shows after it. */
export function computedFrom(...inputs: readonly Symbolic[]): Symbolic {
  const varying = inputs.find((input) => input.on);
  const others = inputs.filter((input) => input !== varying).flatMap(leavesOf);
  return varying ? flatMap(varying, (value) => leaf(unknown(value, ...others))) : leaf(unknown(...others));
}

/** The value and all that it is put together from. */
export function piecesOf(value: Possibility): Possibility[] {
  if (value.kind !== "object") return [value];
  return [value.base, ...value.parts.values()].flatMap(leavesOf).flatMap(piecesOf);
}

export function originsOf(value: Possibility): readonly Origin[] {
  return piecesOf(value).flatMap((piece) => {
    if (piece.kind === "data") return [piece.origin];
    return piece.kind === "unknown" ? piece.origins : [];
  });
}

export function holdsStream(value: Symbolic): boolean {
  return leavesOf(value)
    .flatMap(piecesOf)
    .some((piece) => (piece.kind === "unknown" ? piece.hasStream : piece.kind === "handle" && piece.key === "stream"));
}

export function objectOf(parts: Iterable<readonly [string, Symbolic]>, base = DEFAULT): Symbolic {
  return leaf({ kind: "object", base, parts: new Map(parts) });
}

export function partOf(whole: Symbolic, name: string, primitive?: ScalarType | VectorType): Symbolic {
  return flatMap(whole, (value): Symbolic => {
    switch (value.kind) {
      case "object": {
        // An element that was assigned by a computed index may be this one.
        const anyElement = /^(\d+|[xyzw])$/.test(name) ? value.parts.get("[]") : undefined;
        return value.parts.get(name) ?? (anyElement ? computedFrom(anyElement) : partOf(value.base, name, primitive));
      }
      case "data":
        if (name === "HasValue" && value.origin.read !== undefined) return leaf(constant(true));
        return leaf(data({ ...value.origin, path: [...value.origin.path, name], primitive }));
      case "unknown":
        return leaf({ ...unknown(value), key: `${value.key}.${name}` });
      case "handle":
        if (value.key === "stream" && name === "context") return handle("context");
        if (/^(Read|Write|Skip|Begin|End)$/.test(name)) return leaf(unknown(value));
        return name === "version" || name === "purpose" || name === "format" ? handle(name) : leaf(unknown());
      case "constant":
        if (name === "HasValue") return leaf(constant(true));
        // A number that is assigned to a vector fills each part.
        return leaf(typeof value.value === "string" ? unknown() : value);
      default:
        // A collection that this code did not make may have been made elsewhere.
        return name === "Length" ? leaf(UNKNOWN_LENGTH) : DEFAULT;
    }
  });
}

/** `whole` after the part at `path` has been assigned where `guard` holds. */
export function withPart(whole: Symbolic, path: readonly string[], part: Symbolic, guard: Guard): Symbolic {
  if (path.length === 0) return choose(guard, part, whole);
  const [name, ...rest] = path;
  const { base, parts } = !whole.on && whole.value.kind === "object" ? whole.value : { base: whole, parts: [] };
  return objectOf([...parts, [name, withPart(partOf(whole, name), rest, part, guard)]], base);
}

/** What is left to know of a variable that a loop changes from `before` to `after`. */
export function blurred(before: Symbolic, after: Symbolic): Symbolic {
  if (before === after) return after;
  if (after.on || after.value.kind !== "object") return leaf(unknown(...leavesOf(after)));
  const { base, parts } = after.value;
  const oldBase = !before.on && before.value.kind === "object" ? before.value.base : before;
  const blur = (name: string, part: Symbolic): Symbolic => (name === "[]" ? part : blurred(partOf(before, name), part));
  return objectOf(
    [...parts].map(([name, part]) => [name, blur(name, part)]),
    blurred(oldBase, base),
  );
}

export function fromGuard(guard: Guard): Symbolic {
  return map(guard, (holds) => constant(holds));
}

/** The number or other constant that it always is. */
export function constantOf(symbolic: Symbolic): Constant | undefined {
  if (symbolic.on) return undefined;
  if (symbolic.value.kind === "default") return 0n;
  return symbolic.value.kind === "constant" ? symbolic.value.value : undefined;
}

export function labelOf(value: Possibility): string | undefined {
  return "label" in value ? value.label : undefined;
}
