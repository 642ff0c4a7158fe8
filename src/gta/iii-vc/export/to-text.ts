// The forms of `decode`. All but the table can be read back.

import { checkMembers } from "../../../base/arguments.js";
import { jsonLine, printable } from "../../../base/wording.js";
import { alignColumns } from "../../../text/align-columns.js";
import { type Table, tableOfRows } from "../../../text/write/table.js";
import { tableToText } from "../../../text/write/table-to-text.js";
import {
  GROUP_NODE_FLAGS,
  type GroupGame,
  isFloatField,
  NODE_FIELDS,
  NUMBER_FIELDS,
  type PathGroup,
} from "../group.js";

export const EXPORT_FORMAT = "gta-iii-vc-paths";
export const EXPORT_VERSION = 1;

/** The fields that a text may lack altogether. */
export const OPTIONAL_FIELDS = [
  "modelName",
  "cross",
  "width",
  "left",
  "right",
  "speed",
  "flags",
  "spawnRate",
  "extra",
] as const;
export type OptionalField = (typeof OPTIONAL_FIELDS)[number];

/** The groups of one or more files, without the rest of their text. */
export interface GroupExport {
  readonly game: GroupGame;
  readonly files: readonly { readonly name: string; readonly groups: PathGroup[] }[];
  /** The fields that the text lacked, such as a deleted column. The groups have defaults for them. */
  readonly absent?: readonly OptionalField[];
}

/** Groups as one JSON document. One node a line, so that the text is easy to edit and to compare. */
export function groupsToJson(data: GroupExport): string {
  const { game, files } = checked(data);
  const heading = { format: EXPORT_FORMAT, version: EXPORT_VERSION, game, files: files.map(({ name }) => name) };
  const groups = files.flatMap(({ name, groups }) =>
    groups.map(({ nodes, ...header }) => {
      const start = jsonLine({ ...(files.length > 1 && { file: name }), ...header }).slice(0, -1);
      return `\n  ${start},"nodes":[${nodes.map(({ line: _, ...node }) => `\n    ${jsonLine(node)}`).join(",")}\n  ]}`;
    }),
  );
  return `${jsonLine(heading).slice(0, -1)},"groups":[${groups.join(",")}\n]}\n`;
}

/** Groups as NDJSON: one a line, each complete in itself. */
export function* groupsToNdjson(data: GroupExport): Generator<string> {
  const { game, files } = checked(data);
  for (const { name, groups } of files) {
    for (const { nodes, ...header } of groups) {
      const heading = { format: EXPORT_FORMAT, version: EXPORT_VERSION, game, file: name };
      yield `${jsonLine({ ...heading, ...header, nodes: nodes.map(({ line: _, ...node }) => node) })}\n`;
    }
  }
}

/** Groups as CSV, one node a row. */
export function groupsToCsv(data: GroupExport): Generator<string> {
  return tableToText(tableOfGroups(checked(data)), "csv");
}

/** One node a row, for CSV, TSV and Parquet. */
export function tableOfGroups({ game, files }: GroupExport): Table {
  const rows = files.flatMap(({ name, groups }) =>
    groups.flatMap(({ nodes, kind, modelId, modelName }, group) =>
      nodes.map((node, slot) => ({ game, file: name, group, kind, modelId, modelName, slot, ...node })),
    ),
  );
  // The floats are f64 because they are the file's own decimals, which an f32 might round.
  const numbers = Object.fromEntries(NUMBER_FIELDS.map((field) => [field, isFloatField(field) ? "f64" : "i32"]));
  const header = { game: "name", file: "text", group: "i32", kind: "name", modelId: "i32", modelName: "text" } as const;
  return tableOfRows(rows, { ...header, slot: "i32", type: "name", ...numbers, line: "i32" });
}

/** For reading: padding is left out, and flags have their names. */
export function* groupsToTable({ files }: GroupExport): Generator<string> {
  for (const { name, groups } of files) {
    for (const [index, { kind, modelId, modelName = "", nodes, line }] of groups.entries()) {
      const model = modelId === -1 ? "detached" : `model ${modelId} ${modelName}`.trim();
      yield `${printable(`${name}:${line}: group ${index}, ${kind}, ${model}`)}\n`;
      const fields = NODE_FIELDS.filter((field) => nodes[0][field] !== undefined);
      const rows = nodes.flatMap((node, slot) => {
        const flags = GROUP_NODE_FLAGS.names(node.flags ?? 0).join("|") || "-";
        const cells = fields.map((field) => (field === "flags" ? flags : `${node[field] ?? ""}`));
        return node.type === "null" ? [] : [[`${slot}`, ...cells]];
      });
      const numeric = ["slot", ...fields].flatMap((field, column) =>
        field === "type" || field === "flags" ? [] : column,
      );
      for (const row of alignColumns([["slot", ...fields], ...rows], numeric)) yield `  ${row}\n`;
    }
  }
}

function checked(data: GroupExport): GroupExport {
  checkMembers(data, { game: ["iii", "vc"], files: "array" }, "{ game, files }", "data");
  for (const [index, file] of data.files.entries()) {
    const steps = ["data", "files", index];
    checkMembers(file, { name: "string", groups: "array" }, "{ name, groups }", steps);
    for (const [at, group] of file.groups.entries()) {
      checkMembers(group, { nodes: "array" }, "a group", [...steps, "groups", at]);
    }
  }
  return data;
}
