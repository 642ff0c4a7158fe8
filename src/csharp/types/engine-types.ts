// Facts about the types that C#, Unity and the game's engine supply, whose source a mod does not hold.

import type { IntegerType, ScalarType, VectorType } from "../../layout/definition.js";
import { bitWidthOf } from "../../layout/scalars.js";

/** The types that `IReader.Read` takes, and what each is in a layout. */
export const WIRE_TYPES: ReadonlyMap<string, ScalarType | VectorType> = new Map(
  Object.entries({
    byte: "u8",
    sbyte: "i8",
    ushort: "u16",
    short: "i16",
    uint: "u32",
    int: "i32",
    ulong: "u64",
    long: "i64",
    bool: "bool",
    float: "f32",
    double: "f64",
    char: "char",
    string: "string",
    Entity: "entity",
    float2: "float2",
    float3: "float3",
    float4: "float4",
    int2: "int2",
    int3: "int3",
    int4: "int4",
    bool2: "bool2",
    bool3: "bool3",
    bool4: "bool4",
    quaternion: "quaternion",
    Color: "color",
    Color32: "color32",
    Hash128: "hash128",
    uint4: "hash128",
    Bezier4x3: "bezier",
  } as const),
);

export const KEYWORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Byte: "byte",
    SByte: "sbyte",
    UInt16: "ushort",
    Int16: "short",
    UInt32: "uint",
    Int32: "int",
    UInt64: "ulong",
    Int64: "long",
    Boolean: "bool",
    Single: "float",
    Double: "double",
    Char: "char",
    String: "string",
  }),
);

const all = (names: string, type: string): [string, string][] => names.split(" ").map((name) => [name, type]);

/** Fields and their types, in the order of the constructor's arguments. */
const PARTS = new Map<string, [name: string, type: string][]>([
  ["Entity", all("Index Version", "int")],
  ["Random", all("state", "uint")],
  ["quaternion", all("value", "float4")],
  ["Color", all("r g b a", "float")],
  ["Color32", all("r g b a", "byte")],
  ["ColorSet", all("m_Channel0 m_Channel1 m_Channel2", "Color")],
  ["Vector2", all("x y", "float")],
  ["Vector3", all("x y z", "float")],
  ["Vector4", all("x y z w", "float")],
  ["Quaternion", all("x y z w", "float")],
  ["Vector2Int", all("x y", "int")],
  ["Vector3Int", all("x y z", "int")],
  ["Bounds1", all("min max", "float")],
  ["Bounds2", all("min max", "float2")],
  ["Bounds3", all("min max", "float3")],
  ["Bezier4x1", all("a b c d", "float")],
  ["Bezier4x2", all("a b c d", "float2")],
  ["Bezier4x3", all("a b c d", "float3")],
  ["Quad2", all("a b c d", "float2")],
  ["Quad3", all("a b c d", "float3")],
  [
    "Circle2",
    [
      ["radius", "float"],
      ["position", "float2"],
    ],
  ],
  [
    "Sphere3",
    [
      ["radius", "float"],
      ["position", "float3"],
    ],
  ],
]);

export function enginePartsOf(type: string): readonly [name: string, type: string][] {
  const [, scalar, rows, columns] = /^(float|int|uint|bool|double)([234])(?:x([234]))?$/.exec(type) ?? [];
  if (columns) return all("c0 c1 c2 c3", scalar + rows).slice(0, Number(columns));
  return scalar ? all("x y z w", scalar).slice(0, Number(rows)) : (PARTS.get(type) ?? []);
}

/** The keys of a vector in a layout, with their types. Nothing for any other type. */
export function wirePartsOf(type: ScalarType | VectorType): [key: string, type: ScalarType | VectorType][] {
  if (type === "entity") return [];
  const like = type === "quaternion" ? "float4" : type === "hash128" ? "uint4" : csharpNameOf(type);
  return enginePartsOf(like).map(([key, part]) => [key, WIRE_TYPES.get(part) ?? type]);
}

const CSHARP_NAMES = new Map([...WIRE_TYPES].reverse().map(([name, wire]) => [wire, name]));

export function csharpNameOf(type: ScalarType | VectorType): string {
  return CSHARP_NAMES.get(type) ?? type;
}

export function wrap(value: bigint, type: IntegerType): bigint {
  return type[0] === "u" ? BigInt.asUintN(bitWidthOf(type), value) : BigInt.asIntN(bitWidthOf(type), value);
}

/** In memory, as `sizeof` has it. Undefined where that is not a plain sum of numbers. */
export function memorySizeOf(type: ScalarType | VectorType): number | undefined {
  if (/^[uif]\d+$/.test(type)) return Number(type.slice(1)) / 8;
  if (type === "bool" || type === "entity") return type === "bool" ? 1 : 8;
  const parts = wirePartsOf(type);
  return parts.length > 0 ? parts.length * (memorySizeOf(parts[0][1]) ?? Number.NaN) : undefined;
}
