// The types of fields, parameters and locals, as the metadata spells them (ECMA-335, II.23.2).

import { type Cursor, damaged } from "./cursor.js";
import { type Token, tokenOf } from "./tables.js";

export type TypeSignature =
  /** By its keyword in C#. */
  | { readonly kind: "primitive"; readonly name: string }
  | { readonly kind: "named"; readonly token: Token; readonly typeArguments: readonly TypeSignature[] }
  | { readonly kind: "typeParameter" | "methodParameter"; readonly index: number }
  | { readonly kind: "array" | "matrix" | "ref" | "pointer"; readonly element: TypeSignature };

export interface MethodSignature {
  readonly hasThis: boolean;
  /** The number of its own type parameters. */
  readonly arity: number;
  readonly returns: TypeSignature;
  readonly parameters: readonly TypeSignature[];
}

/** By their codes. */
export const PRIMITIVES: Readonly<Record<number, string>> = {
  1: "void",
  2: "bool",
  3: "char",
  4: "sbyte",
  5: "byte",
  6: "short",
  7: "ushort",
  8: "int",
  9: "uint",
  10: "long",
  11: "ulong",
  12: "float",
  13: "double",
  14: "string",
  22: "TypedReference",
  24: "nint",
  25: "nuint",
  28: "object",
};

const CODE = {
  pointer: 0x0f,
  ref: 0x10,
  struct: 0x11,
  class: 0x12,
  typeParameter: 0x13,
  matrix: 0x14,
  instantiated: 0x15,
  functionPointer: 0x1b,
  array: 0x1d,
  methodParameter: 0x1e,
  requiredModifier: 0x1f,
  optionalModifier: 0x20,
  varargsStart: 0x41,
  pinned: 0x45,
};
const HAS_THIS = 0x20;
const IS_GENERIC = 0x10;
const MAX_DEPTH = 64;

export function readType(blob: Cursor, depth = 0): TypeSignature {
  if (depth > MAX_DEPTH) throw damaged("a type is nested too deeply", blob.at);
  const inner = (): TypeSignature => readType(blob, depth + 1);
  const code = blob.u8();
  if (code in PRIMITIVES) return { kind: "primitive", name: PRIMITIVES[code] };
  switch (code) {
    case CODE.struct:
    case CODE.class:
      return { kind: "named", token: readToken(blob), typeArguments: [] };
    case CODE.instantiated:
      blob.u8();
      return { kind: "named", token: readToken(blob), typeArguments: several(blob, blob.compressed(), inner) };
    case CODE.typeParameter:
      return { kind: "typeParameter", index: blob.compressed() };
    case CODE.methodParameter:
      return { kind: "methodParameter", index: blob.compressed() };
    case CODE.pointer:
      return { kind: "pointer", element: inner() };
    case CODE.ref:
      return { kind: "ref", element: inner() };
    case CODE.array:
      return { kind: "array", element: inner() };
    case CODE.matrix: {
      const element = inner();
      // Its rank, then its sizes, then its lower bounds.
      blob.compressed();
      for (let list = 0; list < 2; list++) several(blob, blob.compressed(), () => blob.compressed());
      return { kind: "matrix", element };
    }
    case CODE.functionPointer:
      readMethodSignature(blob, depth + 1);
      return { kind: "primitive", name: "nint" };
    case CODE.requiredModifier:
    case CODE.optionalModifier:
      blob.compressed();
      return inner();
    case CODE.varargsStart:
    case CODE.pinned:
      return inner();
    default:
      throw damaged(`a signature has the unknown type code ${code}`, blob.at - 1);
  }
}

export function readMethodSignature(blob: Cursor, depth = 0): MethodSignature {
  const flags = blob.u8();
  const arity = flags & IS_GENERIC ? blob.compressed() : 0;
  const count = blob.compressed();
  const returns = readType(blob, depth);
  return {
    hasThis: (flags & HAS_THIS) !== 0,
    arity,
    returns,
    parameters: several(blob, count, () => readType(blob, depth)),
  };
}

export function readFieldType(blob: Cursor): TypeSignature {
  blob.u8();
  return readType(blob);
}

/** A method's locals, or the type arguments of a call. */
export function readTypeList(blob: Cursor): TypeSignature[] {
  blob.u8();
  return several(blob, blob.compressed(), () => readType(blob));
}

function readToken(blob: Cursor): Token {
  const coded = blob.compressed();
  // Only a modifier may name a TypeSpec, so that no signature can contain itself.
  if ((coded & 3) > 1) throw damaged("a signature names no type", blob.at);
  return tokenOf(coded & 1 ? "TypeRef" : "TypeDef", coded >>> 2);
}

function several<T>(blob: Cursor, count: number, read: () => T): T[] {
  if (count > blob.left) throw damaged(`${blob.what} ends too early`, blob.end);
  return Array.from({ length: count }, read);
}
