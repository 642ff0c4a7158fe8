// Path buffers through IReader and IWriter, one object an element. This is the reference for the columnar path.

import { withDetails } from "../serialization/errors.js";
import type { IReader, IWriter } from "../serialization/interfaces.js";
import { checkFraming, type Framing } from "./framing.js";
import { minElementSize, PathElement } from "./path-element.js";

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
  return reader.readArray(reader.readCount(minElementSize(reader.context.version)), readPathElement, "elements");
}

/** One buffer, in the layout of the writer's version. */
export function writePathBuffer(
  writer: IWriter,
  elements: readonly PathElement[],
  { allowLoss = false }: Pick<WriteBuffersOptions, "allowLoss"> = {},
): void {
  writer.writeInt32(elements.length);
  writeElements(writer, elements, allowLoss);
}

/** Reads to the end of the input. */
export function readPathBuffers(reader: IReader, options: ReadBuffersOptions = {}): PathElement[][] {
  const buffers: PathElement[][] = options.framing === "elements" ? [[]] : [];
  for (const piece of walkPathBuffers(reader, options)) {
    if (Array.isArray(piece)) buffers.push(piece);
    else buffers[0].push(piece);
  }
  return buffers;
}

/** Gives each buffer as it is read or, where there are no counts, each element. */
export function* walkPathBuffers(
  reader: IReader,
  { framing = "buffers", count }: ReadBuffersOptions = {},
): Generator<PathElement[] | PathElement> {
  checkFraming(framing);
  const block = framing === "block" ? reader.begin("block") : undefined;
  for (let index = 0; count === undefined || framing === "elements" ? reader.remaining > 0 : index < count; index++) {
    yield framing === "elements"
      ? reader.field("elements", () => reader.field(index, readPathElement))
      : reader.field("buffers", () => reader.field(index, readPathBuffer));
  }
  if (block) reader.end(block);
  reader.expectEnd();
}

export function writePathBuffers(
  writer: IWriter,
  buffers: readonly (readonly PathElement[])[],
  { framing = "buffers", allowLoss = false }: WriteBuffersOptions = {},
): void {
  checkFraming(framing, buffers.length);
  const block = framing === "block" ? writer.begin() : undefined;
  buffers.forEach((elements, buffer) => {
    if (framing !== "elements") writer.writeInt32(elements.length);
    writeElements(writer, elements, allowLoss, buffer);
  });
  if (block) writer.end(block);
}

function writeElements(writer: IWriter, elements: readonly PathElement[], allowLoss: boolean, buffer?: number): void {
  let index = 0;
  try {
    for (; index < elements.length; index++) elements[index].serializeVersioned(writer, allowLoss);
  } catch (error) {
    throw withDetails(error, { path: `${buffer === undefined ? "" : `buffers[${buffer}].`}elements[${index}]` });
  }
}
