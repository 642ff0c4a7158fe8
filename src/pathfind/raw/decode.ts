import { type BytesLike, bytesOf, checkArgument } from "../../base/arguments.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { checkFraming, likelyCause } from "../../layout/raw.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import { decodeWithKernel } from "../columnar/decode-columns.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { PathElementLayout } from "../components/layouts.js";
import { hasElementFlags } from "../components/path-element.js";
import { checkRawOptions } from "./options.js";
import { type ReadBuffersOptions, walkPathBuffers } from "./plain-buffers.js";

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
