import type { Gap } from "../../base/coverage.js";
import { PathpackError } from "../../base/errors.js";
import { displayName, inFile } from "../../base/file-names.js";
import { compareRows } from "../../layout/diff.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { diffPathBuffers } from "../../pathfind/edit/diff.js";
import { decodePathBuffers } from "../../pathfind/raw/codec.js";
import { BlockDigest, diffBlocks } from "../../save/diff-blocks.js";
import { type ComparedSave, diffCopies, diffSaves, numberedAlike } from "../../save/paths/diff.js";
import { PATH_ELEMENT } from "../../save/paths/names.js";
import { readPaths, type SavePaths } from "../../save/paths/paths.js";
import { Save } from "../../save/save.js";
import type { Dataset, Difference, Differences, Request } from "../format.js";
import type { VersionFlag } from "./flags.js";
import { type ComponentRows, coverMisfits } from "./rows.js";

const OTHER_NUMBERING: Gap = {
  rule: "not-compared",
  name: "entities",
  message: "these saves number their entities differently, so one number may not mean the same entity in both",
  remedy: "`traffic A B` compares two saves by place",
  asked: false,
};

type Compared = Save | PathBuffers | ComponentRows;

export interface Comparable extends Dataset {
  readonly request: Request;
  /** `versionFlag` is the flag that gives this side's version, if it is raw. */
  compared(versionFlag: VersionFlag): Compared | Promise<Compared>;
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
  if ("rows" in a && "rows" in b) {
    const [before, after] = [a, b].map(({ rows }) => rows.labels?.save);
    if (before && after && before !== after) first.request.host.coverage.add(OTHER_NUMBERING);
    return diffRows(a, b);
  }
  return diffPathBuffers(await buffersOf(first, a), await buffersOf(second, b));
}

function* diffRows(a: ComponentRows, b: ComponentRows): Generator<Difference> {
  for (const difference of compareRows(a.rows, b.rows)) {
    if (![a, b].some(({ isUnread }) => isUnread?.(difference.entity)))
      yield { ...difference, component: a.heading.component };
  }
}

/** One side is a raw file, so the paths are compared by position. */
async function buffersOf(side: Comparable, compared: Compared): Promise<PathBuffers> {
  if (compared instanceof PathBuffers) return compared;
  if (compared instanceof Save) return (await pathsOf(side, compared)).buffers;
  if (compared.heading.component === PATH_ELEMENT) return decodePathBuffers(compared.rows.data, compared.rows.options);
  throw new PathpackError("usage", "records cannot be compared with a save");
}

async function pathsOf(side: Comparable, save: Save): Promise<SavePaths> {
  return withGaps(side, await load(side, () => readPaths(save)));
}

function sideOf(side: Comparable, save: Save): ComparedSave {
  return { save, reading: (read) => load(side, () => withGaps(side, read())) };
}

function withGaps({ request }: Comparable, paths: SavePaths): SavePaths {
  coverMisfits(request.host, paths, paths.problems, { file: displayName(request.inputs[0].path) });
  return paths;
}

function load<T>({ request }: Comparable, read: () => T): T {
  return inFile(request.inputs[0].path, read);
}
