import type { Finding } from "../../base/finding.js";
import { listSome } from "../../base/wording.js";
import { type BufferSelection, selectBuffers } from "../../pathfind/edit/select.js";
import { checkPaths } from "./check.js";
import type { OwnerKind } from "./owners.js";
import type { SavePaths } from "./paths.js";

/** A path must match every criterion that is given, and one of that criterion's values. */
export interface PathSelection extends BufferSelection {
  entities?: Iterable<number>;
  owners?: Iterable<OwnerKind>;
}

/** The numbers of the matching buffers, ascending. */
export function selectPaths(paths: SavePaths, selection: PathSelection = {}): number[] {
  const entities = selection.entities && new Set(selection.entities);
  const owners = selection.owners && new Set(selection.owners);
  const check = (): Finding[] =>
    checkPaths(paths).map((found) => ({ ...found, buffer: paths.bufferOf(found.entity ?? -1) }));
  return selectBuffers(paths.buffers, selection, check).filter(
    (buffer) => (entities?.has(paths.entityOf(buffer)) ?? true) && (owners?.has(paths.groupOf(buffer).owner) ?? true),
  );
}

/** A mistyped number in a list would otherwise go unnoticed. */
export function absentEntityNotes(paths: SavePaths, { entities = [] }: PathSelection = {}): string[] {
  const absent = [...entities].filter((entity) => paths.bufferOf(entity) < 0);
  if (absent.length === 0) return [];
  const listed = listSome(absent, 10);
  return [absent.length === 1 ? `entity ${listed} has no path` : `entities ${listed} have no path`];
}
