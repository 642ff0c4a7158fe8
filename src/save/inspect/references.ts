import { type FieldName, formatPath } from "../../base/errors.js";
import { lastAtMost } from "../../base/search.js";
import type { Columns } from "../../layout/columns/columns.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { EnabledRows } from "../ecs/blocks.js";
import type { Save } from "../save.js";

/** One field that holds an entity. */
export interface Reference {
  /** Whose field it is. */
  readonly entity: number;
  /** Such as `lane`, or `elements[2].target` in a buffer. */
  readonly field: string;
  readonly target: number;
}

/** Which targets are of interest: those from `low` to `high`, or with `outside`, all others. */
export interface TargetRange {
  readonly low: number;
  readonly high: number;
  readonly outside?: boolean;
}

/** Numbers that are neither an entity of the save nor none. */
export function outOfRangeIn({ entityCount }: Save): TargetRange {
  return { low: NO_ENTITY, high: entityCount - 1, outside: true };
}

/** The entity fields of one block that match, column by column. */
export function* referencesIn(rows: EnabledRows, columns: Columns, range: TargetRange): Generator<Reference> {
  for (const [path, targets] of columns.entityColumns()) {
    for (let cell = nextIn(targets, 0, range); cell >= 0; cell = nextIn(targets, cell + 1, range)) {
      const [row, field] = locate(columns, path, cell);
      yield { entity: rows.entityAt(row), field, target: targets[cell] };
    }
  }
}

function nextIn(targets: Int32Array, from: number, { low, high, outside = false }: TargetRange): number {
  for (let cell = from; cell < targets.length; cell++) {
    if ((targets[cell] >= low && targets[cell] <= high) !== outside) return cell;
  }
  return -1;
}

/** Climbs from a cell through the lists that hold it, innermost first. */
function locate({ lists, offsets }: Columns, path: string, cell: number): [row: number, field: string] {
  let row = cell;
  const climb = (starts: Uint32Array): number => {
    const item = row;
    row = lastAtMost(starts.length, (index) => starts[index], item);
    return item - starts[row];
  };
  const parts = path.split("[]");
  const steps: FieldName[] = [];
  for (let depth = parts.length - 1; depth >= 0; depth--) {
    steps.unshift(...parts[depth].split(".").filter(Boolean));
    if (depth > 0) steps.unshift(climb(lists[parts.slice(0, depth).join("[]")]));
  }
  if (offsets) steps.unshift("elements", climb(offsets));
  return [row, formatPath(steps)];
}
