// Path buffers through IReader and IWriter, one object an element. This is the reference for the columnar path.

import { checkArgument, checkSharedOptions, wrongArgument } from "../../base/arguments.js";
import { type FieldName, PathpackError } from "../../base/errors.js";
import type { Framing } from "../../layout/definition.js";
import { checkReader } from "../../layout/from-binary.js";
import { checkFraming } from "../../layout/raw.js";
import { checkWriter } from "../../layout/to-binary.js";
import { type IReader, type IWriter, READER_OPTIONS } from "../../serialization/interfaces.js";
import { minElementSize, PathElement } from "../components/path-element.js";

export interface ReadBuffersOptions {
  framing?: Framing;
  /** Read exactly this many buffers, instead of all that there are. */
  count?: number;
}

export interface WriteBuffersOptions {
  framing?: Framing;
  /** Drop flags that the version's layout has no place for, instead of refusing. */
  allowLoss?: boolean;
}

export function readPathElement(reader: IReader): PathElement {
  const element = new PathElement();
  element.deserialize(reader);
  return element;
}

/** One buffer: an i32 count, then the elements. */
export function readPathBuffer(reader: IReader): PathElement[] {
  checkReader(reader);
  return reader.readArray(readElementCount(reader), readPathElement, "elements");
}

/** One buffer, in the layout of the writer's version. */
export function writePathBuffer(
  writer: IWriter,
  elements: readonly PathElement[],
  options: Pick<WriteBuffersOptions, "allowLoss"> = {},
): void {
  checkWriter(writer);
  checkRawOptions(options);
  writeElements(writer, elements, options.allowLoss, true, []);
}

/** Reads to the end of the input. */
export function readPathBuffers(reader: IReader, options: ReadBuffersOptions = {}): PathElement[][] {
  checkReader(reader);
  checkRawOptions(options);
  const items = <T>(name: string, read: (reader: IReader) => T): T[] =>
    Array.from(itemNumbers(reader, options), (index) => reader.field(name, () => reader.field(index, read)));
  return options.framing === "elements" ? [items("elements", readPathElement)] : items("buffers", readPathBuffer);
}

/** The same reading, with a pause after each count and element. It keeps nothing, so any length fits the heap. */
export function* walkPathBuffers(reader: IReader, options: ReadBuffersOptions = {}): Generator<number | PathElement> {
  const element = (index: number): PathElement => reader.field("elements", () => reader.field(index, readPathElement));
  for (const index of itemNumbers(reader, options)) {
    if (options.framing === "elements") {
      yield element(index);
      continue;
    }
    const inBuffer = <T>(read: () => T): T => reader.field("buffers", () => reader.field(index, read));
    const count = inBuffer(() => readElementCount(reader));
    yield count;
    for (let at = 0; at < count; at++) yield inBuffer(() => element(at));
  }
}

/** Reads the framing around the buffers (or bare elements), and numbers each for the caller to read. */
function* itemNumbers(reader: IReader, { framing = "buffers", count }: ReadBuffersOptions): Generator<number> {
  checkFraming(framing);
  const block = framing === "block" ? reader.begin("block") : undefined;
  for (let index = 0; count === undefined || framing === "elements" ? reader.remaining > 0 : index < count; index++) {
    yield index;
  }
  if (block) reader.end(block);
  reader.expectEnd();
}

function readElementCount(reader: IReader): number {
  return reader.readCount(minElementSize(reader.context.version));
}

/** The reverse of `readPathBuffers`. */
export function writePathBuffers(
  writer: IWriter,
  buffers: Iterable<readonly PathElement[]> & { readonly length: number },
  options: WriteBuffersOptions = {},
): void {
  checkWriter(writer);
  checkArgument(buffers, "iterable", "buffers");
  checkRawOptions(options);
  const { framing = "buffers", allowLoss } = options;
  checkFraming(framing, buffers.length);
  const block = framing === "block" ? writer.begin() : undefined;
  let buffer = 0;
  for (const elements of buffers)
    writeElements(writer, elements, allowLoss, framing !== "elements", ["buffers", buffer++]);
  if (block) writer.end(block);
}

function writeElements(
  writer: IWriter,
  elements: readonly PathElement[],
  allowLoss: boolean | undefined,
  isCounted: boolean,
  place: FieldName[],
): void {
  checkArgument(elements, "array", [...place, "elements"]);
  if (isCounted) writer.writeInt32(elements.length);
  let index = 0;
  try {
    for (; index < elements.length; index++) {
      const element = elements[index];
      if (typeof element?.serializeVersioned !== "function") throw wrongArgument(element, "a PathElement", []);
      element.serializeVersioned(writer, allowLoss);
    }
  } catch (error) {
    throw error instanceof PathpackError ? error.below(...place, "elements", index) : error;
  }
}

/** Programs pass one object to reading and writing alike, so each function takes the keys of all. */
const RAW_OPTIONS = {
  ...READER_OPTIONS,
  framing: "string",
  count: "count",
  allowLoss: "boolean",
  type: ["path-element", "path-information"],
  into: "object",
  from: "any",
  to: "any",
} as const;

export function checkRawOptions(options: object | undefined): void {
  checkSharedOptions(options as Record<keyof typeof RAW_OPTIONS, unknown>, RAW_OPTIONS);
}
