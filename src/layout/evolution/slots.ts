// A record as a flat run of single values, which is how two layouts are compared and how test records are made.

import { type FieldName, formatPath, PathpackError } from "../../base/errors.js";
import type { ScalarType, SourcePlace } from "../definition.js";
import type { Names } from "../shape/names.js";
import { buildRecord, holds, numberOf, type Scope, valueAt } from "../shape/scope.js";
import type { BitsNode, Count, Member, Node, StructNode } from "../shape/shape.js";
import type { Value } from "../values/value.js";
import { unpackBits } from "../wire/read.js";

/** The most single values in one record. */
const MOST_SLOTS = 100_000;

export interface Slot {
  /** Such as `stops[2].position.x`. */
  readonly path: string;
  /** The same for every item of a list, such as `stops.position.x`. */
  readonly key: string;
  readonly type: ScalarType;
  readonly role: "value" | "count" | "size" | "version";
  readonly names?: Names;
  readonly bits?: BitsNode;
  /** For a version, the struct that it is the version of. */
  readonly holder?: StructNode;
  readonly source?: SourcePlace;
}

export interface Leaf extends Slot {
  readonly offset: number;
  readonly value: Value;
  /** Code changes or drops the value after reading it. */
  adjusted: boolean;
  /** The layout says that it is never written, as where code throws on it. */
  refused?: boolean;
}

/** Where the values come from: bytes that are read, or choices that are written. */
export interface Medium {
  readonly offset: number;
  take(slot: Slot): Value;
  block(inside: () => void): void;
}

export interface Walked {
  readonly leaves: Leaf[];
  /** False if a value is one that the layout says is never written. */
  readonly isExpected: boolean;
}

interface Place {
  readonly steps: readonly FieldName[];
  readonly scope?: Scope;
  readonly source?: SourcePlace;
  readonly holder?: StructNode;
}

export function walkSlots(root: StructNode, medium: Medium): Walked {
  const leaves: Leaf[] = [];
  let isExpected = true;
  let visits = 0;

  function slotAt({ steps, source, holder }: Place, type: ScalarType, more: Partial<Slot>): Slot {
    const key = steps.filter((step) => typeof step === "string").join(".");
    return { path: formatPath(steps), key, type, role: holder ? "version" : "value", holder, source, ...more };
  }
  function take(slot: Slot): Value {
    const { offset } = medium;
    const value = medium.take(slot);
    leaves.push({ ...slot, offset, value, adjusted: false });
    return value;
  }
  function items(count: Count, place: Place, item: (at: Place) => Value): Value[] {
    const stored = typeof count === "string" ? take(slotAt(below(place, "count"), count, { role: "count" })) : count;
    const length = Number(typeof count === "object" ? numberOf(valueAt(count, place.scope)) : stored);
    return Array.from({ length: Math.min(length, MOST_SLOTS + 1) }, (_, index) => item(below(place, index)));
  }
  function member(holder: StructNode, { name, node, field, adjusted, expect }: Member, place: Place): Value {
    const first = leaves.length;
    const isVersion = holder.ownVersion?.field === name;
    const source = field.source ?? place.source;
    const value = visit(node, { ...below(place, name), source, holder: isVersion ? holder : undefined });
    const withValue = { ...place.scope, record: { ...place.scope?.record, [name]: value } };
    if (holds(adjusted, withValue)) for (const leaf of leaves.slice(first)) leaf.adjusted = true;
    if (expect && !holds(expect.test, withValue)) {
      isExpected = false;
      if (leaves.length > 0) leaves[Math.min(first, leaves.length - 1)].refused = true;
    }
    return value;
  }
  function visit(node: Node, place: Place): Value {
    if (++visits > MOST_SLOTS) {
      throw new PathpackError("limit", "a record has too many values", { expected: `at most ${MOST_SLOTS}` });
    }
    switch (node.kind) {
      case "scalar":
        return take(slotAt(place, node.type, { names: node.names }));
      case "bits":
        return unpackBits(node, Number(take(slotAt(place, node.type, { bits: node }))));
      case "list":
        return items(node.count, place, (at) => visit(node.item, at));
      case "bytes":
        return items(node.count, place, (at) => visit(BYTE, at));
      case "struct":
        return buildRecord(node, place.scope, (next, scope) => member(node, next, { ...place, scope }));
      case "block": {
        const size = slotAt(below(place, "size"), "i32", { role: "size" });
        leaves.push({ ...size, offset: medium.offset, value: 0, adjusted: false });
        let inner: Value = 0;
        medium.block(() => {
          inner = visit(node.inner, place);
        });
        return inner;
      }
    }
  }
  visit(root, { steps: [] });
  return { leaves, isExpected };
}

/** What is read and dropped is named `unused`, `unused2` and so on, so that name says nothing about which value it is. */
export function isUnused({ key }: Pick<Slot, "key">): boolean {
  return /(^|\.)unused\d*($|\.)/.test(key);
}

/** Its key, without the part of a vector or a curve, since those are read in one line. */
export function fieldOf({ key }: Pick<Slot, "key">): string {
  return key.replace(/(\.[a-d])?\.[xyzw]$/, "");
}

const BYTE: Node = { kind: "scalar", type: "u8", minSize: 1, isFixed: true };

function below(place: Place, step: FieldName): Place {
  return { ...place, steps: [...place.steps, step] };
}
