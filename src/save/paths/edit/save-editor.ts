import { PathpackError } from "../../../base/errors.js";
import { PathBuffers } from "../../../pathfind/columnar/path-buffers.js";
import type { PathChange } from "../../../pathfind/edit/edit.js";
import { commonNotes, type PatchReport } from "../../../pathfind/edit/patch.js";
import type { Checked } from "../../../pathfind/edit/select.js";
import type { Block } from "../../ecs/blocks.js";
import { type Archetype, hasComponent } from "../../ecs/tables.js";
import { checkHeldTogether } from "../../limits.js";
import { type BufferEdits, frameEdits, replaceBlocks, withBuffers } from "../../rewrite.js";
import type { Save } from "../../save.js";
import { Framer } from "../../stream/framer.js";
import { hasEnds } from "../ends.js";
import { PATH_ELEMENT, ROUTE_PATH_SYSTEM } from "../names.js";
import { ownerKindOf } from "../owners.js";
import { pathsInBlocks, type SavePaths } from "../paths.js";
import { readRouteQueue } from "../route-queue.js";
import { matchingPaths, type PathSelection, withoutPathNotes } from "../select.js";
import { GroupEditor } from "./group-editor.js";
import { matchRows, rowWithoutPath } from "./match-rows.js";
import { mendEnds } from "./mend-ends.js";
import { pathsToRepair } from "./paths-to-repair.js";
import type { SavePatch } from "./save-patch.js";
import { Tally } from "./tally.js";

const MOST_SHARED = 10_000;

/** Works out a patch one archetype at a time, so that a whole city's paths are never in memory together. */
export class SaveEditor {
  private readonly edits: BufferEdits = new Map();
  private readonly framer: Framer;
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
    this.framer = new Framer(save.codecs);
    this.rowOf = patch.rows && matchRows(save, patch.rows);
    this.unseen = new Set([...(selection.entities ?? []), ...(this.rowOf?.keys() ?? [])]);
  }

  async run(): Promise<PatchReport & { save: Save }> {
    const { save, patch, rowOf, counts, edits, changes } = this;
    const archetypes = this.archetypesToRead();
    checkHeldTogether(save, archetypes, "paths");
    for (const [done, archetype] of archetypes.entries()) {
      this.editArchetype(await save.readBlocks(archetype));
      frameEdits(edits, this.framer);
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
    return { save: await withBuffers(save, edits, this.framer), changes, notes };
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
    replaceBlocks(this.save, blocks, contents, this.edits);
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
    const queue = await readRouteQueue(this.save);
    if (!queue)
      throw new PathpackError("refused", `route segments cannot be queued: the save has no ${ROUTE_PATH_SYSTEM}`);
    const queued = new Set(queue.segments);
    const added = this.segments.filter((segment) => !queued.has(segment));
    if (added.length > 0) queue.write([...queue.segments, ...added], this.edits);
    for (const entity of added) this.changes.push({ entity, description: "queued in RoutePathSystem for a new path" });
  }
}
