import { checkArgument } from "../../base/arguments.js";
import { checkFraming } from "../../layout/raw.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import { encodedSize, encodeWithKernel } from "../columnar/encode-columns.js";
import { loadKernel } from "../columnar/kernel.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { hasElementFlags, type PathElement } from "../components/path-element.js";
import { checkRawOptions } from "./options.js";
import { type WriteBuffersOptions, writePathBuffers } from "./plain-buffers.js";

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
