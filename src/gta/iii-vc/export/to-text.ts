// The forms of `decode`. All but the table can be read back.

import { jsonLine, printable } from "../../../base/wording.js";
import { alignColumns } from "../../../text/align-columns.js";
import { GROUP_NODE_FLAGS, type GroupGame, NODE_FIELDS, type PathGroup } from "../group.js";

export const EXPORT_FORMAT = "gta-iii-vc-paths";
export const EXPORT_VERSION = 1;

/** The groups of one or more files, without the rest of their text. */
export interface GroupExport {
  readonly game: GroupGame;
  readonly files: readonly { readonly name: string; readonly groups: PathGroup[] }[];
}

/** One node a line, so that the text is easy to edit and to compare. */
export function groupsToJson({ game, files }: GroupExport): string {
  const heading = { format: EXPORT_FORMAT, version: EXPORT_VERSION, game, files: files.map(({ name }) => name) };
  const groups = files.flatMap(({ name, groups }) =>
    groups.map(({ nodes, ...header }) => {
      const start = jsonLine({ ...(files.length > 1 && { file: name }), ...header }).slice(0, -1);
      return `\n  ${start},"nodes":[${nodes.map(({ line: _, ...node }) => `\n    ${jsonLine(node)}`).join(",")}\n  ]}`;
    }),
  );
  return `${jsonLine(heading).slice(0, -1)},"groups":[${groups.join(",")}\n]}\n`;
}

/** One group a line, each complete in itself. */
export function* groupsToNdjson({ game, files }: GroupExport): Generator<string> {
  for (const { name, groups } of files) {
    for (const { nodes, ...header } of groups) {
      const heading = { format: EXPORT_FORMAT, version: EXPORT_VERSION, game, file: name };
      yield `${jsonLine({ ...heading, ...header, nodes: nodes.map(({ line: _, ...node }) => node) })}\n`;
    }
  }
}

/** One node a row. */
export function* groupsToCsv({ game, files }: GroupExport): Generator<string> {
  yield `game,file,group,kind,modelId,modelName,slot,${NODE_FIELDS.join()},line\n`;
  for (const { name, groups } of files) {
    for (const [index, { kind, modelId, modelName = "", nodes }] of groups.entries()) {
      const header = [game, textCell(name), index, kind, modelId, textCell(modelName)].join();
      for (const [slot, node] of nodes.entries()) {
        yield `${[header, slot, ...NODE_FIELDS.map((field) => node[field]), node.line].join()}\n`;
      }
    }
  }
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

/** An apostrophe in front keeps a spreadsheet from running the text as a formula. Reading takes it off. */
function textCell(text: string): string {
  const inert = printable(text).replace(/^(?=\s*[=+\-@'])/, "'");
  // Quoted for any separator, since a spreadsheet may split at semicolons and find a formula after one.
  return /[",;| ]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
