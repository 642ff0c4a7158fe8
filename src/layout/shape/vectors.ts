import type { BitsType, FieldType, StructType, VectorType } from "../definition.js";

const struct = (names: string, type: FieldType): StructType => ({ fields: [...names].map((name) => ({ name, type })) });
const bools = (names: string): BitsType => ({ bits: [...names].map((name) => ({ name, width: 1 })), as: "u8" });

/** The game's value types, in terms of the other types. */
export const VECTORS: Readonly<Record<VectorType, StructType | BitsType>> = {
  float2: struct("xy", "f32"),
  float3: struct("xyz", "f32"),
  float4: struct("xyzw", "f32"),
  int2: struct("xy", "i32"),
  int3: struct("xyz", "i32"),
  int4: struct("xyzw", "i32"),
  bool2: bools("xy"),
  bool3: bools("xyz"),
  bool4: bools("xyzw"),
  quaternion: struct("xyzw", "f32"),
  color: struct("rgba", "f32"),
  color32: struct("rgba", "u8"),
  hash128: struct("xyzw", "u32"),
  bezier: struct("abcd", "float3"),
};

export function isVector(type: string): type is VectorType {
  return Object.hasOwn(VECTORS, type);
}
