// The steps that write, in memory.

import { equalBytes } from "../../base/bytes.js";
import { plural } from "../../base/wording.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { decodePathBuffers } from "../../pathfind/raw/decode.js";
import { encodePathBuffers } from "../../pathfind/raw/encode.js";
import { checksumErrors } from "../package/checksums.js";
import { withFreshIds } from "../package/ids.js";
import type { OwnerKind } from "../paths/owners.js";
import { patchSave } from "../paths/patch.js";
import type { SavePaths } from "../paths/paths.js";
import type { Outcome } from "./outcomes.js";

export function reencode({ groups, save }: SavePaths): Outcome {
  const { version, options } = save;
  const into = new PathBuffers();
  const differing = groups.filter(({ bytes }) => {
    const own = decodePathBuffers(bytes, { version, lenient: options.lenient, into });
    return !equalBytes(encodePathBuffers(own, { version }), bytes);
  });
  return differing.length > 0 ? [false, `${plural(differing.length, "block")} differ`] : [true, "the same bytes"];
}

/** One path of each kind of owner, from the archetype that is the quickest to compress again. */
export async function trialEdit(paths: SavePaths): Promise<Outcome> {
  const largestFirst = paths.groups
    .filter(({ rows }) => rows.count > 0)
    .sort((a, b) => b.bytes.length - a.bytes.length);
  const entities = new Map<OwnerKind, number>(largestFirst.map(({ owner, rows }) => [owner, rows.entityAt(0)]));
  const { save, changes } = await patchSave(paths.save, { select: { entities: entities.values() }, repath: true });
  const copy = (await withFreshIds(save)).save;
  const [error] = await checksumErrors(copy.package, copy.codecs);
  if (error) throw error;
  return [true, `${plural(changes.length, "path")} changed in memory and read back`];
}
