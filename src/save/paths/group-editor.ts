import { concatBytes } from "../../base/bytes.js";
import { type Advice, ALLOW_LOSS, PathpackError, withDetails } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { EMPTY_PATH, type PathView, pathViewOf } from "../../pathfind/columnar/path-view.js";
import { PathFlags } from "../../pathfind/components/flags.js";
import { PathInformation } from "../../pathfind/components/path-information.js";
import { PathOwner } from "../../pathfind/components/path-owner.js";
import { isOutOfRange } from "../../pathfind/edit/check.js";
import { editRow } from "../../pathfind/edit/edit.js";
import { refuseNewBadTargets } from "../../pathfind/edit/patch.js";
import { RowSplicer } from "../../pathfind/edit/row-splicer.js";
import { scanStored } from "../../pathfind/raw/stored-forms.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import { serialize } from "../../serialization/serialize.js";
import type { FixedRecords } from "../ecs/fixed-records.js";
import { hasComponent } from "../ecs/tables.js";
import { type BufferEdits, editBlocks } from "../rewrite.js";
import { isPastEnd } from "./check.js";
import { diffDetails } from "./diff.js";
import { PATH_ELEMENT, PATH_INFORMATION, PATH_OWNER } from "./names.js";
import { type PathDetails, type PathGroup, type SavePaths, storedBuffersOf } from "./paths.js";
import type { SavePatch } from "./save-patch.js";

const BLOCKING_STATE = PathFlags.Pending | PathFlags.Failed | PathFlags.Stuck;

interface EditedPath extends PathDetails {
  elements: PathView;
}

/** Collects the edits to the paths of one archetype, which must come in order. */
export class GroupEditor {
  /** Paths whose flags were dropped. */
  losses = 0;
  /** Paths whose PathInformation had fields dropped. */
  informationLosses = 0;
  private readonly starts: number[];
  private readonly rows: RowSplicer;
  private readonly records = new Map<string, Uint8Array>();
  // As columns, since a whole city's elements as objects would not fit the heap.
  private readonly intended = new PathBuffers();
  private readonly intendedOf = new Map<number, number>();

  constructor(
    private readonly paths: SavePaths,
    private readonly group: PathGroup,
  ) {
    this.starts = scanStored(paths.buffers, storedBuffersOf(group, paths.save));
    this.rows = new RowSplicer(group.bytes);
  }

  /** Gives what changed. `row` is the number of the patch's row that replaces this path. */
  edit(buffer: number, patch: SavePatch, row: number | undefined): string[] {
    const old = { ...this.paths.detailsOf(buffer), elements: pathViewOf(this.paths.buffers, buffer) };
    try {
      const wanted = this.wanted(old, patch, row);
      const position = buffer - this.group.firstBuffer;
      const [start, end] = [this.starts[position], this.starts[position + 1]];
      const stored = this.group.bytes.subarray(start + 4, end);
      const edited = editRow(old.elements, wanted.elements, stored, this.paths.save.version, patch);
      if (edited.lostFlags) this.losses++;
      const stateChanges = wanted === old ? [] : diffDetails(old, wanted).map(({ message }) => message);
      if (edited.bytes || stateChanges.length > 0 || patch.repath)
        this.validate(old, { ...wanted, elements: edited.elements });
      if (edited.bytes) {
        this.rows.replace(start, end, edited.bytes);
        this.intend(buffer, edited.elements);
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
  elementsOf(buffer: number): PathView {
    const edited = this.intendedOf.get(buffer);
    return edited === undefined ? pathViewOf(this.paths.buffers, buffer) : pathViewOf(this.intended, edited);
  }

  async write(edits: BufferEdits): Promise<void> {
    const { archetype, mask } = this.group;
    const contents = new Map(this.records);
    if (this.intendedOf.size > 0)
      contents.set(PATH_ELEMENT, mask ? concatBytes([mask, this.rows.finish()]) : this.rows.finish());
    if (contents.size > 0) await editBlocks(this.paths.save, archetype, contents, edits);
  }

  private intend(buffer: number, { length, targets, xBits, yBits, flags }: PathView): void {
    this.intendedOf.set(buffer, this.intended.addBuffer());
    for (let at = 0; at < length; at++) this.intended.addBits(targets[at], xBits[at] >>> 0, yBits[at] >>> 0, flags[at]);
  }

  /** The record as the save's layout will hold it. */
  private fitted(information: PathInformation, allowLoss = false): PathInformation {
    const { version } = this.paths.save;
    const lost = information.lostIn(version);
    if (lost.length === 0) return information;
    if (!allowLoss) {
      const details = { path: "information", advice: ALLOW_LOSS };
      throw new PathpackError("loss", `this save's layout has no place for ${lost.join(", ")}`, details);
    }
    this.informationLosses++;
    return Object.assign(new PathInformation(), information, Object.fromEntries(lost.map((field) => [field, 0])));
  }

  private wanted(old: EditedPath, { rows, repath, allowLoss }: SavePatch, row: number | undefined): EditedPath {
    let path = old;
    if (rows && row !== undefined) {
      const { pathOwner = old.pathOwner, information = old.information } = rows.labels[row];
      if ((pathOwner && !old.pathOwner) || (information && !old.information)) {
        throw new PathpackError("refused", "the row has a pathOwner or information that this entity lacks");
      }
      path = {
        ...old,
        pathOwner,
        information: information && this.fitted(information, allowLoss),
        elements: pathViewOf(rows.buffers, row),
      };
    }
    if (!repath || !path.pathOwner) return path;
    const state = (path.pathOwner.state & ~BLOCKING_STATE) | PathFlags.Obsolete;
    return { ...path, elements: EMPTY_PATH, pathOwner: new PathOwner(0, state) };
  }

  private validate(old: EditedPath, { elements, pathOwner, information }: EditedPath): void {
    const refuse = (reason: string, advice?: Advice): PathpackError => new PathpackError("refused", reason, { advice });
    const { entityCount } = this.paths.save;
    refuseNewBadTargets(old.elements, elements, entityCount);
    for (const end of ["origin", "destination"] as const) {
      const entity = information?.[end];
      if (entity !== old.information?.[end] && isOutOfRange(entity as number, entityCount)) {
        throw refuse(`the edit would leave the ${end} out of range`);
      }
    }
    if (!this.group.pathOwners && hasComponent(this.group.archetype, PATH_OWNER)) {
      throw refuse(
        "this path's PathOwner cannot be read, so an edit cannot be checked",
        () => "checking the save says why",
      );
    }
    if (!pathOwner || !old.pathOwner) return;
    const asBefore = pathOwner.elementIndex === old.pathOwner.elementIndex && elements.length >= old.elements.length;
    if (isPastEnd(pathOwner, elements.length) && !asBefore) {
      const length = plural(elements.length, "element");
      throw refuse(
        `the edit would leave the index (${pathOwner.elementIndex}) ${pathOwner.elementIndex < 0 ? "before the start" : "past the end"} of ${length}`,
        (spell) => `${spell({ option: "repath" })} starts the path anew`,
      );
    }
    const isWaiting = ({ state }: PathOwner): boolean => (state & PathFlags.Obsolete) !== 0;
    if (elements.length === 0 && !isWaiting(pathOwner) && (old.elements.length > 0 || isWaiting(old.pathOwner))) {
      throw refuse(
        "the edit would leave the path empty without Obsolete, which its owner takes as having arrived",
        (spell) => `use ${spell({ option: "repath" })}`,
      );
    }
  }

  private putState({ entity, pathOwner, information }: EditedPath): void {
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
