import { checkArgument, describeValue, notOfType } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { PathElement } from "../components/path-element.js";

/** The storage behind PathBuffers, with spare capacity. For the codec loops. */
export interface PathStorage {
  bufferCount: number;
  offsets: Int32Array;
  targets: Int32Array;
  xBits: Int32Array;
  yBits: Int32Array;
  flags: Uint8Array;
}

/**
 * Many paths as typed-array columns, with no object per element. Buffer `b` is the elements from `offsets[b]` up to
 * `offsets[b + 1]`. Each column is a live view, valid until the next append or decode; take it once, outside loops.
 *
 * @example
 * const { targets, offsets } = PathBuffers.from([[new PathElement(343, [0, 1])], []]);
 */
export class PathBuffers implements Iterable<PathElement[]> {
  readonly storage: PathStorage = {
    bufferCount: 0,
    offsets: new Int32Array(2),
    targets: new Int32Array(0),
    xBits: new Int32Array(0),
    yBits: new Int32Array(0),
    flags: new Uint8Array(0),
  };

  static from(buffers: Iterable<Iterable<PathElement>>): PathBuffers {
    checkArgument(buffers, "iterable", "buffers");
    const result = new PathBuffers();
    for (const elements of buffers) result.addBuffer(elements);
    return result;
  }

  /** The number of buffers. */
  get length(): number {
    return this.storage.bufferCount;
  }
  get elementCount(): number {
    return this.storage.offsets[this.length];
  }

  get offsets(): Int32Array {
    return this.storage.offsets.subarray(0, this.length + 1);
  }
  get targets(): Int32Array {
    return this.storage.targets.subarray(0, this.elementCount);
  }
  get x(): Float32Array {
    return new Float32Array(this.storage.xBits.buffer, this.storage.xBits.byteOffset, this.elementCount);
  }
  get y(): Float32Array {
    return new Float32Array(this.storage.yBits.buffer, this.storage.yBits.byteOffset, this.elementCount);
  }
  /** The same memory as `x`, for moving a NaN without changing it. */
  get xBits(): Uint32Array {
    return new Uint32Array(this.storage.xBits.buffer, this.storage.xBits.byteOffset, this.elementCount);
  }
  get yBits(): Uint32Array {
    return new Uint32Array(this.storage.yBits.buffer, this.storage.yBits.byteOffset, this.elementCount);
  }
  get flags(): Uint8Array {
    return this.storage.flags.subarray(0, this.elementCount);
  }

  /** The positions in the columns that a buffer takes: from `start`, up to but not including `end`. */
  range(buffer: number): [start: number, end: number] {
    checkIndex("buffer", buffer, this.length);
    return [this.storage.offsets[buffer], this.storage.offsets[buffer + 1]];
  }

  /** A copy of the element at this position in the columns. */
  element(position: number): PathElement {
    checkIndex("element", position, this.elementCount);
    const { targets, xBits, yBits, flags } = this.storage;
    return PathElement.fromBits(targets[position], xBits[position] >>> 0, yBits[position] >>> 0, flags[position]);
  }

  /** A copy of one buffer, as plain elements. */
  at(buffer: number): PathElement[] {
    const [start, end] = this.range(buffer);
    return Array.from({ length: end - start }, (_, index) => this.element(start + index));
  }

  *[Symbol.iterator](): Generator<PathElement[]> {
    for (let buffer = 0; buffer < this.length; buffer++) yield this.at(buffer);
  }

  /** Every element of every buffer. */
  *elements(): Generator<PathElement> {
    for (let position = 0; position < this.elementCount; position++) yield this.element(position);
  }

  /** Starts a new buffer and gives its number. */
  addBuffer(elements: Iterable<PathElement> = []): number {
    checkArgument(elements, "iterable", "elements");
    const { storage } = this;
    this.reserve(this.length + 1, 0);
    storage.offsets[this.length + 1] = this.elementCount;
    storage.bufferCount++;
    for (const element of elements) this.add(element);
    return this.length - 1;
  }

  /** Appends to the last buffer, starting the first if there is none. */
  add(element: PathElement): void {
    checkArgument(element, "object", "element");
    const { target, xBits, yBits, flags } = element;
    if (typeof target !== "number") {
      throw new PathpackError("usage", "columns hold saved entity numbers, not live entities", {
        hint: "map the target with EntityTable.numberOf",
      });
    }
    this.addBits(target, xBits, yBits, flags);
  }

  /** `add`, without an object. */
  addBits(target: number, xBits: number, yBits: number, flags: number): void {
    if (typeof target !== "number" || (target | 0) !== target) throw notOfType(target, "i32", { path: "target" });
    if (typeof xBits !== "number" || xBits >>> 0 !== xBits) throw notOfType(xBits, "u32", { path: "xBits" });
    if (typeof yBits !== "number" || yBits >>> 0 !== yBits) throw notOfType(yBits, "u32", { path: "yBits" });
    if (typeof flags !== "number" || (flags & 0xff) !== flags)
      throw notOfType(flags, "u8 (0 to 255)", { path: "flags" });
    if (this.length === 0) this.addBuffer();
    const { storage } = this;
    const position = this.elementCount;
    if (position === storage.targets.length) this.reserve(0, position + 1);
    storage.targets[position] = target;
    storage.xBits[position] = xBits;
    storage.yBits[position] = yBits;
    storage.flags[position] = flags;
    storage.offsets[this.length]++;
  }

  /** Appends a copy of one buffer of `source`. */
  addBufferFrom(source: PathBuffers, buffer: number): void {
    checkArgument(source, PathBuffers, "source");
    const [start, end] = source.range(buffer);
    const position = this.elementCount;
    this.addBuffer();
    this.reserve(0, position + end - start);
    for (const column of ELEMENT_COLUMNS)
      this.storage[column].set(source.storage[column].subarray(start, end), position);
    this.storage.offsets[this.length] += end - start;
  }

  /** Empties the columns and keeps their memory. */
  clear(): void {
    this.storage.bufferCount = 0;
  }

  /** Makes room for this many buffers and elements in all. */
  reserve(buffers: number, elements: number): void {
    const { storage } = this;
    if (buffers >= storage.offsets.length) {
      storage.offsets = copyInto(new Int32Array(Math.max(buffers + 1, storage.offsets.length * 2)), this.offsets);
    }
    if (elements <= storage.targets.length) return;
    const capacity = Math.max(elements, storage.targets.length * 2);
    const used = this.elementCount;
    storage.targets = copyInto(new Int32Array(capacity), storage.targets.subarray(0, used));
    storage.xBits = copyInto(new Int32Array(capacity), storage.xBits.subarray(0, used));
    storage.yBits = copyInto(new Int32Array(capacity), storage.yBits.subarray(0, used));
    storage.flags = copyInto(new Uint8Array(capacity), storage.flags.subarray(0, used));
  }
}

export const ELEMENT_COLUMNS = ["targets", "xBits", "yBits", "flags"] as const;

function copyInto<T extends Int32Array | Uint8Array>(column: T, values: ArrayLike<number>): T {
  column.set(values);
  return column;
}

function checkIndex(what: string, index: number, count: number): void {
  if (Number.isInteger(index) && index >= 0 && index < count) return;
  throw new PathpackError("out-of-range", `there is no such ${what}`, {
    expected: `below ${count}`,
    found: describeValue(index),
  });
}
