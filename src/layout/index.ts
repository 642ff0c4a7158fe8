// A component's bytes, described once as data, and all that follows from that. Start at definition.ts for what a layout
// can say, and at builder.ts to write one. shape/ decides a layout's gates for one context; the other folders walk the
// result: wire/ for bytes, columns/ and compile/ for speed, text/ for JSON and CSV, and values/ to compare and migrate.
// rows/ does the same for many records at once, file/ is the JSON form of layouts, and catalogue/ has the game's.

export {
  bits,
  block,
  bytes,
  defineLayout,
  enumOf,
  type FieldSpec,
  flags,
  type LayoutOf,
  list,
  ownVersion,
  struct,
  switchOn,
  type ValueOf,
} from "./builder.js";
export { loadCatalogue } from "./catalogue/load.js";
export type { Column } from "./columns/column.js";
export { type ColumnData, Columns } from "./columns/columns.js";
export { type ColumnOptions, decodeColumns } from "./columns/decode.js";
export { encodeColumns } from "./columns/encode.js";
export type { Absent, ComponentLayout, Condition, Field, FieldType, LayoutKind, LayoutSet } from "./definition.js";
export type { ChangeRule, ExampleRecord, LayoutChange } from "./evolution/change.js";
export { diffLayouts } from "./evolution/diff-layouts.js";
export { layoutsFromJson, layoutsToJson } from "./file/layout-file.js";
export { formatTagsOf } from "./format-tags.js";
export { LayoutLibrary } from "./library.js";
export { migrateRows, type RowLoss, type RowMigration } from "./rows/migrate-rows.js";
export { rowsFromText, rowsToText } from "./rows/text.js";
export { checkLayout } from "./shape/shape-of.js";
export { valueFromJson, valueToJson } from "./text/json.js";
export { parseTypeName, type TypeName } from "./type-name.js";
export { diffValues, type FieldChange } from "./values/diff.js";
export { type EntityReference, entitiesIn } from "./values/leaves.js";
export { type FieldLoss, migrateValue, type ValueMigrationOptions } from "./values/migrate.js";
export type { Float, RecordValue, Value } from "./values/value.js";
export {
  decodeRecords,
  decodeRows,
  encodeRows,
  fromBinary,
  type LossOptions,
  type RowsOptions,
  readValue,
  toBinary,
  writeValue,
} from "./wire/binary.js";
export { explainRows } from "./wire/explain.js";
