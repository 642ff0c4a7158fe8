// An archetype's buffer holds one block a component. This takes the blocks apart by kind, and puts them together.

import { concatBytes, viewOf } from "../../base/bytes.js";
import { type ErrorDetails, PathpackError, withDetails } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import { applyStrideFilter, undoStrideFilter } from "../stream/stride-filter.js";
import { type Archetype, ComponentKind, type ComponentType } from "./tables.js";

export interface Block {
  readonly type: ComponentType;
  readonly archetype: Archetype;
  /** As stored, without the size. */
  readonly content: Uint8Array;
}

/** `empty`: no data. `record`: one an entity. `list`: a count and elements each. `shared`: runs of one value. */
export type Shape = "empty" | "record" | "list" | "shared";

export interface UnpackedBlock {
  readonly shape: Shape;
  /** For an enableable component. Only the enabled entities have data. */
  readonly mask?: Uint8Array;
  /** Unfiltered, with each list's count in front of its elements. */
  readonly data: Uint8Array;
}

const SHAPES = new Map<number, Shape>([
  [ComponentKind.Empty, "empty"],
  [ComponentKind.ComponentData, "record"],
  [ComponentKind.BufferElementData, "list"],
  [ComponentKind.SharedComponentData, "shared"],
]);
const MODIFIERS = ComponentKind.Enableable | ComponentKind.Filtered;

export function hasBlock({ kind }: ComponentType): boolean {
  return (kind & (ComponentKind.Empty | ComponentKind.Enableable)) !== ComponentKind.Empty;
}

/** Where an error inside this block's data is. */
export function placeOf({ type, archetype }: Block): ErrorDetails {
  return { within: `${type.name} in archetype ${archetype.index}` };
}

export function splitBlocks(archetype: Archetype, buffer: Uint8Array): Block[] {
  const reader = new BinaryReader(buffer);
  try {
    const blocks = archetype.components.filter(hasBlock).map((type) => {
      const content = reader.field(type.name, () => reader.readBytes(reader.readCount(1, "size")));
      return { type, archetype, content };
    });
    reader.expectEnd();
    return blocks;
  } catch (error) {
    throw withDetails(error, { within: `archetype ${archetype.index}` });
  }
}

export function joinBlocks(contents: readonly Uint8Array[]): Uint8Array {
  const writer = new BinaryWriter();
  for (const content of contents) {
    writer.writeInt32(content.length);
    writer.writeBytes(content);
  }
  return writer.toBytes();
}

export function shapeOf({ kind, name }: ComponentType): Shape {
  const shape = SHAPES.get(kind & ~MODIFIERS);
  const modifiers = kind & MODIFIERS;
  const filterable = shape === "record" || shape === "list";
  const known = modifiers === 0 || (modifiers === ComponentKind.Filtered && filterable);
  if (shape && (known || (modifiers === ComponentKind.Enableable && shape !== "shared"))) return shape;
  throw new PathpackError("unsupported", `${name} has kind ${kind}, whose layout is unknown`);
}

export function unpackBlock({ type, archetype, content }: Block, stride?: number): UnpackedBlock {
  const shape = shapeOf(type);
  const reader = new BinaryReader(content);
  if (type.kind & ComponentKind.Enableable) {
    const mask = reader.readBytes(Math.ceil(archetype.entityCount / 8), "mask");
    return { shape, mask, data: content.subarray(mask.length) };
  }
  if (!(type.kind & ComponentKind.Filtered)) return { shape, data: content };
  if (shape === "record") return { shape, data: undoStrideFilter(content, requireStride(type, stride)) };
  const counts = undoStrideFilter(reader.readBytes(4 * archetype.entityCount, "counts"), 4);
  const elements = undoStrideFilter(content.subarray(counts.length), requireStride(type, stride));
  return { shape, data: interleave(counts, elements) };
}

/** The reverse of `unpackBlock`, from the bytes of each entity that has data (or of each run). */
export function packBlock(
  type: ComponentType,
  rows: readonly Uint8Array[],
  { mask, stride }: { mask?: Uint8Array; stride?: number } = {},
): Uint8Array {
  if (!(type.kind & ComponentKind.Filtered)) return concatBytes(mask ? [mask, ...rows] : rows);
  if (shapeOf(type) === "record") return applyStrideFilter(concatBytes(rows), requireStride(type, stride));
  return concatBytes([
    applyStrideFilter(concatBytes(rows.map((row) => row.subarray(0, 4))), 4),
    applyStrideFilter(concatBytes(rows.map((row) => row.subarray(4))), requireStride(type, stride)),
  ]);
}

function requireStride({ name }: ComponentType, stride: number | undefined): number {
  if (stride !== undefined) return stride;
  throw new PathpackError("unsupported", `${name} is filtered, and a save does not record the stride`, {
    hint: "pass the `stride` option",
  });
}

function interleave(counts: Uint8Array, elements: Uint8Array): Uint8Array {
  const view = viewOf(counts);
  let total = 0;
  for (let offset = 0; offset < counts.length; offset += 4) total += view.getUint32(offset, true);
  const elementSize = total === 0 ? 0 : Math.floor(elements.length / total);
  if (elementSize * total !== elements.length) {
    throw new PathpackError("size-mismatch", "the filtered elements do not match their counts", {
      expected: `${plural(total, "element")} of one size`,
      found: plural(elements.length, "byte"),
    });
  }
  const writer = new BinaryWriter();
  const reader = new BinaryReader(elements);
  for (let offset = 0; offset < counts.length; offset += 4) {
    writer.writeBytes(counts.subarray(offset, offset + 4));
    writer.writeBytes(reader.readBytes(view.getUint32(offset, true) * elementSize));
  }
  return writer.toBytes();
}
