import type { Shape } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { listSome } from "../../base/wording.js";
import {
  BUFFER_CRITERIA,
  type BufferSelection,
  type Checked,
  checkSelection,
  selectBuffers,
} from "../../pathfind/edit/edit.js";
import { type PathRule, SAVE_RULES } from "../../pathfind/rules.js";
import type { Save } from "../save.js";
import { checkPaths } from "./check-paths.js";
import { OWNER_KINDS, type OwnerKind } from "./names.js";
import { checkPathsArgument, readPaths, type SavePaths } from "./paths.js";

/** Each criterion that is given narrows the selection; a path needs only one of a criterion's values. */
export interface PathSelection extends BufferSelection {
  entities?: Iterable<number>;
  owners?: Iterable<OwnerKind>;
}

const PATH_CRITERIA: Shape<PathSelection> = { ...BUFFER_CRITERIA, entities: "integer", owners: OWNER_KINDS };

/**
 * The numbers of the matching buffers, ascending.
 *
 * @example
 * selectPaths(paths, { owners: ["car"], targets: [2287] }).map((buffer) => paths.at(buffer));
 */
export function selectPaths(paths: SavePaths, selection?: PathSelection): number[] {
  checkPathsArgument(paths);
  const checked = checkSelection(selection, PATH_CRITERIA);
  const rule = [...(checked.findings ?? [])].find((name) => SAVE_RULES[name].needsCity);
  if (!rule) return matchingPaths(paths, checked);
  throw new PathpackError("usage", `selecting by ${rule} needs the save's lanes or lines, which the paths alone lack`, {
    hint: "select the entities of those findings of checkSave",
  });
}

/** The selection, checked and in a form that paths can be matched against without reading anything more. */
export async function resolveSelection(
  save: Save,
  selection: PathSelection | undefined,
  read?: SavePaths,
): Promise<Checked<PathSelection>> {
  const checked = checkSelection(selection, PATH_CRITERIA);
  const { findings: rules, entities } = checked;
  if (!rules || ![...rules].some((rule) => SAVE_RULES[rule].needsCity)) return checked;
  const paths = read ?? (await readPaths(save));
  const { brokenPaths } = await import("../lanes/broken-paths.js");
  const { checkCity } = await import("../check/city.js");
  const all = checkPaths(paths).concat(await brokenPaths(paths), (await checkCity(save)).findings);
  const found = all.filter(({ rule }) => rules.has(rule as PathRule));
  const withFindings = found.flatMap(({ entity }) =>
    entity !== undefined && entities?.has(entity) !== false ? entity : [],
  );
  return { ...checked, findings: undefined, entities: new Set(withFindings) };
}

export function matchingPaths(paths: SavePaths, selection: Checked<PathSelection>): number[] {
  const { entities, owners } = selection;
  const check = (): Finding[] =>
    checkPaths(paths).map((found) => ({ ...found, buffer: paths.bufferOf(found.entity ?? -1) }));
  return selectBuffers(paths.buffers, selection, check).filter(
    (buffer) => (entities?.has(paths.entityOf(buffer)) ?? true) && (owners?.has(paths.groupOf(buffer).owner) ?? true),
  );
}

/** A mistyped number in a list would otherwise go unnoticed. */
export function absentEntityNotes(paths: SavePaths, { entities = [] }: PathSelection = {}): string[] {
  return withoutPathNotes([...entities].filter((entity) => paths.bufferOf(entity) < 0));
}

export function withoutPathNotes(entities: readonly number[]): string[] {
  if (entities.length === 0) return [];
  const listed = listSome(entities, 10);
  return [entities.length === 1 ? `entity ${listed} has no path` : `entities ${listed} have no path`];
}
