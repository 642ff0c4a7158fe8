// Raw path buffers to and from columns: by the kernel, or by the plain reader and writer where it cannot run.
// `scanStored` finds what the columns do not keep: where each buffer lies, and in which form each delta was stored.

import { type BytesLike, bytesOf, checkArgument } from "../../base/arguments.js";
import { attempt, PathpackError } from "../../base/errors.js";
import type { Framing } from "../../layout/definition.js";
import { checkFraming, likelyCause } from "../../layout/raw.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import { decodeWithKernel, encodedSize, encodeWithKernel, loadKernel } from "../columnar/kernel.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { PathElementLayout } from "../components/layouts.js";
import {
  DeltaCode,
  deltaCodeOf,
  hasElementFlags,
  minElementSize,
  type PathElement,
} from "../components/path-element.js";
import {
  checkRawOptions,
  type ReadBuffersOptions,
  type WriteBuffersOptions,
  walkPathBuffers,
  writePathBuffers,
} from "./plain-buffers.js";

export interface DecodeOptions extends ReadBuffersOptions {
  /** Default: the newest layout. */
  version?: VersionLike;
  /** Read delta codes 3 to 15 as the game does, instead of refusing them. */
  lenient?: boolean;
  /** Columns to reuse. Their content is replaced; after an error they are empty. */
  into?: PathBuffers;
}

/**
 * The fast path: bytes to typed-array columns.
 * @example decodePathBuffers(bytes, { version: "1.4.2f1" }).targets // an Int32Array
 */
export function decodePathBuffers(bytes: BytesLike, options: DecodeOptions = {}): PathBuffers {
  checkRawOptions(options);
  if (options.into) checkArgument(options.into, PathBuffers, ["options", "into"]);
  const buffers = options.into ?? new PathBuffers();
  buffers.clear();
  appendPathBuffers(buffers, bytesOf(bytes), options);
  return buffers;
}

/** Decodes onto the end of `buffers`, which an error leaves as it was. */
export function appendPathBuffers(buffers: PathBuffers, bytes: Uint8Array, options: Omit<DecodeOptions, "into">): void {
  if (fits(bytes, buffers, options)) return;
  const { lenient, version, framing, count } = options;
  const error = attempt(() => {
    for (const _ of walkPathBuffers(new BinaryReader(bytes, { version, lenient }), { framing, count }));
  });
  if (!(error instanceof PathpackError)) throw new Error("the columnar and the plain reader disagree");
  const scratch = new PathBuffers();
  // With a known count the bytes come from a save, whose framing is not in doubt.
  const tried = { lenient, version, framing, hasOwnFraming: count !== undefined };
  throw error.with({
    advice: likelyCause(PathElementLayout, tried, (other) => fits(bytes, scratch, { ...other, count })),
  });
}

function fits(bytes: Uint8Array, buffers: PathBuffers, options: DecodeOptions): boolean {
  const { version = Version.current, lenient = false, framing = "buffers", count } = options;
  checkFraming(framing);
  const before = buffers.length;
  const fitsAtAll = decodeWithKernel(bytes, buffers, {
    hasFlags: hasElementFlags(Version.from(version)),
    lenient,
    framing,
  });
  if (fitsAtAll && (count === undefined || framing === "elements" || buffers.length - before === count)) return true;
  buffers.storage.bufferCount = before;
  return false;
}

export interface EncodeOptions extends WriteBuffersOptions {
  /** Default: the newest layout. */
  version?: VersionLike;
}

/**
 * The fast path: columns to the bytes that the game would write, in that version's layout. `into` is memory to reuse:
 * if it is large enough, the result is a view of its start.
 * @example encodePathBuffers([[new PathElement(7, [0, 1])]])
 */
export function encodePathBuffers(
  input: PathBuffers | Iterable<Iterable<PathElement>>,
  options: EncodeOptions & { into?: Uint8Array } = {},
): Uint8Array {
  checkRawOptions(options);
  if (options.into) checkArgument(options.into, Uint8Array, ["options", "into"]);
  const { version = Version.current, framing = "buffers", allowLoss = false, into } = options;
  const buffers = input instanceof PathBuffers ? input : PathBuffers.from(input);
  const hasFlags = hasElementFlags(Version.from(version));
  checkFraming(framing, buffers.length);
  const kernel = loadKernel();
  // The plain writer also words the refusal to drop flags, so the two agree.
  if (!kernel || (!hasFlags && !allowLoss && buffers.flags.some((flags) => flags !== 0))) {
    const writer = new BinaryWriter({ version });
    writePathBuffers(writer, buffers, options);
    return writer.toBytes();
  }
  const encode = (output: Uint8Array): Uint8Array | undefined =>
    encodeWithKernel(kernel, buffers.storage, hasFlags, framing, output);
  return (
    (into && encode(into)) ??
    (encode(new Uint8Array(encodedSize(kernel, buffers.storage, hasFlags, framing))) as Uint8Array)
  );
}

/** Bytes that decoded to `count` buffers of some PathBuffers, from `firstBuffer` on. */
export interface StoredBuffers {
  readonly bytes: Uint8Array;
  readonly firstBuffer: number;
  readonly count: number;
  readonly version: Version;
  readonly framing?: Framing;
}

export interface OddForm {
  buffer: number;
  element: number;
  codes: number;
  /** What the game would write for the same values. */
  gameCodes: number;
}

const CODES_OFFSET = 4;

/** Gives the offset of each buffer, and of the end. Reports each element that the game would write differently. */
export function scanStored(buffers: PathBuffers, stored: StoredBuffers, onOdd?: (form: OddForm) => void): number[] {
  const { bytes, firstBuffer, count, version, framing = "buffers" } = stored;
  const { offsets, xBits, yBits } = buffers;
  const baseSize = minElementSize(version);
  let offset = framing === "block" ? 4 : 0;
  const starts = [offset];
  for (let buffer = firstBuffer; buffer < firstBuffer + count; buffer++) {
    if (framing !== "elements") offset += 4;
    for (let at = offsets[buffer]; at < offsets[buffer + 1]; at++) {
      const codes = bytes[offset + CODES_OFFSET];
      const gameCodes = deltaCodeOf(xBits[at]) | (deltaCodeOf(yBits[at]) << 4);
      if (codes !== gameCodes) onOdd?.({ buffer, element: at - offsets[buffer], codes, gameCodes });
      offset += baseSize + ((codes & 0xf) === DeltaCode.Stored ? 4 : 0) + (codes >> 4 === DeltaCode.Stored ? 4 : 0);
    }
    starts.push(offset);
  }
  return starts;
}

export function wholeFile(bytes: Uint8Array, buffers: PathBuffers, { version, framing }: DecodeOptions): StoredBuffers {
  return { bytes, firstBuffer: 0, count: buffers.length, version: Version.from(version ?? Version.current), framing };
}
