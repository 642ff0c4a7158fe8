import { PathpackError } from "../../../base/errors.js";
import { parseInteger } from "../../../text/read/cells.js";
import type { FloatReader } from "../../../text/read/floats.js";
import type { CsvRow, JsonObject } from "../../../text/read/sink.js";
import { unguardText } from "../../../text/sheet.js";
import { GROUP_SIZE, isFloatField, NUMBER_FIELDS } from "../group.js";

/** One group as a text has it, not yet checked. */
export interface ExportRow {
  readonly value: JsonObject;
  readonly line: number;
  /** By slot, for errors. */
  readonly nodeLines: readonly (number | undefined)[];
}

interface SheetGroup {
  readonly number: number;
  readonly header: JsonObject;
  readonly line: number;
  readonly nodes: object[];
  readonly nodeLines: number[];
}

/** Gathers a sheet's rows, one a node, into groups. `group` and `slot` give the order, so a sorted sheet means the same. */
export class SheetGroups {
  private readonly groups = new Map<string, SheetGroup>();

  constructor(private readonly floats: FloatReader) {}

  add(row: CsvRow, line: number): void {
    const textIn = (column: string): string | undefined => unguardText(row(column) ?? "") || undefined;
    const numberIn = (column: string): number | undefined => {
      const cell = row(column);
      if (!cell) return undefined;
      return isFloatField(column) ? this.floats.number(cell, column) : parseInteger(cell, column);
    };
    const number = parseInteger(row("group"), "group");
    const slot = parseInteger(row("slot"), "slot", 0, GROUP_SIZE - 1);
    const header: JsonObject = {
      game: textIn("game")?.toLowerCase(),
      file: textIn("file"),
      kind: textIn("kind")?.toLowerCase(),
      modelId: numberIn("modelId"),
      modelName: textIn("modelName"),
    };
    const key = `${number} ${header.file}`;
    const group = this.groups.get(key) ?? { number, header, line, nodes: [], nodeLines: [] };
    this.groups.set(key, group);
    const other = Object.keys(header).find((column) => header[column] !== group.header[column]);
    if (other)
      throw new PathpackError("ambiguous", `${other} differs from line ${group.line}, which is in the same group`);
    if (group.nodes[slot])
      throw new PathpackError("ambiguous", `slot ${slot} of this group is also on line ${group.nodeLines[slot]}`);
    const numbers = Object.fromEntries(NUMBER_FIELDS.map((field) => [field, numberIn(field)]));
    // pandas reads the word "null" as a gap, and saves an empty cell.
    group.nodes[slot] = { type: row("type") || "null", ...numbers };
    group.nodeLines[slot] = line;
  }

  rows(): ExportRow[] {
    const groups = [...this.groups.values()];
    const files = new Map(groups.map(({ header }, index) => [header.file, index]));
    const rank = ({ header }: SheetGroup): number => files.get(header.file) ?? 0;
    return groups
      .sort((a, b) => rank(a) - rank(b) || a.number - b.number)
      .map(({ header, nodes, line, nodeLines }) => ({ value: { ...header, nodes: nodes.flat() }, line, nodeLines }));
  }
}
