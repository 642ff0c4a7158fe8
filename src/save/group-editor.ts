import { isOutOfRange } from "../pathfind/check.js";
import { editRow } from "../pathfind/edit.js";
import { PathFlags } from "../pathfind/flags.js";
import { refuseNewBadTargets } from "../pathfind/patch.js";
import { PathBuffers } from "../pathfind/path-buffers.js";
import type { PathElement } from "../pathfind/path-element.js";
import { PathOwner } from "../pathfind/path-owner.js";
import { scanStored } from "../pathfind/stored-forms.js";
import { BinaryWriter } from "../serialization/binary-writer.js";
import { concatBytes } from "../serialization/bytes.js";
import { PathpackError, withDetails } from "../serialization/errors.js";
import { serialize } from "../serialization/serialize.js";
import { plural } from "../serialization/text.js";
import { isPastEnd } from "./check.js";
import { diffDetails } from "./diff.js";
import type { FixedRecords } from "./fixed-records.js";
import { PATH_ELEMENT, PATH_INFORMATION, PATH_OWNER } from "./names.js";
import type { SavePatch } from "./patch.js";
import { type PathGroup, type SavedPath, type SavePaths, storedBuffersOf } from "./paths.js";
import { type BufferEdits, editBlocks } from "./rewrite.js";
import { hasComponent } from "./tables.js";

const BLOCKING_STATE = PathFlags.Pending | PathFlags.Failed | PathFlags.Stuck;

/** Collects the edits to the paths of one archetype. */
export class GroupEditor {
  /** Paths whose flags were dropped. */
  losses = 0;
  private readonly rows: Uint8Array[];
  private readonly records = new Map<string, Uint8Array>();
  // As columns, since a whole city's elements as objects would not fit the heap.
  private readonly intended = new PathBuffers();
  private readonly intendedOf = new Map<number, number>();

  constructor(
    private readonly paths: SavePaths,
    private readonly group: PathGroup,
  ) {
    const starts = scanStored(paths.buffers, storedBuffersOf(group, paths.save));
    this.rows = starts.slice(1).map((end, row) => group.bytes.subarray(starts[row], end));
  }

  /** Gives what changed. `row` is the number of the patch's row that replaces this path. */
  edit(buffer: number, patch: SavePatch, row: number | undefined): string[] {
    const old = this.paths.at(buffer);
    try {
      const wanted = this.wanted(old, patch, row);
      const position = buffer - this.group.firstBuffer;
      const stored = this.rows[position].subarray(4);
      const edited = editRow(old.elements, wanted.elements, stored, this.paths.save.version, patch);
      if (edited.lostFlags) this.losses++;
      const stateChanges = wanted === old ? [] : diffDetails(old, wanted).map(({ message }) => message);
      if (edited.bytes || stateChanges.length > 0 || patch.repath)
        this.validate(old, { ...wanted, elements: edited.elements });
      if (edited.bytes) {
        this.rows[position] = edited.bytes;
        this.intendedOf.set(buffer, this.intended.addBuffer(edited.elements));
      }
      if (stateChanges.length > 0) this.putState(wanted);
      return [...edited.summary, ...stateChanges];
    } catch (error) {
      const line = row === undefined ? undefined : patch.rows?.labels[row].line;
      throw withDetails(error, {
        entity: old.entity,
        within: line === undefined ? undefined : `the row at line ${line}`,
      });
    }
  }

  /** The path as it should read back. */
  elementsOf(buffer: number): PathElement[] {
    const edited = this.intendedOf.get(buffer);
    return edited === undefined ? this.paths.buffers.at(buffer) : this.intended.at(edited);
  }

  async write(edits: BufferEdits): Promise<void> {
    const { archetype, mask } = this.group;
    const contents = new Map(this.records);
    if (this.intendedOf.size > 0) contents.set(PATH_ELEMENT, concatBytes(mask ? [mask, ...this.rows] : this.rows));
    if (contents.size > 0) await editBlocks(this.paths.save, archetype, contents, edits);
  }

  private wanted(old: SavedPath, { rows, repath }: SavePatch, row: number | undefined): SavedPath {
    let path = old;
    if (rows && row !== undefined) {
      const { pathOwner = old.pathOwner, information = old.information } = rows.labels[row];
      if ((pathOwner && !old.pathOwner) || (information && !old.information)) {
        throw new PathpackError("refused", "the row has a pathOwner or information that this entity lacks");
      }
      path = { ...old, pathOwner, information, elements: rows.buffers.at(row) };
    }
    if (!repath || !path.pathOwner) return path;
    const state = (path.pathOwner.state & ~BLOCKING_STATE) | PathFlags.Obsolete;
    return { ...path, elements: [], pathOwner: new PathOwner(0, state) };
  }

  private validate(old: SavedPath, { elements, pathOwner, information }: SavedPath): void {
    const refuse = (reason: string, hint?: string): PathpackError => new PathpackError("refused", reason, { hint });
    const { entityCount } = this.paths.save;
    refuseNewBadTargets(old.elements, elements, entityCount);
    for (const end of ["origin", "destination"] as const) {
      const entity = information?.[end];
      if (entity !== old.information?.[end] && isOutOfRange(entity as number, entityCount)) {
        throw refuse(`the edit would leave the ${end} out of range`);
      }
    }
    if (!this.group.pathOwners && hasComponent(this.group.archetype, PATH_OWNER)) {
      throw refuse("this path's PathOwner cannot be read, so an edit cannot be checked", "`pathpack check` says why");
    }
    if (!pathOwner || !old.pathOwner) return;
    const asBefore = pathOwner.elementIndex === old.pathOwner.elementIndex && elements.length >= old.elements.length;
    if (isPastEnd(pathOwner, elements.length) && !asBefore) {
      const length = plural(elements.length, "element");
      throw refuse(
        `the edit would leave the index (${pathOwner.elementIndex}) past the end of ${length}`,
        "--repath starts the path anew",
      );
    }
    const isWaiting = ({ state }: PathOwner): boolean => (state & PathFlags.Obsolete) !== 0;
    if (elements.length === 0 && !isWaiting(pathOwner) && (old.elements.length > 0 || isWaiting(old.pathOwner))) {
      throw refuse(
        "the edit would leave the path empty without Obsolete, which its owner takes as having arrived",
        "use --repath",
      );
    }
  }

  private putState({ entity, pathOwner, information }: SavedPath): void {
    if (pathOwner) this.putRecord(PATH_OWNER, this.group.pathOwners, entity, serialize(pathOwner));
    if (!information) return;
    const writer = new BinaryWriter({ version: this.paths.save.version });
    information.serializeVersioned(writer);
    this.putRecord(PATH_INFORMATION, this.group.information, entity, writer.toBytes());
  }

  private putRecord(name: string, records: FixedRecords | undefined, entity: number, bytes: Uint8Array): void {
    if (!records) return;
    const { mask = new Uint8Array(0), data, rows, recordSize } = records;
    const content = this.records.get(name) ?? concatBytes([mask, data]);
    content.set(bytes, mask.length + rows.positionOf(entity) * recordSize);
    this.records.set(name, content);
  }
}
