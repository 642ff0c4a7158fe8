import { PathpackError, withDetails } from "../../base/errors.js";
import { displayName } from "../../base/file-names.js";
import type { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import type { PathInformation } from "../../pathfind/components/path-information.js";
import { diffPathBuffers, diffPathInformation } from "../../pathfind/edit/diff.js";
import { diffSaves, numberedAlike } from "../../save/paths/diff.js";
import { type ComparedSave, diffCopies } from "../../save/paths/diff-copies.js";
import { readPaths, type SavePaths } from "../../save/paths/paths.js";
import { Save } from "../../save/save.js";
import { messageWithFlags } from "../flag-advice.js";
import type { Dataset, Differences, Request } from "../format.js";

type Compared = Save | PathBuffers | PathInformation[];

export interface Comparable extends Dataset {
  readonly request: Request;
  /** `versionFlag` is the flag that gives this side's version, if it is raw. */
  compared(versionFlag: string): Compared | Promise<Compared>;
}

export async function diffDatasets(first: Comparable, other: Dataset): Promise<Differences> {
  // Only a save too damaged to open has nothing to compare, and its `info` throws the reason.
  if (!("compared" in other)) await other.info();
  const second = other as Comparable;
  const [a, b] = [await load(first, () => first.compared("from")), await load(second, () => second.compared("to"))];
  if (a instanceof Save && b instanceof Save) {
    if (numberedAlike(a, b)) return diffCopies(sideOf(first, a), sideOf(second, b));
    first.request.host.note(
      "warning: these saves number their entities differently, so one number may not mean the same entity in both",
    );
    return diffSaves(await pathsOf(first, a), await pathsOf(second, b));
  }
  if (Array.isArray(a) && Array.isArray(b)) return diffPathInformation(a, b);
  if (Array.isArray(a) || Array.isArray(b)) throw new PathpackError("usage", "records cannot be compared with a save");
  const before = a instanceof Save ? (await pathsOf(first, a)).buffers : a;
  return diffPathBuffers(before, b instanceof Save ? (await pathsOf(second, b)).buffers : b);
}

async function pathsOf(side: Comparable, save: Save): Promise<SavePaths> {
  return withNotes(side, await load(side, () => readPaths(save)));
}

function sideOf(side: Comparable, save: Save): ComparedSave {
  const reading = (read: () => SavePaths): SavePaths => {
    try {
      return withNotes(side, read());
    } catch (error) {
      throw named(side, error);
    }
  };
  return { save, reading };
}

function withNotes({ request }: Comparable, paths: SavePaths): SavePaths {
  for (const { error } of paths.problems) request.host.note(messageWithFlags(error));
  return paths;
}

async function load<T>(side: Comparable, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw named(side, error);
  }
}

function named({ request }: Comparable, error: unknown): unknown {
  return withDetails(error, { file: displayName(request.inputs[0].path) });
}
