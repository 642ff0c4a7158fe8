import { bytesOf, checkArgument } from "../../base/arguments.js";
import { ALLOW_LOSS, PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import type { PathBuffers } from "../columnar/path-buffers.js";
import { pathElementFlagSet } from "../components/flags.js";
import { hasElementFlags } from "../components/path-element.js";
import type { PathInformation } from "../components/path-information.js";
import { decodePathBuffers } from "./decode.js";
import { encodePathBuffers } from "./encode.js";
import type { Framing } from "./framing.js";
import { decodePathInformation, encodePathInformation } from "./information-records.js";
import { checkRawOptions } from "./options.js";
import { scanStored, wholeFile } from "./stored-forms.js";

export interface MigrateOptions {
  from: VersionLike;
  to: VersionLike;
  framing?: Framing;
  lenient?: boolean;
  allowLoss?: boolean;
}

/** A flag or a field that the new layout has no place for. */
export interface Loss {
  field: string;
  /** Elements or records that had it set. */
  count: number;
  /** The field path of the first of them. */
  first: string;
}

export interface Migration {
  bytes: Uint8Array;
  /** Elements or records. */
  count: number;
  losses: Loss[];
  /** Elements that were stored in a form that the game never writes, and now have the game's. */
  canonicalized: number;
}

/**
 * Raw path buffers in another version's layout, with a report of what that loses. A loss is refused unless it is allowed.
 * @example migratePathBuffers(old, { from: "0.10.0a1", to: Version.current }).bytes
 */
export function migratePathBuffers(bytes: Uint8Array, options: MigrateOptions): Migration {
  checkArgument(options, "object", "options");
  checkRawOptions(options);
  const { from, to, framing, lenient, allowLoss } = options;
  const buffers = decodePathBuffers(bytes, { version: from, framing, lenient });
  const losses = refuseUnlessAllowed(flagLosses(buffers, Version.from(to)), allowLoss);
  let canonicalized = 0;
  scanStored(buffers, wholeFile(bytesOf(bytes), buffers, { version: from, framing }), () => canonicalized++);
  const migrated = encodePathBuffers(buffers, { version: to, framing, allowLoss });
  return { bytes: migrated, count: buffers.elementCount, losses, canonicalized };
}

/** The same as `migratePathBuffers`, for PathInformation records. */
export function migratePathInformation(bytes: Uint8Array, options: MigrateOptions): Migration {
  checkArgument(options, "object", "options");
  checkRawOptions(options);
  const { from, to, framing, allowLoss } = options;
  const records = decodePathInformation(bytes, { version: from, framing });
  const losses = refuseUnlessAllowed(informationLosses(records, Version.from(to)), allowLoss);
  const migrated = encodePathInformation(records, { version: to, framing, allowLoss });
  return { bytes: migrated, count: records.length, losses, canonicalized: 0 };
}

export function flagLosses(buffers: PathBuffers, version: Version): Loss[] {
  if (hasElementFlags(version)) return [];
  const losses = new LossCounter();
  const { offsets, flags } = buffers;
  for (let buffer = 0; buffer < buffers.length; buffer++) {
    for (let at = offsets[buffer]; at < offsets[buffer + 1]; at++) {
      if (flags[at] === 0) continue;
      for (const name of pathElementFlagSet.names(flags[at])) {
        losses.add(`flag ${name}`, `buffers[${buffer}].elements[${at - offsets[buffer]}]`);
      }
    }
  }
  return [...losses.byField.values()];
}

export function informationLosses(records: readonly PathInformation[], version: Version): Loss[] {
  const losses = new LossCounter();
  for (const [index, record] of records.entries()) {
    for (const field of record.lostIn(version)) losses.add(field, `records[${index}]`);
  }
  return [...losses.byField.values()];
}

export function describeLoss({ field, count, first }: Loss): string {
  return `${field} on ${plural(count, first.startsWith("records") ? "record" : "element")} (first: ${first})`;
}

export function refuseUnlessAllowed(losses: Loss[], allowLoss = false): Loss[] {
  if (losses.length === 0 || allowLoss) return losses;
  throw new PathpackError("loss", `the older layout would lose ${losses.map(describeLoss).join(", ")}`, {
    advice: ALLOW_LOSS,
  });
}

class LossCounter {
  readonly byField = new Map<string, Loss>();

  add(field: string, place: string): void {
    const loss = this.byField.get(field) ?? { field, count: 0, first: place };
    loss.count++;
    this.byField.set(field, loss);
  }
}
