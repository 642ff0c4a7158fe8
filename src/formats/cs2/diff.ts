import { PathpackError, withDetails } from "../../base/errors.js";
import { displayName } from "../../base/file-names.js";
import type { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import type { PathInformation } from "../../pathfind/components/path-information.js";
import { diffPathBuffers, diffPathInformation } from "../../pathfind/edit/diff.js";
import { diffSaves, numberedAlike } from "../../save/paths/diff.js";
import { SavePaths } from "../../save/paths/paths.js";
import type { Dataset, Difference, Request } from "../format.js";

type Compared = SavePaths | PathBuffers | PathInformation[];

export interface Comparable extends Dataset {
  readonly request: Request;
  /** `versionFlag` is the flag that gives this side's version, if it is raw. */
  compared(versionFlag: string): Compared | Promise<Compared>;
}

export async function diffDatasets(first: Comparable, second: Dataset): Promise<Iterable<Difference>> {
  // Only a save too damaged to open has nothing to compare, and its `info` throws the reason.
  if (!("compared" in second)) await second.info();
  const [a, b] = [await load(first, "from"), await load(second as Comparable, "to")];
  const { host } = first.request;
  if (a instanceof SavePaths && b instanceof SavePaths) {
    if (!numberedAlike(a.save, b.save)) {
      host.note(
        "warning: these saves number their entities differently, so one number may not mean the same entity in both",
      );
    }
    return diffSaves(a, b);
  }
  if (Array.isArray(a) && Array.isArray(b)) return diffPathInformation(a, b);
  if (Array.isArray(a) || Array.isArray(b)) throw new PathpackError("usage", "records cannot be compared with a save");
  return diffPathBuffers(a instanceof SavePaths ? a.buffers : a, b instanceof SavePaths ? b.buffers : b);
}

async function load(side: Comparable, versionFlag: string): Promise<Compared> {
  try {
    return await side.compared(versionFlag);
  } catch (error) {
    throw withDetails(error, { file: displayName(side.request.inputs[0].path) });
  }
}
