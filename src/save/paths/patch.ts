// Edits the paths of a save, an archetype at a time. Start at `patchSave`.

import { PathpackError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import type { Checked, PathChange } from "../../pathfind/edit/edit.js";
import { checkPatch, commonNotes, type PatchReport } from "../../pathfind/edit/patch.js";
import type { ParsedRows, PathLabel } from "../../pathfind/text/paths-from-text.js";
import type { Block } from "../ecs/blocks.js";
import { type Archetype, hasComponent } from "../ecs/tables.js";
import { checkHeldTogether } from "../limits.js";
import { refuseIfDamaged } from "../package/checksums.js";
import { SaveEdit } from "../rewrite.js";
import { checkSaveArgument, type Save } from "../save.js";
import { readSystem } from "../systems/system.js";
import { badEndsIn, checkPaths, hasEnds, needsNewPath, prospectOf, withoutBadEnds } from "./check-paths.js";
import { GroupEditor, SAVE_PATCH, type SavePatch, Tally } from "./group-editor.js";
import { ownerKindOf, PATH_ELEMENT, ROUTE_PATH_SYSTEM } from "./names.js";
import { pathsInBlocks, type SavePaths } from "./paths.js";
import { queuedSegments } from "./route-queue.js";
import { matchingPaths, type PathSelection, resolveSelection, withoutPathNotes } from "./select.js";

/**
 * Gives a new Save in the same layout, with the same ids. Everything that was not edited keeps its bytes.
 *
 * @example
 * const { save: mended, changes, notes } = await patchSave(save, { repair: true });
 * @example
 * await patchSave(save, { select: { owners: ["train"] }, repath: true });
 */
export async function patchSave(save: Save, patch: SavePatch): Promise<PatchReport & { save: Save }> {
  checkSaveArgument(save);
  checkPatch(patch, SAVE_PATCH);
  if (patch.repair && (patch.rows || patch.retarget?.size)) {
    const hint =
      "a repair would empty the very paths that those may have mended, so edit first and then repair the result";
    throw new PathpackError("usage", "a repair cannot be made together with new rows or targets", { hint });
  }
  const selection = await resolveSelection(save, patch.select);
  await refuseIfDamaged(save);
  const editor = new SaveEditor(save, patch, selection, patch.repair ? await queuedSegments(save) : undefined);
  return editor.run();
}

const MOST_SHARED = 10_000;

/** Works out a patch one archetype at a time, so that a whole city's paths are never in memory together. */
class SaveEditor {
  private readonly edit: SaveEdit;
  private readonly changes: PathChange[] = [];
  private readonly descriptions = new Map<string, string>();
  private readonly tally = new Tally();
  private readonly segments: number[] = [];
  private readonly rowOf: Map<number, number> | undefined;
  /** The entities that the selection or the rows name, until their paths are found. */
  private readonly unseen: Set<number>;
  private readonly columns = new PathBuffers();
  private readonly scratch = new PathBuffers();
  private readonly counts = { read: 0, selected: 0, losses: 0 };

  constructor(
    private readonly save: Save,
    private readonly patch: SavePatch,
    private readonly selection: Checked<PathSelection>,
    private readonly queued: ReadonlySet<number> | undefined,
  ) {
    this.edit = new SaveEdit(save);
    this.rowOf = patch.rows && matchRows(save, patch.rows);
    this.unseen = new Set([...(selection.entities ?? []), ...(this.rowOf?.keys() ?? [])]);
  }

  async run(): Promise<PatchReport & { save: Save }> {
    const { save, patch, rowOf, counts, changes } = this;
    const archetypes = this.archetypesToRead();
    checkHeldTogether(save, archetypes, "paths");
    for (const [done, archetype] of archetypes.entries()) {
      this.editArchetype(await save.readBlocks(archetype));
      patch.progress?.(done + 1, archetypes.length);
    }
    for (const [entity, row] of rowOf ?? [])
      if (patch.rows && this.unseen.has(entity)) throw rowWithoutPath(patch.rows.labels[row]);
    await this.queueSegments();
    const notes = [
      ...(changes.length > 0 && counts.selected === 0 ? [] : commonNotes(counts.selected, counts.losses, rowOf?.size)),
      ...withoutPathNotes([...this.unseen]),
      ...this.tally.notes(),
    ];
    return { save: await this.edit.finish(), changes, notes };
  }

  private archetypesToRead(): Archetype[] {
    const { save, selection, patch, rowOf } = this;
    const named = new Set([...this.unseen].map((entity) => save.archetypeOf(entity)));
    const canMatch = (archetype: Archetype): boolean =>
      selection.entities || rowOf ? named.has(archetype) : selection.owners?.has(ownerKindOf(archetype)) !== false;
    return save.archetypes.filter((archetype) =>
      hasComponent(archetype, PATH_ELEMENT)
        ? // A buffer's number depends on all those before it.
          selection.buffers || canMatch(archetype)
        : patch.repair && hasEnds(archetype) && canMatch(archetype),
    );
  }

  private editArchetype(blocks: readonly Block[]): void {
    const paths = pathsInBlocks(this.save, blocks, this.columns);
    const selected = this.select(paths);
    const contents = selected.length > 0 ? this.editPaths(paths, selected) : new Map<string, Uint8Array>();
    for (const change of this.patch.repair ? mendEnds(paths, blocks, selected, this.selection, contents) : []) {
      this.changes.push(change);
      this.unseen.delete(change.entity ?? -1);
    }
    this.edit.replaceBlocks(blocks, contents);
  }

  private select(paths: SavePaths): number[] {
    const { selection, counts, rowOf, unseen } = this;
    for (let buffer = 0; unseen.size > 0 && buffer < paths.length; buffer++) unseen.delete(paths.entityOf(buffer));
    const selected = matchingPaths(paths, { ...selection, buffers: undefined }).filter(
      (buffer) =>
        selection.buffers?.has(counts.read + buffer) !== false && rowOf?.has(paths.entityOf(buffer)) !== false,
    );
    counts.read += paths.length;
    counts.selected += selected.length;
    return selected;
  }

  private editPaths(paths: SavePaths, selected: readonly number[]): Map<string, Uint8Array> {
    const { patch, tally } = this;
    const [group] = paths.groups;
    const editor = new GroupEditor(paths, group, patch, tally);
    const toRepair = patch.repair && !patch.repath ? pathsToRepair(paths, selected, this.queued, tally) : undefined;
    for (const buffer of selected) {
      const entity = group.rows.entityAt(buffer);
      const anew = patch.repath || toRepair?.has(buffer) === true;
      const summary = editor.edit(buffer, this.rowOf?.get(entity), anew);
      if (summary.length > 0) this.changes.push({ entity, description: this.shared(summary.join("; ")) });
      if (!anew || group.pathOwners?.bytesOf(entity)) continue;
      if (group.owner === "route-segment") this.segments.push(entity);
      else tally.add("skipped");
    }
    this.counts.losses += editor.elements.losses;
    return editor.finish(this.scratch);
  }

  /** One copy of each text, since an edit of every path gives the same few many times over. */
  private shared(description: string): string {
    const known = this.descriptions.get(description);
    if (known === undefined && this.descriptions.size < MOST_SHARED) this.descriptions.set(description, description);
    return known ?? description;
  }

  private async queueSegments(): Promise<void> {
    if (this.segments.length === 0) return;
    const queue = await readSystem(this.save, ROUTE_PATH_SYSTEM);
    if (!queue)
      throw new PathpackError("refused", `route segments cannot be queued: the save has no ${ROUTE_PATH_SYSTEM}`);
    const segments = queue.value.lazyUpdateSet as number[];
    const queued = new Set(segments);
    const added = this.segments.filter((segment) => !queued.has(segment));
    if (added.length > 0) queue.replace({ lazyUpdateSet: [...segments, ...added] }, this.edit);
    for (const entity of added) this.changes.push({ entity, description: "queued in RoutePathSystem for a new path" });
  }
}

/** The row of each entity that the rows name. */
function matchRows(save: Save, { labels, buffers }: ParsedRows): Map<number, number> {
  if (labels.length !== buffers.length) {
    throw new PathpackError("usage", "the rows have no labels, which say whose path each is");
  }
  const rows = new Map<number, number>();
  for (const [row, label] of labels.entries()) {
    const { entity, owner, save: hash } = label;
    if (hash !== undefined && hash !== save.hash) throw refuseRow(label, "it is from another save", save.hash, hash);
    if (entity === undefined) throw refuseRow(label, "it names no entity");
    const archetype = save.archetypeOf(entity);
    if (!archetype || !hasComponent(archetype, PATH_ELEMENT)) throw rowWithoutPath(label);
    if (owner !== undefined && owner !== ownerKindOf(archetype)) {
      throw refuseRow(label, "the owner differs, as if from another save", ownerKindOf(archetype), owner);
    }
    if (rows.has(entity)) throw refuseRow(label, "this entity is given twice");
    rows.set(entity, row);
  }
  return rows;
}

function rowWithoutPath(label: PathLabel): PathpackError {
  return refuseRow(label, "this entity has no path in the save");
}

export function refuseRow(
  { line, entity }: PathLabel,
  reason: string,
  expected?: string,
  found?: string,
): PathpackError {
  const hint = expected && "entity numbers change whenever the game saves, so decode this save and edit those rows";
  const details = { within: `the row at line ${line}`, entity, expected, found: found && quote(found), hint };
  return new PathpackError("refused", reason, details);
}

/**
 * Sets the bad origins and destinations of one archetype to none, in `contents`. An entity with a path counts if that
 * is among `selected`, and one without if the selection asks for nothing that only a path can have.
 */
function mendEnds(
  paths: SavePaths,
  blocks: readonly Block[],
  selected: readonly number[],
  { entities, findings, owners, buffers, targets }: Checked<PathSelection>,
  contents: Map<string, Uint8Array>,
): PathChange[] {
  return blocks.flatMap((block) => {
    const bad = badEndsIn(paths.save, block);
    if (bad.length === 0) return [];
    const selectedBuffers = new Set(selected);
    const needsNoPath =
      !buffers &&
      !targets &&
      findings?.has("target-out-of-range") !== false &&
      owners?.has(ownerKindOf(block.archetype)) !== false;
    const ends = bad.filter(({ entity }) => {
      const buffer = paths.bufferOf(entity);
      return buffer < 0 ? needsNoPath && entities?.has(entity) !== false : selectedBuffers.has(buffer);
    });
    if (ends.length === 0) return [];
    const { name } = block.type;
    const content = contents.get(name) ?? block.content;
    contents.set(name, withoutBadEnds(paths.save, { ...block, content }, new Set(ends.map(({ entity }) => entity))));
    return ends.map(({ entity, field, target }) => ({
      entity,
      description: `${name.split(".").at(-1)} ${field} ${target} -> none`,
    }));
  });
}

/** Those of the selected paths that a repair makes the game find anew. What it leaves alone is tallied, with the reason. */
function pathsToRepair(
  paths: SavePaths,
  selected: readonly number[],
  queued: ReadonlySet<number> | undefined,
  tally: Tally,
): Set<number> {
  const isSelected = new Set(selected);
  const faulty = new Set<number>();
  for (const finding of checkPaths(paths)) {
    const buffer = paths.bufferOf(finding.entity ?? -1);
    if (!isSelected.has(buffer)) continue;
    if (finding.rule === "stuck" || finding.rule === "failed") tally.add(finding.rule);
    else if (needsNewPath(finding)) faulty.add(buffer);
  }
  for (const buffer of faulty) {
    const prospect = prospectOf(paths, buffer, queued);
    if (prospect === "repair") continue;
    faulty.delete(buffer);
    tally.add(prospect === "awaiting" ? "awaiting" : "skipped");
  }
  return faulty;
}
