// Raw path buffers in another version's layout. The kernel does the work, and all that can be lost is flags.

import { bytesOf, checkArgument } from "../../base/arguments.js";
import { ALLOW_LOSS, PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import type { Framing } from "../../layout/definition.js";
import type { RowLoss } from "../../layout/migrate.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import type { PathBuffers } from "../columnar/path-buffers.js";
import { pathElementFlagSet } from "../components/flags.js";
import { hasElementFlags } from "../components/path-element.js";
import { decodePathBuffers, encodePathBuffers } from "./codec.js";
import { checkRawOptions } from "./plain-buffers.js";
import { scanStored, wholeFile } from "./stored-forms.js";

export interface MigrateOptions {
  from: VersionLike;
  to: VersionLike;
  framing?: Framing;
  lenient?: boolean;
  allowLoss?: boolean;
}

export interface Migration {
  bytes: Uint8Array;
  /** Elements or records. */
  count: number;
  /** Each flag or field that the new layout has no place for. */
  losses: Omit<RowLoss, "reason">[];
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
  const losses = lostFlagsOf(buffers, Version.from(to), allowLoss);
  let canonicalized = 0;
  scanStored(buffers, wholeFile(bytesOf(bytes), buffers, { version: from, framing }), () => canonicalized++);
  const migrated = encodePathBuffers(buffers, { version: to, framing, allowLoss });
  return { bytes: migrated, count: buffers.elementCount, losses, canonicalized };
}

/** An error if there are any, unless that is allowed. */
export function lostFlagsOf(buffers: PathBuffers, version: Version, allowLoss = false): Migration["losses"] {
  const losses = new Map<string, Migration["losses"][number]>();
  const { offsets, flags } = buffers;
  for (let at = hasElementFlags(version) ? flags.length : 0, buffer = 0; at < flags.length; at++) {
    while (offsets[buffer + 1] <= at) buffer++;
    for (const name of flags[at] === 0 ? [] : pathElementFlagSet.names(flags[at])) {
      const first = `buffers[${buffer}].elements[${at - offsets[buffer]}]`;
      const loss = losses.get(name) ?? { field: `flag ${name}`, count: 0, first };
      losses.set(name, { ...loss, count: loss.count + 1 });
    }
  }
  if (losses.size === 0 || allowLoss) return [...losses.values()];
  const reason = `the older layout would lose ${[...losses.values()].map(describeLostFlag).join(", ")}`;
  throw new PathpackError("loss", reason, { advice: ALLOW_LOSS });
}

export function describeLostFlag({ field, count, first }: Migration["losses"][number]): string {
  return `${field} on ${plural(count, "element")} (first: ${first})`;
}
