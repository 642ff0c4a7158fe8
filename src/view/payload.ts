// A scene as bytes: the length of its JSON, the JSON, then its typed arrays, each aligned to 8 bytes.

import { concatBytes, viewOf } from "../base/bytes.js";
import type { Scene } from "./scene.js";

const ARRAY_TYPES = { Uint8Array, Int32Array, Uint32Array, Float32Array, Float64Array };

interface ArrayPlace {
  array: keyof typeof ARRAY_TYPES;
  offset: number;
  length: number;
}

const padding = (size: number): number => -size & 7;

export function packScene(scene: Scene): Uint8Array {
  const arrays: Uint8Array[] = [];
  let offset = 0;
  const json = JSON.stringify(scene, (_, value: unknown) => {
    const array = (Object.keys(ARRAY_TYPES) as ArrayPlace["array"][]).find(
      (name) => value instanceof ARRAY_TYPES[name],
    );
    if (!array) return value;
    const { buffer, byteOffset, byteLength, length } = value as Uint8Array;
    const place: ArrayPlace = { array, offset, length };
    arrays.push(new Uint8Array(buffer, byteOffset, byteLength), new Uint8Array(padding(byteLength)));
    offset += byteLength + padding(byteLength);
    return place;
  });
  const text = new TextEncoder().encode(json);
  const bytes = concatBytes([new Uint8Array(8), text, new Uint8Array(padding(text.length)), ...arrays]);
  viewOf(bytes).setUint32(0, text.length, true);
  return bytes;
}

export function unpackScene(buffer: ArrayBuffer): Scene {
  const size = new DataView(buffer).getUint32(0, true);
  const start = 8 + size + padding(size);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 8, size)), (_, value: ArrayPlace | null) =>
    value?.array ? new ARRAY_TYPES[value.array](buffer, start + value.offset, value.length) : value,
  );
}
