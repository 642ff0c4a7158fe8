// Decoded records as the columns of a table, from which every form of text and Parquet is written.

import { toHex } from "../../base/wording.js";
import { type Column, nestedColumn, type ValueType } from "../../text/write/table.js";
import type { ScalarType } from "../definition.js";
import type { BytesNode, Node, RowNode, ScalarNode } from "../shape.js";
import type { ColumnSlot } from "./columns.js";
import { type ColumnOptions, columnsWithForms } from "./decode.js";

const TABLE_TYPES: Partial<Record<ScalarType, ValueType>> = {
  u8: "i32",
  i8: "i32",
  u16: "i32",
  i16: "i32",
  char: "text",
  string: "text",
};

export class TableColumns {
  private readonly decoded: ReturnType<typeof columnsWithForms>;

  constructor(node: RowNode, bytes: Uint8Array, options: Omit<ColumnOptions, "only">) {
    this.decoded = columnsWithForms(node, bytes, options);
  }

  /** Of a buffer type: where the elements of each row begin. */
  get offsets(): Uint32Array | undefined {
    return this.decoded.columns.offsets;
  }

  /** A struct, or for a buffer type a list of structs, by row. */
  whole(name: string): Column {
    return this.columnOf(this.decoded.root, name);
  }

  /** A single value or a list, by record. */
  field(steps: readonly string[], name: string): Column {
    const { root } = this.decoded;
    const slot = steps.reduce((outer, step) => outer.children.get(step) as ColumnSlot, root.item ?? root);
    return this.columnOf(
      slot,
      name,
      slot.forms.filter(({ kind }) => kind !== "struct" && kind !== "bits"),
    );
  }

  private columnOf(slot: ColumnSlot, name: string, forms = slot.forms): Column {
    const parts = forms.map((form) => ({
      ...this.inForm(slot, name, form),
      positions: this.positionsOf(slot, slot.formOf(form)),
    }));
    return parts.length === 1 ? parts[0] : { ...nestedColumn(name, "union", parts), positions: this.positionsOf(slot) };
  }

  private inForm(slot: ColumnSlot, name: string, form: Node): Column {
    const { columns, lists, offsets } = this.decoded.columns;
    if (form.kind === "scalar" || form.kind === "bytes")
      return { name, values: columns[slot.path], ...presentationOf(form) };
    if (form.kind === "list") {
      const values = slot === this.decoded.root ? (offsets as Uint32Array) : lists[slot.path];
      return { name, type: "list", values, parts: [this.columnOf(slot.item as ColumnSlot, "")] };
    }
    const parts = [...slot.children].map(([key, child]) => this.columnOf(child, key));
    return nestedColumn(name, "struct", parts);
  }

  /** Of the records that have the slot in this form, or in any. Undefined if all do. */
  private positionsOf({ id }: ColumnSlot, form?: number): Int32Array | undefined {
    const found = this.decoded.forms[id];
    let first = 0;
    while (first < found?.length && found[first] === (form ?? 1)) first++;
    if (!found || first === found.length) return undefined;
    const positions = new Int32Array(found.length);
    for (let row = 0; row < found.length; row++)
      positions[row] = found[row] === (form ?? (found[row] || -1)) ? row : -1;
    return positions;
  }
}

function presentationOf(node: ScalarNode | BytesNode): Pick<Column, "type" | "meaningOf"> {
  if (node.kind === "bytes") return { type: "text", meaningOf: (bytes: Uint8Array) => toHex(bytes) };
  const { type, names } = node;
  if (names?.isFlags) return { type: "names", meaningOf: (code: number) => names.flagsOf(code) };
  if (names) return { type: "enum", meaningOf: (code: number) => names.nameOf(code) ?? code };
  return { type: TABLE_TYPES[type] ?? (type as ValueType) };
}
