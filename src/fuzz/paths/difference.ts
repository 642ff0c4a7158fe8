import { equalBytes } from "../../base/bytes.js";
import { formatFloatBits } from "../../base/float.js";
import { hexDigits, plural, toHex } from "../../base/wording.js";
import type { PathElement } from "../../pathfind/components/path-element.js";
import { readPathBuffer } from "../../pathfind/raw/plain-buffers.js";
import { TracingReader } from "../../serialization/tracing-reader.js";
import type { Version } from "../../serialization/version.js";
import type { FieldDifference } from "../adapter/fault.js";

export function firstByteDifference(
  expected: Uint8Array,
  actual: Uint8Array,
  version: Version,
): FieldDifference | undefined {
  if (equalBytes(expected, actual)) return undefined;
  const reader = new TracingReader(expected, { version });
  readPathBuffer(reader);
  for (const { path, offset, bytes } of reader.fields) {
    const found = actual.subarray(offset, offset + bytes.length);
    if (equalBytes(bytes, found)) continue;
    return { field: path, offset, expected: toHex(bytes, " "), actual: toHex(found, " ") || "nothing" };
  }
  const more = plural(actual.length - expected.length, "more byte");
  return { field: "the end", offset: expected.length, expected: "nothing", actual: more };
}

export function firstElementDifference(
  expected: readonly PathElement[],
  actual: readonly PathElement[],
): FieldDifference | undefined {
  if (expected.length !== actual.length) {
    return { field: "count", expected: `${expected.length}`, actual: `${actual.length}` };
  }
  for (const [index, element] of expected.entries()) {
    const key = (["target", "xBits", "yBits", "flags"] as const).find((name) => element[name] !== actual[index][name]);
    if (!key) continue;
    const show = key.endsWith("Bits") ? showFloat : String;
    return {
      field: `elements[${index}].${key.replace("Bits", "")}`,
      expected: show(Number(element[key])),
      actual: show(Number(actual[index][key])),
    };
  }
  return undefined;
}

function showFloat(bits: number): string {
  return `${hexDigits(bits, 8)} (${formatFloatBits(bits)})`;
}
