// A component's bytes, described once as data, and all that follows from that. Start at definition.ts for what a layout
// can say, and at builder.ts to write one. resolve.ts decides a layout's gates for one context, which gives a shape.
// Each operation is then one walk of a shape, in one file: from-binary, to-binary, json, sheet, explain, diff, migrate.
// compile.ts and columns/ are for speed, rows/ works on many records, and evolution/ compares two layouts.

export { bits, block, bytes, defineLayout, enumOf, flags, list, ownVersion, struct, switchOn } from "./builder.js";
export { loadCatalogue } from "./catalogue/load.js";
export { Columns } from "./columns/columns.js";
export { decodeColumns } from "./columns/decode.js";
export { encodeColumns } from "./columns/encode.js";
export type { ComponentLayout, Condition, Field, FieldType, LayoutSet } from "./definition.js";
export { diffValues, entitiesIn } from "./diff.js";
export type { LayoutChange } from "./evolution/change.js";
export { diffLayouts } from "./evolution/diff-layouts.js";
export { explainRows } from "./explain.js";
export { formatTagsOf } from "./format-tags.js";
export { decodeRecords, decodeRows, fromBinary, readValue } from "./from-binary.js";
export type { InputOf, LayoutOf, ValueOf } from "./inferred.js";
export { layoutsFromJson, layoutsToJson } from "./layout-file.js";
export { LayoutLibrary } from "./library.js";
export { migrateRows, migrateValue } from "./migrate.js";
export { checkLayout } from "./resolve.js";
export { rowsFromText, rowsToText, valueFromJson, valueToJson } from "./text.js";
export { encodeRows, toBinary, writeValue } from "./to-binary.js";
export { parseTypeName } from "./type-name.js";
export type { Float, RecordValue } from "./value.js";
