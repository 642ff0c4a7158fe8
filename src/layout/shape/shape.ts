// A shape is a layout in one context: its gates are decided, and its vectors, names and constants are worked out.
// Every operation walks a shape, so none of them needs to know of versions or tags.

import type { BitsType, Comparison, Expectation, Field, ScalarType, StructType } from "../definition.js";
import type { Value } from "../values/value.js";
import type { Names } from "./names.js";

/** An earlier field: in the struct that lies `up` levels out, at `path`. */
export interface Reference {
  readonly up: number;
  readonly path: readonly string[];
}

/** What is left of a condition: the part that depends on the record. */
export type Test =
  | boolean
  | { readonly reference: Reference; readonly is: Comparison; readonly value: number | bigint | string }
  | { readonly reference: Reference; readonly anyBit: number | bigint }
  | { readonly not: Test }
  | { readonly all: readonly Test[] }
  | { readonly any: readonly Test[] };

interface Sized {
  /** The least number of bytes. */
  readonly minSize: number;
  /** Whether every value takes just those. */
  readonly isFixed: boolean;
}

export interface ScalarNode extends Sized {
  readonly kind: "scalar";
  readonly type: ScalarType;
  readonly names?: Names;
}

export interface BitPart {
  readonly name: string;
  readonly shift: number;
  readonly width: number;
  /** A bool, or the least integer that holds the bits. */
  readonly node: ScalarNode;
}

export interface BitsNode extends Sized {
  readonly kind: "bits";
  readonly type: BitsType["as"];
  readonly parts: readonly BitPart[];
}

export type Count = number | BitsType["as"] | "i8" | "i16" | "i32" | Reference;

export interface ListNode extends Sized {
  readonly kind: "list";
  readonly count: Count;
  readonly item: Node;
}

export interface BytesNode extends Sized {
  readonly kind: "bytes";
  readonly count: Count;
}

export interface BlockNode extends Sized {
  readonly kind: "block";
  readonly inner: Node;
}

export interface Substitute {
  readonly test: Test;
  readonly readsAs: "computed" | { readonly constant: Value } | { readonly copy: Reference };
}

export interface Member {
  readonly name: string;
  readonly node: Node;
  /** Whether it is stored. */
  readonly test: Test;
  /** What it reads as when no member of its name is stored: the first whose test holds. */
  readonly substitutes: readonly Substitute[];
  readonly adjusted: Test;
  readonly expect?: Omit<Expectation, "that"> & { readonly test: Test };
  /** As the layout has it. */
  readonly field: Field;
}

export interface StructNode extends Sized {
  readonly kind: "struct";
  /** Those that can be stored or read as something, in this context. */
  readonly members: readonly Member[];
  /** Every field's name, also of those that this context lacks, with its last type. */
  readonly declared: ReadonlyMap<string, Node>;
  /** Whether members share a name, so that a value's type depends on the record. */
  readonly hasAlternatives: boolean;
  readonly ownVersion?: StructType["ownVersion"];
}

export type Node = ScalarNode | BitsNode | ListNode | BytesNode | BlockNode | StructNode;
