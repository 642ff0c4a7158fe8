import type { Gap } from "../../base/coverage.js";
import { PathpackError, withDetails } from "../../base/errors.js";
import { displayName } from "../../base/file-names.js";
import type { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import type { PathInformation } from "../../pathfind/components/path-information.js";
import { diffPathBuffers, diffPathInformation } from "../../pathfind/edit/diff.js";
import { BlockDigest, diffBlocks } from "../../save/diff-blocks.js";
import { diffSaves, numberedAlike } from "../../save/paths/diff.js";
import { type ComparedSave, diffCopies } from "../../save/paths/diff-copies.js";
import { readPaths, type SavePaths } from "../../save/paths/paths.js";
import { Save } from "../../save/save.js";
import { misfitGaps } from "../../save/unread.js";
import { spellFlag } from "../flag-advice.js";
import type { Dataset, Differences, Request } from "../format.js";

export const OTHER_NUMBERING: Gap = {
  rule: "not-compared",
  name: "entities",
  message: "these saves number their entities differently, so one number may not mean the same entity in both",
  remedy: "`traffic A B` compares two saves by place",
  asked: false,
};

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
    first.request.host.coverage.add(OTHER_NUMBERING);
    const paths = await diffSaves(await pathsOf(first, a), await pathsOf(second, b));
    const digestOf = (side: Comparable, save: Save): Promise<BlockDigest> =>
      load(side, () => new BlockDigest(save).read(save.archetypes));
    const others = await diffBlocks(await digestOf(first, a), await digestOf(second, b));
    return (function* () {
      yield* paths;
      yield* others;
    })();
  }
  if (Array.isArray(a) && Array.isArray(b)) return diffPathInformation(a, b);
  if (Array.isArray(a) || Array.isArray(b)) throw new PathpackError("usage", "records cannot be compared with a save");
  const before = a instanceof Save ? (await pathsOf(first, a)).buffers : a;
  return diffPathBuffers(before, b instanceof Save ? (await pathsOf(second, b)).buffers : b);
}

async function pathsOf(side: Comparable, save: Save): Promise<SavePaths> {
  return withGaps(side, await load(side, () => readPaths(save)));
}

function sideOf(side: Comparable, save: Save): ComparedSave {
  const reading = (read: () => SavePaths): SavePaths => {
    try {
      return withGaps(side, read());
    } catch (error) {
      throw named(side, error);
    }
  };
  return { save, reading };
}

function withGaps({ request }: Comparable, paths: SavePaths): SavePaths {
  const problems = paths.problems.map(({ component, error }) => ({
    component,
    error: error.with({ file: displayName(request.inputs[0].path) }),
  }));
  for (const gap of misfitGaps(paths.save, problems, { asked: true, spell: spellFlag })) request.host.coverage.add(gap);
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
