// A component's bytes, described once as data, and all that follows from that. Start at definition.ts for what a layout
// can say, and at builder.ts to write one. resolve.ts decides a layout's gates for one context, which gives a shape.
// Each operation is then one walk of a shape, in one file: from-binary, to-binary, json, sheet, explain, diff, migrate.
// compile.ts and columns/ are for speed, rows/ works on many records, and evolution/ compares two layouts.

export {
  bits,
  block,
  bytes,
  defineLayout,
  enumOf,
  type FieldSpec,
  flags,
  list,
  ownVersion,
  struct,
  switchOn,
} from "./builder.js";
export { loadCatalogue } from "./catalogue/load.js";
export { type Column, type ColumnData, Columns } from "./columns/columns.js";
export { type ColumnOptions, decodeColumns } from "./columns/decode.js";
export { encodeColumns } from "./columns/encode.js";
export type { FieldLoss } from "./conversion.js";
export type { Absent, ComponentLayout, Condition, Field, FieldType, LayoutKind, LayoutSet } from "./definition.js";
export { diffValues, type EntityReference, entitiesIn, type FieldChange } from "./diff.js";
export type { ChangeRule, ExampleRecord, LayoutChange } from "./evolution/change.js";
export { diffLayouts } from "./evolution/diff-layouts.js";
export { explainRows } from "./explain.js";
export { formatTagsOf } from "./format-tags.js";
export { decodeRecords, decodeRows, fromBinary, type RowsOptions, readValue } from "./from-binary.js";
export type { InputOf, LayoutOf, ValueOf } from "./inferred.js";
export { layoutsFromJson, layoutsToJson } from "./layout-file.js";
export { LayoutLibrary } from "./library.js";
export { migrateRows, migrateValue, type RowLoss, type RowMigration, type ValueMigrationOptions } from "./migrate.js";
export { checkLayout } from "./resolve.js";
export { rowsFromText, rowsToText, valueFromJson, valueToJson } from "./text.js";
export { encodeRows, type LossOptions, toBinary, writeValue } from "./to-binary.js";
export { parseTypeName, type TypeName } from "./type-name.js";
export type { Float, RecordValue, Value } from "./value.js";
