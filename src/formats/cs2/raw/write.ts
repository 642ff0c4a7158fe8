// The commands that make a raw file: encode and migrate.

import { plural, toHex } from "../../../base/wording.js";
import { encodePathBuffers } from "../../../pathfind/raw/encode.js";
import { encodePathInformation } from "../../../pathfind/raw/information-records.js";
import { layoutOf } from "../../../pathfind/raw/layouts.js";
import {
  describeLoss,
  flagLosses,
  informationLosses,
  type Loss,
  migratePathBuffers,
  migratePathInformation,
  refuseUnlessAllowed,
} from "../../../pathfind/raw/migrate.js";
import { parseInformationRows } from "../../../pathfind/text/information-from-text.js";
import { parsePathRows } from "../../../pathfind/text/paths-from-text.js";
import { Version } from "../../../serialization/version.js";
import type { Edit, Request } from "../../format.js";
import { versionFrom } from "../versions.js";
import { type RawInput, rawShapeFrom } from "./input.js";

const HEX_LINE = 32;

export async function encode({ inputs, options, host }: Request, output: string): Promise<Edit> {
  const { type, framing, hex } = rawShapeFrom(options);
  const version = versionFrom(options.text("game-version"), host) ?? Version.current;
  const layout = { version, framing, allowLoss: options.has("allow-loss") };
  const [text] = inputs[0].files;
  if (text.size === 0) host.note("the text is empty; did the export fail?");
  const progress = host.progress("Reading rows");
  const edit = (what: string, losses: Loss[], toBytes: () => Uint8Array): Edit => ({
    report: [
      ...lossLines(refuseUnlessAllowed(losses, layout.allowLoss)),
      `${what}, in the layout ${layoutOf(type, version).description}`,
    ],
    files: [{ path: output, content: hex ? hexLines(toBytes()) : toBytes() }],
  });
  if (type === "path-information") {
    const records = await parseInformationRows(text, progress);
    const losses = informationLosses(records, version);
    return edit(plural(records.length, "record"), losses, () => encodePathInformation(records, layout));
  }
  const { buffers } = await parsePathRows(text, { labels: false, progress });
  const what = `${plural(buffers.length, "buffer")} with ${plural(buffers.elementCount, "element")}`;
  return edit(what, flagLosses(buffers, version), () => encodePathBuffers(buffers, layout));
}

export function migrate(input: RawInput, { options, host }: Request, output: string): Edit {
  const { type, framing, lenient, version: from } = input.versionedBy("from").layoutForWriting();
  const to = versionFrom(options.text("to"), host) ?? Version.current;
  const run = type === "path-element" ? migratePathBuffers : migratePathInformation;
  const { bytes, count, losses, canonicalized } = run(input.bytes, {
    from,
    to,
    framing,
    lenient,
    allowLoss: options.has("allow-loss"),
  });
  const [before, after] = [from, to].map((version) => layoutOf(type, version).description);
  const what = plural(count, type === "path-element" ? "element" : "record");
  const report = [
    ...lossLines(losses),
    ...(canonicalized > 0 ? [`rewrote ${plural(canonicalized, "element")} in the form that the game writes`] : []),
    before === after
      ? `${what}; both versions use the layout ${after}`
      : `${what} from the layout ${before} to the one ${after}`,
  ];
  return { report, files: [{ path: output, content: bytes }] };
}

export function* hexLines(bytes: Uint8Array): Generator<string> {
  for (let offset = 0; offset < bytes.length; offset += HEX_LINE) {
    yield `${toHex(bytes.subarray(offset, offset + HEX_LINE), " ")}\n`;
  }
}

function lossLines(losses: readonly Loss[]): string[] {
  return losses.map((loss) => `lost ${describeLoss(loss)}`);
}
