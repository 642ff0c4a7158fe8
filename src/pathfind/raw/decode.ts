import { type BytesLike, bytesOf, checkArgument } from "../../base/arguments.js";
import { type Advice, attempt, PathpackError } from "../../base/errors.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import { type ColumnLayout, decodeColumns } from "../columnar/decode-columns.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { hasElementFlags } from "../components/path-element.js";
import { checkFraming } from "./framing.js";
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
  const { lenient = false, framing = "buffers", count } = options;
  checkFraming(framing);
  const version = Version.from(options.version ?? Version.current);
  const layout = { hasFlags: hasElementFlags(version), lenient, framing };
  if (fits(bytes, buffers, layout, count)) return;

  const error = attempt(() => {
    for (const _ of walkPathBuffers(new BinaryReader(bytes, { version, lenient }), { framing, count }));
  });
  if (!(error instanceof PathpackError)) throw new Error("the columnar and the plain reader disagree");
  throw error.with({ advice: likelyCause(bytes, layout, count) });
}

function fits(bytes: Uint8Array, buffers: PathBuffers, layout: ColumnLayout, count: number | undefined): boolean {
  const before = buffers.length;
  const anyCount = count === undefined || layout.framing === "elements";
  if (decodeColumns(bytes, buffers, layout) && (anyCount || buffers.length - before === count)) return true;
  buffers.storage.bufferCount = before;
  return false;
}

function likelyCause(bytes: Uint8Array, layout: ColumnLayout, count: number | undefined): Advice | undefined {
  const scratch = new PathBuffers();
  const fitsWith = (change: Partial<ColumnLayout>): boolean =>
    fits(bytes, scratch, { ...layout, lenient: false, ...change }, count);
  if (fitsWith({ hasFlags: !layout.hasFlags })) {
    return () =>
      `these bytes fit the layout ${layout.hasFlags ? "before taxiDispatchCenter" : "from taxiDispatchCenter on"}`;
  }
  if (fitsWith({ lenient: true }))
    return (spell) => `${spell({ option: "lenient" })} reads delta codes 3 to 15 as the game does`;
  // With a known count the bytes come from a save, whose framing is not in doubt.
  if (count !== undefined) return undefined;
  const framing = (["block", "buffers", "elements"] as const).find((other) => fitsWith({ framing: other }));
  return framing && ((spell) => `these bytes fit ${spell({ option: "framing", value: framing })}`);
}
