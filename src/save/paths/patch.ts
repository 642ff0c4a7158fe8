import { PathpackError } from "../../base/errors.js";
import { plural, quote } from "../../base/wording.js";
import { pathViewOf, samePath } from "../../pathfind/columnar/path-view.js";
import { checkEdits, type PathChange } from "../../pathfind/edit/edit.js";
import { commonNotes, type PatchReport } from "../../pathfind/edit/patch.js";
import type { ParsedRows } from "../../pathfind/text/paths-from-text.js";
import { refuseIfDamaged } from "../package/checksums.js";
import { type BufferEdits, withBuffers } from "../rewrite.js";
import type { Save } from "../save.js";
import { GroupEditor } from "./group-editor.js";
import { ROUTE_PATH_SYSTEM } from "./names.js";
import { type PathGroup, readPaths, type SavePaths } from "./paths.js";
import { readRouteQueue } from "./route-queue.js";
import type { SavePatch } from "./save-patch.js";
import { absentEntityNotes, selectPaths } from "./select.js";

/** Gives a new Save in the same layout, with the same ids. Everything that was not edited keeps its bytes. */
export async function patchSave(save: Save, patch: SavePatch): Promise<PatchReport & { save: Save }> {
  checkEdits(patch);
  await refuseIfDamaged(save);
  const paths = await readPaths(save);
  const rowOf = patch.rows && matchRows(paths, patch.rows);
  const selected = selectPaths(paths, patch.select).filter((buffer) => rowOf?.has(buffer) ?? true);

  const editors = new Map<PathGroup, GroupEditor>();
  const changes: PathChange[] = [];
  const segments: number[] = [];
  let skipped = 0;
  for (const [done, buffer] of selected.entries()) {
    const group = paths.groupOf(buffer);
    const editor = editors.get(group) ?? new GroupEditor(paths, group);
    editors.set(group, editor);
    const { entity, owner, pathOwner } = paths.detailsOf(buffer);
    const summary = editor.edit(buffer, patch, rowOf?.get(buffer));
    if (summary.length > 0) changes.push({ entity, description: summary.join("; ") });
    if (patch.repath && !pathOwner && owner === "route-segment") segments.push(entity);
    else if (patch.repath && !pathOwner) skipped++;
    patch.progress?.(done + 1, selected.length);
  }

  const edits: BufferEdits = new Map();
  for (const editor of editors.values()) await editor.write(edits);
  for (const entity of await queueSegments(save, segments, edits)) {
    changes.push({ entity, description: "queued in RoutePathSystem for a new path" });
  }
  const patched = await withBuffers(save, edits);
  if (patched !== save) verify(paths, await readPaths(patched), editors);

  const notes = commonNotes(
    selected.length,
    [...editors.values()].reduce((sum, editor) => sum + editor.losses, 0),
    rowOf?.size,
  );
  notes.push(...absentEntityNotes(paths, patch.select));
  if (skipped > 0)
    notes.push(`skipped ${plural(skipped, "path")} without a PathOwner: no safe way to redo them is known`);
  const cut = [...editors.values()].reduce((sum, editor) => sum + editor.informationLosses, 0);
  if (cut > 0) notes.push(`fields that this layout lacks were dropped from the information of ${plural(cut, "path")}`);
  return { save: patched, changes, notes };
}

function matchRows(paths: SavePaths, { labels }: ParsedRows): Map<number, number> {
  const rows = new Map<number, number>();
  for (const [row, { entity, owner, save, line }] of labels.entries()) {
    const refuse = (reason: string, expected?: string, found?: string): PathpackError => {
      const hint = expected && "entity numbers change whenever the game saves, so decode this save and edit those rows";
      return new PathpackError("refused", reason, { within: `the row at line ${line}`, entity, expected, found, hint });
    };
    if (save !== undefined && save !== paths.save.hash)
      throw refuse("it is from another save", paths.save.hash, quote(save));
    if (entity === undefined) throw refuse("it names no entity");
    const buffer = paths.bufferOf(entity);
    if (buffer < 0) throw refuse("this entity has no path in the save");
    const actual = paths.groupOf(buffer).owner;
    if (owner !== undefined && owner !== actual)
      throw refuse("the owner differs, as if from another save", actual, quote(owner));
    if (rows.has(buffer)) throw refuse("this entity is given twice");
    rows.set(buffer, row);
  }
  return rows;
}

/** Gives those that were not queued already. */
async function queueSegments(save: Save, segments: readonly number[], edits: BufferEdits): Promise<number[]> {
  if (segments.length === 0) return [];
  const queue = await readRouteQueue(save);
  if (!queue)
    throw new PathpackError("refused", `route segments cannot be queued: the save has no ${ROUTE_PATH_SYSTEM}`);
  const queued = new Set(queue.segments);
  const added = segments.filter((segment) => !queued.has(segment));
  if (added.length > 0) queue.write([...queue.segments, ...added], edits);
  return added;
}

// A mistake in one row would garble every later row in the game, so the result is read back before anyone gets it.
function verify(before: SavePaths, after: SavePaths, editors: ReadonlyMap<PathGroup, GroupEditor>): void {
  for (let buffer = 0; buffer < Math.max(before.length, after.length); buffer++) {
    const editor = buffer < before.length ? editors.get(before.groupOf(buffer)) : undefined;
    if (
      before.length !== after.length ||
      (editor && !samePath(editor.elementsOf(buffer), pathViewOf(after.buffers, buffer)))
    ) {
      throw new PathpackError("refused", "the edited save did not read back as intended; please report this");
    }
  }
}
