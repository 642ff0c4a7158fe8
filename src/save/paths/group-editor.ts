// The edits to the paths of one archetype, and the guards against those that the game would take badly.

import type { Shape } from "../../base/arguments.js";
import { concatBytes } from "../../base/bytes.js";
import { type Advice, ALLOW_LOSS, PathpackError, withDetails } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { plural } from "../../base/wording.js";
import type { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { PathFlags } from "../../pathfind/components/flags.js";
import { PathInformation, PathOwner } from "../../pathfind/components/records.js";
import { isOutOfRange } from "../../pathfind/edit/check.js";
import { type PathSpan, spanOf } from "../../pathfind/edit/diff.js";
import type { ElementEdits } from "../../pathfind/edit/edit.js";
import { ElementEditor, pathInRow } from "../../pathfind/edit/element-editor.js";
import { RAW_PATCH } from "../../pathfind/edit/patch.js";
import { LEFT_TO_GAME } from "../../pathfind/rules.js";
import type { ParsedRows } from "../../pathfind/text/paths-from-text.js";
import { serialize, written } from "../../serialization/serialize.js";
import type { FixedRecords } from "../ecs/layout-block.js";
import { hasComponent } from "../ecs/tables.js";
import { hasUnreadableOwner, isObsolete, isPastEnd } from "./check-paths.js";
import { diffDetails } from "./diff.js";
import { CURRENT_VEHICLE, PATH_ELEMENT, PATH_INFORMATION, PATH_OWNER } from "./names.js";
import { type ArchetypePaths, type PathDetails, type SavePaths, storedBuffersOf } from "./paths.js";
import type { PathSelection } from "./select.js";

/** What `patchSave` is to do. The edits apply to each selected path. */
export interface SavePatch extends ElementEdits {
  /** Default: every path; with `rows`, the paths that they name. */
  select?: PathSelection;
  /** Edited rows from `decode`, at any length. */
  rows?: ParsedRows;
  /** Make the game find the selected paths anew. */
  repath?: boolean;
  /** Mend the selected paths that have a bad element or index: the findings whose `mend` is `repair`. */
  repair?: boolean;
  progress?: Progress;
}

export const SAVE_PATCH: Shape<SavePatch> = {
  ...RAW_PATCH,
  repath: "boolean",
  repair: "boolean",
  progress: "function",
};

const GAME_HANDLES = PathFlags.Failed | PathFlags.Stuck;

/** Collects the edits to the paths of one archetype, which must come in order. */
export class GroupEditor {
  readonly elements: ElementEditor;
  private readonly contents = new Map<string, Uint8Array>();
  private readonly areRiders: boolean;
  private readonly hasUnreadableOwner: boolean;

  constructor(
    private readonly paths: SavePaths,
    private readonly group: ArchetypePaths,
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
    const stored = spanOf(this.paths.buffers, buffer);
    const { rows, allowLoss } = this.patch;
    if (rows && row !== undefined && !anew && !rows.labels[row].pathOwner && !rows.labels[row].information) {
      // The guards below judge only the length and the state, which is costly to read.
      const elements = pathInRow(rows, row, stored.length, allowLoss);
      if (elements.length === stored.length) return this.elements.edit(buffer, elements);
    }
    const old = { ...this.paths.detailsOf(buffer), elements: stored };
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
      elements: pathInRow(rows, row, old.elements.length, this.patch.allowLoss),
    };
  }

  /** As the game leaves a path that it has found broken, or, for a rider, one whose destination has changed. */
  private obsoleted(path: EditedPath): EditedPath {
    const { pathOwner, elements } = path;
    if (!pathOwner) return path;
    // The game asks for no path while one of these is set. A repair still leaves it those that it handles itself.
    const cleared = PathFlags.Pending | (this.patch.repath ? GAME_HANDLES : 0);
    const state = (pathOwner.state & ~cleared) | PathFlags.Obsolete;
    if (!this.areRiders) return { ...path, elements: { ...elements, length: 0 }, pathOwner: new PathOwner(0, state) };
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

export interface EditedPath extends PathDetails {
  elements: PathSpan;
}

const USE_REPATH: Advice = (spell) => `${spell({ option: "repath" })} has the game find the path anew`;
// With fewer elements ahead, a passenger gets off at the next stop.
const RIDE_LENGTH = 2;

function refuseBadState(old: EditedPath, { elements, pathOwner, information }: EditedPath, entityCount: number): void {
  for (const end of ["origin", "destination"] as const) {
    const entity = information?.[end];
    if (typeof entity === "number" && entity !== old.information?.[end] && isOutOfRange(entity, entityCount)) {
      throw new PathpackError("refused", `the edit would leave the ${end} out of range`);
    }
  }
  if (!pathOwner || !old.pathOwner) return;
  const { elementIndex } = pathOwner;
  const asBefore = elementIndex === old.pathOwner.elementIndex && elements.length >= old.elements.length;
  if (isPastEnd(pathOwner, elements.length) && !asBefore) {
    const where = `${elementIndex < 0 ? "before the start" : "past the end"} of ${plural(elements.length, "element")}`;
    throw new PathpackError("refused", `the edit would leave the index (${elementIndex}) ${where}`, {
      advice: USE_REPATH,
    });
  }
  if (elements.length === 0 && !isObsolete(pathOwner) && (old.elements.length > 0 || isObsolete(old.pathOwner))) {
    const reason = "the edit would leave the path empty without Obsolete, which its owner takes as having arrived";
    throw new PathpackError("refused", reason, { advice: USE_REPATH });
  }
}

/** For a person in a vehicle. */
function refuseEndedRide(old: EditedPath, edited: EditedPath): void {
  const ahead = ({ elements, pathOwner }: EditedPath): number =>
    elements.length - Math.max(pathOwner?.elementIndex ?? 0, 0);
  if (ahead(edited) >= Math.min(RIDE_LENGTH, ahead(old))) return;
  const reason = `the edit would leave a rider ${plural(ahead(edited), "element")} ahead, so a passenger would get off at the next stop`;
  throw new PathpackError("refused", reason, { advice: USE_REPATH });
}

// What a patch tells the user beside its changes: what was lost, what was not done and why, and what the game will do.
const NOTES = {
  informationCut: (count) =>
    `fields that this layout lacks were dropped from the information of ${plural(count, "path")}`,
  riders: (count) =>
    `${plural(count, "rider")} kept their elements, or passengers would get off at the next stop; they find a new path on leaving the vehicle`,
  unstuck: (count) =>
    `Stuck was cleared from ${plural(count, "path")}, which only postpones the game's own remedy for a blockage`,
  doomed: (count) =>
    `Stuck or Failed was set on ${plural(count, "path")}; the game may send their owners home or delete them`,
  skipped: (count) => `skipped ${plural(count, "path")} without a PathOwner: no safe way to redo them is known`,
  awaiting: (count) => `left ${plural(count, "faulty path")} awaiting the game, which will find them anew`,
  stuck: (count) => `left ${plural(count, "stuck path")} alone: ${LEFT_TO_GAME.stuck}`,
  failed: (count) => `left ${plural(count, "failed path")} alone: ${LEFT_TO_GAME.failed}`,
} satisfies Record<string, (count: number) => string>;

type Event = keyof typeof NOTES;

/** Counts the paths that each note is about. */
export class Tally {
  private readonly counts = new Map<Event, number>();

  add(event: Event): void {
    this.counts.set(event, (this.counts.get(event) ?? 0) + 1);
  }

  notes(): string[] {
    return [...this.counts].map(([event, count]) => NOTES[event](count));
  }
}
