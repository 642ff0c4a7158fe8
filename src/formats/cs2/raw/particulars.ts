// A component's own checks, codec and edits for raw files. They apply under `--type` and `--component` alike.

import type { Finding } from "../../../base/finding.js";
import type { InputFile } from "../../../base/host.js";
import { plural } from "../../../base/wording.js";
import type { ComponentLayout, Framing } from "../../../layout/definition.js";
import type { RawOptions } from "../../../layout/raw.js";
import type { GivenRows } from "../../../layout/rows/given-rows.js";
import type { PathBuffers } from "../../../pathfind/columnar/path-buffers.js";
import { PathElementLayout, PathInformationLayout } from "../../../pathfind/components/layouts.js";
import { checkPathBuffers, checkPathInformation } from "../../../pathfind/edit/check.js";
import { selectBuffers } from "../../../pathfind/edit/edit.js";
import { patchPathBuffers } from "../../../pathfind/edit/patch.js";
import { decodePathBuffers, encodePathBuffers } from "../../../pathfind/raw/codec.js";
import {
  decodePathInformation,
  describeLostFlag,
  lostFlagsOf,
  migratePathBuffers,
  type RawType,
} from "../../../pathfind/raw/records.js";
import { parsePathRows } from "../../../pathfind/text/paths-from-text.js";
import type { Context } from "../../../serialization/context.js";
import { Version } from "../../../serialization/version.js";
import type { Dataset, Request } from "../../format.js";
import { pathDecoders } from "../decode-rows.js";
import { bufferSelectionFrom, describePatch, editsFrom, requireEdit } from "../edits.js";
import { CS2_FLAGS, flagsOf, RAW_EDIT_FLAGS, type VersionFlag } from "../flags.js";
import { isComponentShaped } from "../rows.js";

export type RawReading = Omit<Context, "hasTag"> & { readonly framing: Framing; readonly lenient: boolean };

/** A raw file, as a component's own code sees it. */
export interface RawFile {
  readonly request: Request;
  readonly bytes: Uint8Array;
  /** With the version that the flag gives, or else the only one that fits. */
  reading(versionFlag?: VersionFlag): RawReading;
  /** The same, but an old version is not guessed: new data that was cut off can fit one. */
  readingToWrite(versionFlag?: VersionFlag): RawReading;
  /** An edited file of rows, through the layout. */
  textRows(file: InputFile): Promise<GivenRows>;
}

/** New bytes for a raw file, and what the user is told of them. */
export interface Rewritten {
  /** Undefined if nothing changed. */
  readonly bytes?: Uint8Array;
  readonly report: Iterable<string>;
}

/** `what` is such as "100 elements". */
export type Converted = Required<Rewritten> & { readonly what: string };

export interface Particulars {
  /** As `--type` spells it. */
  readonly type: RawType;
  check(file: RawFile): Finding[];
  /** A quicker way to learn whether the bytes fit. */
  count?(bytes: Uint8Array, reading: RawOptions): { buffers: number; elements: number };
  /** The buffers that flags of its own select. */
  select?(file: RawFile): number[] | undefined;
  /** Rows in a shape of its own, for when `--component` does not ask for the general one. */
  decoders?(file: RawFile): Dataset["decode"];
  compared?(file: RawFile, versionFlag: VersionFlag): PathBuffers;
  patch?(file: RawFile): Promise<Rewritten>;
  migrate?(file: RawFile, to: Context): Converted;
  /** Undefined for text that the general way is to read. */
  encode?(text: InputFile, request: Request, reading: RawOptions): Promise<Converted | undefined>;
}

const checkPaths = (file: RawFile): Finding[] => checkPathBuffers(file.bytes, file.reading());

const PATHS: Particulars = {
  type: "path-element",
  check: checkPaths,
  count(bytes, reading) {
    const { length, elementCount } = decodePathBuffers(bytes, reading);
    return { buffers: length, elements: elementCount };
  },
  select(file) {
    const selection = bufferSelectionFrom(file.request.options);
    if (!selection.targets && !selection.findings) return undefined;
    return selectBuffers(decodePathBuffers(file.bytes, file.reading()), selection, () => checkPaths(file));
  },
  decoders: (file) =>
    pathDecoders(async () => {
      const layout = file.reading();
      const buffers = decodePathBuffers(file.bytes, layout);
      const selected = selectBuffers(buffers, bufferSelectionFrom(file.request.options), () => checkPaths(file));
      return { buffers, selected, layout, heading: { format: "cs2-raw", version: `${layout.version}` } };
    }, file.request.host),
  compared: (file, versionFlag) => decodePathBuffers(file.bytes, file.reading(versionFlag)),
  async patch(file) {
    const { options, host } = file.request;
    requireEdit(options, RAW_EDIT_FLAGS);
    const reading = file.readingToWrite();
    const edits = await editsFrom(file.request, reading, (text) => file.textRows(text));
    const result = patchPathBuffers(file.bytes, { ...edits, select: bufferSelectionFrom(options) }, reading);
    return { bytes: result.changes.length > 0 ? result.bytes : undefined, report: describePatch(result, host) };
  },
  migrate(file, to) {
    const { version: from, framing, lenient } = file.readingToWrite("from");
    const how = { from, to: to.version, framing, lenient, allowLoss: flagsOf(file.request).allowLoss };
    const { bytes, count, losses, canonicalized } = migratePathBuffers(file.bytes, how);
    const report = losses.map((loss) => `lost ${describeLostFlag(loss)}`);
    if (canonicalized > 0) report.push(`rewrote ${plural(canonicalized, "element")} in the form that the game writes`);
    return { bytes, report, what: plural(count, "element") };
  },
  async encode(text, { options, host }, { version = Version.current, framing }) {
    if (await isComponentShaped(text, false)) return undefined;
    const allowLoss = options.of(CS2_FLAGS).allowLoss;
    const { buffers } = await parsePathRows(text, { labels: false, progress: host.progress("Reading rows") });
    const report = lostFlagsOf(buffers, Version.from(version), allowLoss).map(
      (loss) => `lost ${describeLostFlag(loss)}`,
    );
    const what = `${plural(buffers.length, "buffer")} with ${plural(buffers.elementCount, "element")}`;
    return { bytes: encodePathBuffers(buffers, { version, framing, allowLoss }), report, what };
  },
};

export const PARTICULARS = new Map<ComponentLayout, Particulars>([
  [PathElementLayout, PATHS],
  [
    PathInformationLayout,
    {
      type: "path-information",
      check: (file) => checkPathInformation(decodePathInformation(file.bytes, file.reading())),
    },
  ],
]);
