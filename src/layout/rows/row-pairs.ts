// Stored rows beside their edits, as columns. This finds and words the edits that need no closer look, with no object
// for a row. It must say what `compareRow` says.

import { attempt } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { isResavedDouble, isResavedFloat } from "../../text/read/floats.js";
import { type CellType, fromCell, type RawCells, rawCellsOf, type ValueColumn } from "../columns/columns.js";
import { TableColumns } from "../columns/to-table.js";
import { describeChange } from "../diff.js";
import { describeLeaf } from "../json.js";
import type { Node, ScalarNode } from "../shape.js";
import { sheetColumnsOf } from "../sheet.js";
import { bitsOfFloat, type Float, type Value } from "../value.js";
import type { RowSet } from "./row-set.js";

export const MOST_LISTED = 5;
const PLAIN_DOUBLE_NAN = "NaN(0x7ff8000000000000)";

/** `listed` has the first few of a row's changes. */
export function listChanges(listed: string, count: number): string {
  return count > MOST_LISTED ? `${listed}; and ${count - MOST_LISTED} more` : listed;
}

/** Whether a sheet's value is what a spreadsheet makes of another that is stored. */
export function isResaved({ type }: ScalarNode, stored: Value, given: Value): boolean {
  if (Object.is(stored, given)) return false;
  if (type === "f32") return isResavedFloat(bitsOfFloat(stored as Float), bitsOfFloat(given as Float));
  if (type !== "f64") return false;
  return typeof stored === "number" ? isResavedDouble(stored, Number(given)) : given === PLAIN_DOUBLE_NAN;
}

interface FieldPair {
  readonly path: string;
  readonly node: ScalarNode;
  readonly type: CellType;
  readonly before: RawCells;
  readonly after: RawCells;
  /** Negative where a record lacks the field. */
  readonly had: Int32Array | undefined;
  readonly has: Int32Array | undefined;
}

export class RowPairs {
  private readonly fields: FieldPair[];
  private readonly entityFields: FieldPair[];
  /** Where the records of each row begin. */
  private readonly oldStarts: Uint32Array;
  private readonly starts: Uint32Array;
  private readonly isBuffer: boolean;

  private constructor({ node, record, options }: RowSet, before: Uint8Array, after: Uint8Array, count: number) {
    const [old, now] = [before, after].map((bytes) => new TableColumns(node, bytes, { ...options, count }));
    this.isBuffer = node.kind === "list";
    this.starts = now.offsets ?? new Uint32Array(count + 1).map((_, row) => row);
    this.oldStarts = old.offsets ?? this.starts;
    this.fields = sheetColumnsOf(record, []).map(({ path, steps, node: leaf }) => {
      const [first, second] = [old, now].map((columns) => columns.field(steps, path));
      return {
        path,
        node: leaf as ScalarNode,
        type: leaf?.isFixed ? (leaf.type as CellType) : "any",
        before: rawCellsOf(first.values as ValueColumn),
        after: rawCellsOf(second.values as ValueColumn),
        had: first.positions,
        has: second.positions,
      };
    });
    this.entityFields = this.fields.filter(({ type }) => type === "entity");
  }

  /** Both have `count` rows like those of `kind`. Undefined for records with lists, and for bytes that do not fit. */
  static of(kind: RowSet, before: Uint8Array, after: Uint8Array, count: number): RowPairs | undefined {
    const pairs = isFlat(kind.record) ? attempt(() => new RowPairs(kind, before, after, count)) : undefined;
    return pairs instanceof RowPairs ? pairs : undefined;
  }

  /** A value changes, no field comes or goes, no float may only be rounded, and every entity exists. */
  isPlainEdit(pair: number, entityCount?: number): boolean {
    const { fields, entityFields, starts, oldStarts } = this;
    const [first, oldFirst] = [starts[pair], oldStarts[pair]];
    const [length, oldLength] = [starts[pair + 1] - first, oldStarts[pair + 1] - oldFirst];
    for (let field = 0; entityCount !== undefined && field < entityFields.length; field++) {
      const entities = entityFields[field].after as number[];
      for (let at = first; at < first + length; at++)
        if (entities[at] < NO_ENTITY || entities[at] >= entityCount) return false;
    }
    let isChanged = length !== oldLength;
    for (let element = 0; element < length && element < oldLength; element++) {
      const [from, to] = [oldFirst + element, first + element];
      for (let field = 0; field < fields.length; field++) {
        const { node, type, before, after, had, has } = fields[field];
        const isAbsent = has !== undefined && has[to] < 0;
        if (isAbsent !== (had !== undefined && had[from] < 0)) return false;
        if (isAbsent || before[from] === after[to]) continue;
        if (isResaved(node, fromCell(type, before[from]) as Value, fromCell(type, after[to]) as Value)) return false;
        isChanged = true;
      }
    }
    return isChanged;
  }

  /** Of a plain edit. */
  describe(pair: number): string {
    const { fields, starts, oldStarts, isBuffer } = this;
    const [first, oldFirst] = [starts[pair], oldStarts[pair]];
    const [length, oldLength] = [starts[pair + 1] - first, oldStarts[pair + 1] - oldFirst];
    let listed = length === oldLength ? "" : `${oldLength} -> ${plural(length, "element")}`;
    let count = listed ? 1 : 0;
    for (let element = 0; element < length && element < oldLength; element++) {
      const [from, to] = [oldFirst + element, first + element];
      for (let field = 0; field < fields.length; field++) {
        const { path, node, type, before, after, has } = fields[field];
        if (before[from] === after[to] || (has !== undefined && has[to] < 0) || ++count > MOST_LISTED) continue;
        const change = describeChange({
          path,
          before: describeLeaf(node, fromCell(type, before[from]) as Value),
          after: describeLeaf(node, fromCell(type, after[to]) as Value),
        });
        listed += `${listed && "; "}${isBuffer ? `element ${element}: ` : ""}${change}`;
      }
    }
    return listChanges(listed, count);
  }
}

/** Whether each field is a single value of one type. */
function isFlat(node: Node): boolean {
  if (node.kind === "block") return isFlat(node.inner);
  if (node.kind !== "struct") return node.kind === "scalar" || node.kind === "bits";
  return !node.hasAlternatives && node.members.every((member) => isFlat(member.node));
}
