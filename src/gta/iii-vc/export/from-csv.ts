import { PathpackError, withDetails } from "../../../base/errors.js";
import { type CsvRow, CsvSplitter } from "../../../text/csv-splitter.js";
import { isNumber } from "../files/words.js";
import { GROUP_SIZE, NODE_FIELDS, NUMBER_FIELDS } from "../group.js";
import { badValue } from "../validate.js";

/** One group as a text has it, not yet checked. */
export interface ExportRow {
  readonly value: Record<string, unknown>;
  readonly line: number;
  /** By slot, for errors. */
  nodeLines(): readonly number[];
}

interface CsvGroup {
  readonly number: number;
  readonly header: Record<string, unknown>;
  readonly line: number;
  readonly nodes: object[];
  readonly lines: number[];
}

// A cell whose point cannot be the thousands mark of a sheet with decimal commas.
const DECIMAL_POINT = /;"?-?((0|\d{4,})\.\d+|\d+\.(\d{1,2}|\d{4,}))"?(;|$)/m;
const REQUIRED = ["group", "kind", "modelid", "slot", ...NODE_FIELDS.slice(0, 9)];

/** The `group` and `slot` columns give the order, so a sorted sheet means the same. */
export function rowsOfCsv(text: string): ExportRow[] {
  const groups = new Map<string, CsvGroup>();
  const hasDecimalPoints = DECIMAL_POINT.test(text);
  const splitter: CsvSplitter = new CsvSplitter(REQUIRED, (row, line) => {
    try {
      addRow(groups, row, line, splitter.separator === ";" && !hasDecimalPoints);
    } catch (error) {
      throw withDetails(error, { line });
    }
  });
  splitter.push(text);
  splitter.end();
  const files = new Map([...groups.values()].map(({ header }, index) => [header.file, index]));
  const rank = ({ header }: CsvGroup): number => files.get(header.file) ?? 0;
  return [...groups.values()]
    .sort((a, b) => rank(a) - rank(b) || a.number - b.number)
    .map(({ header, nodes, line, lines }) => ({
      value: { ...header, nodes: nodes.flat() },
      line,
      nodeLines: () => lines,
    }));
}

function addRow(groups: Map<string, CsvGroup>, row: CsvRow, line: number, decimalComma: boolean): void {
  const textIn = (column: string): string | undefined => row(column)?.replace(/^'/, "") || undefined;
  const numberIn = (column: string): number | string | undefined => {
    const cell = row(column.toLowerCase()) || undefined;
    if (decimalComma && cell?.includes(".")) {
      throw badValue(column, "a decimal comma and no thousands mark, in a sheet with semicolons", cell);
    }
    const text = decimalComma ? cell?.replace(",", ".") : cell;
    return text !== undefined && isNumber({ text, start: 0 }) ? Number(text) : cell;
  };
  const [number, slot] = [numberIn("group"), numberIn("slot")];
  if (typeof number !== "number") throw badValue("group", "a number", number);
  if (typeof slot !== "number" || !Number.isInteger(slot) || slot < 0 || slot >= GROUP_SIZE)
    throw badValue("slot", "0 to 11", slot);
  const header: Record<string, unknown> = {
    game: textIn("game")?.toLowerCase(),
    file: textIn("file"),
    kind: textIn("kind")?.toLowerCase(),
    modelId: numberIn("modelId"),
    modelName: textIn("modelname"),
  };
  const key = `${number} ${header.file}`;
  const group = groups.get(key) ?? { number, header, line, nodes: [], lines: [] };
  groups.set(key, group);
  const other = Object.keys(header).find((column) => header[column] !== group.header[column]);
  if (other)
    throw new PathpackError("ambiguous", `${other} differs from line ${group.line}, which is in the same group`);
  if (group.nodes[slot])
    throw new PathpackError("ambiguous", `slot ${slot} of this group is also on line ${group.lines[slot]}`);
  group.nodes[slot] = {
    type: row("type"),
    ...Object.fromEntries(NUMBER_FIELDS.map((field) => [field, numberIn(field)])),
  };
  group.lines[slot] = line;
}
