import { concatBytes } from "../../../base/bytes.js";
import { ALLOW_LOSS, PathpackError, withDetails } from "../../../base/errors.js";
import type { PathBuffers } from "../../../pathfind/columnar/path-buffers.js";
import { EMPTY_PATH, pathViewOf } from "../../../pathfind/columnar/path-view.js";
import { PathFlags } from "../../../pathfind/components/flags.js";
import { PathInformation } from "../../../pathfind/components/path-information.js";
import { PathOwner } from "../../../pathfind/components/path-owner.js";
import { ElementEditor } from "../../../pathfind/edit/element-editor.js";
import { serialize, written } from "../../../serialization/serialize.js";
import type { FixedRecords } from "../../ecs/fixed-records.js";
import { hasComponent } from "../../ecs/tables.js";
import { diffDetails } from "../diff.js";
import { CURRENT_VEHICLE, PATH_ELEMENT, PATH_INFORMATION, PATH_OWNER } from "../names.js";
import { type PathGroup, type SavePaths, storedBuffersOf } from "../paths.js";
import { hasUnreadableOwner, isPastEnd } from "../repair.js";
import { type EditedPath, refuseBadState, refuseEndedRide } from "./guards.js";
import type { SavePatch } from "./save-patch.js";
import type { Tally } from "./tally.js";

const GAME_HANDLES = PathFlags.Failed | PathFlags.Stuck;

/** Collects the edits to the paths of one archetype, which must come in order. */
export class GroupEditor {
  readonly elements: ElementEditor;
  private readonly contents = new Map<string, Uint8Array>();
  private readonly areRiders: boolean;
  private readonly hasUnreadableOwner: boolean;

  constructor(
    private readonly paths: SavePaths,
    private readonly group: PathGroup,
    private readonly patch: SavePatch,
    private readonly tally: Tally,
  ) {
    const { save, buffers } = paths;
    this.elements = new ElementEditor(buffers, storedBuffersOf(group, save), patch, save.entityCount);
    this.areRiders = hasComponent(group.archetype, CURRENT_VEHICLE);
    this.hasUnreadableOwner = hasUnreadableOwner(group);
  }

  /** Says what changed. `row` is the patch's row that replaces this path, and `anew` asks the game for a new one. */
  edit(buffer: number, row: number | undefined, anew: boolean): string[] {
    try {
      const summary = row === undefined && !anew ? this.elements.edit(buffer) : this.replace(buffer, row, anew);
      if (!this.hasUnreadableOwner || (summary.length === 0 && !anew)) return summary;
      const hint = "checking the save says why";
      throw new PathpackError("refused", "this path's PathOwner cannot be read, so an edit cannot be checked", {
        hint,
      });
    } catch (error) {
      const within = row === undefined ? undefined : `the row at line ${this.patch.rows?.labels[row].line}`;
      throw withDetails(error, { entity: this.paths.entityOf(buffer), within });
    }
  }

  /** The new content of each block that changed, by component. */
  finish(scratch: PathBuffers): Map<string, Uint8Array> {
    const { mask } = this.group;
    const bytes = this.elements.finish(scratch);
    if (bytes) this.contents.set(PATH_ELEMENT, mask ? concatBytes([mask, bytes]) : bytes);
    return this.contents;
  }

  private replace(buffer: number, row: number | undefined, anew: boolean): string[] {
    const old = { ...this.paths.detailsOf(buffer), elements: pathViewOf(this.paths.buffers, buffer) };
    const given = row === undefined ? old : this.fromRow(old, row);
    const wanted = anew ? this.obsoleted(given) : given;
    const summary = this.elements.edit(buffer, wanted.elements);
    refuseBadState(old, wanted, this.paths.save.entityCount);
    if (this.areRiders) refuseEndedRide(old, wanted);
    const stateChanges = diffDetails(old, wanted).map(({ message }) => message);
    if (stateChanges.length > 0) this.putState(wanted);
    const [before, after] = [old.pathOwner?.state ?? 0, wanted.pathOwner?.state ?? 0];
    if (before & ~after & PathFlags.Stuck) this.tally.add("unstuck");
    if (after & ~before & GAME_HANDLES) this.tally.add("doomed");
    return [...summary, ...stateChanges];
  }

  private fromRow(old: EditedPath, row: number): EditedPath {
    const { rows } = this.patch;
    if (!rows) return old;
    const { pathOwner = old.pathOwner, information = old.information } = rows.labels[row];
    if ((pathOwner && !old.pathOwner) || (information && !old.information)) {
      throw new PathpackError("refused", "the row has a pathOwner or information that this entity lacks");
    }
    return {
      ...old,
      pathOwner,
      information: information && this.fitted(information),
      elements: pathViewOf(rows.buffers, row),
    };
  }

  /** As the game leaves a path that it has found broken, or, for a rider, one whose destination has changed. */
  private obsoleted(path: EditedPath): EditedPath {
    const { pathOwner, elements } = path;
    if (!pathOwner) return path;
    // The game asks for no path while one of these is set. A repair still leaves it those that it handles itself.
    const cleared = PathFlags.Pending | (this.patch.repath ? GAME_HANDLES : 0);
    const state = (pathOwner.state & ~cleared) | PathFlags.Obsolete;
    if (!this.areRiders) return { ...path, elements: EMPTY_PATH, pathOwner: new PathOwner(0, state) };
    this.tally.add("riders");
    return {
      ...path,
      pathOwner: new PathOwner(isPastEnd(pathOwner, elements.length) ? 0 : pathOwner.elementIndex, state),
    };
  }

  /** The record as the save's layout will hold it. */
  private fitted(information: PathInformation): PathInformation {
    const lost = information.lostIn(this.paths.save.version);
    if (lost.length === 0) return information;
    if (!this.patch.allowLoss) {
      const details = { steps: ["information"], advice: ALLOW_LOSS };
      throw new PathpackError("loss", `this save's layout has no place for ${lost.join(", ")}`, details);
    }
    this.tally.add("informationCut");
    return Object.assign(new PathInformation(), information, Object.fromEntries(lost.map((field) => [field, 0])));
  }

  private putState({ entity, pathOwner, information }: EditedPath): void {
    if (pathOwner) this.putRecord(PATH_OWNER, this.group.pathOwners, entity, serialize(pathOwner));
    if (!information) return;
    const bytes = written((writer) => information.serializeVersioned(writer), this.paths.save.context);
    this.putRecord(PATH_INFORMATION, this.group.information, entity, bytes);
  }

  private putRecord(name: string, records: FixedRecords | undefined, entity: number, bytes: Uint8Array): void {
    if (!records) return;
    const { mask = new Uint8Array(0), data, rows, recordSize } = records;
    const content = this.contents.get(name) ?? concatBytes([mask, data]);
    content.set(bytes, mask.length + rows.positionOf(entity) * recordSize);
    this.contents.set(name, content);
  }
}
