// Reads an export back into groups, from JSON or from a sheet.

import * as v from "valibot";
import { type BytesLike, checkArgument } from "../../../base/arguments.js";
import { atField, type FieldName, PathpackError, withDetails } from "../../../base/errors.js";
import { badJsonValue, checkFormat, validated } from "../../../text/json.js";
import { parseIntegerCell } from "../../../text/read/cells.js";
import { FloatReader } from "../../../text/read/floats.js";
import { readRowsSync } from "../../../text/read/row-reader.js";
import { type CsvRow, columnKey, type JsonObject, type JsonRow, type RowSink } from "../../../text/read/sink.js";
import { unguardText } from "../../../text/sheet.js";
import { wrongValue } from "../../values.js";
import { alignGroups } from "../diff.js";
import {
  GROUP_GAMES,
  GROUP_SIZE,
  type GroupGame,
  type GroupNode,
  groupKey,
  isFloatField,
  NUMBER_FIELDS,
  nullGroupNode,
  type PathGroup,
} from "../group.js";
import { choiceAmong, validGroup } from "../validate.js";
import { EXPORT_FORMAT, EXPORT_VERSION, type GroupExport, OPTIONAL_FIELDS, type OptionalField } from "./to-text.js";

const EXPORT_KIND = "an export of GTA III or Vice City";

/**
 * Reads the JSON, NDJSON, CSV or TSV of `decode`. `game` is for text that names none.
 * @example const { files } = groupsFromText(await readFile("paths.csv"));
 */
export function groupsFromText(input: BytesLike | string, game?: GroupGame): GroupExport {
  if (game !== undefined) checkArgument(game, ["iii", "vc"], "game");
  const sink = new GroupSink();
  readRowsSync(input, sink);
  const { heading } = sink;
  const rows = [...sink.jsonRows, ...sink.sheet.rows()];
  if (!heading && rows.length === 0 && !game) throw new PathpackError("syntax", "this text has no rows");
  const names = atField(["files"], () =>
    validated(v.array(v.string("a name"), "a list of names"), heading?.files ?? []),
  );
  const files = new Map<string, PathGroup[]>(names.map((name) => [name, []]));
  const theGame = validGame((heading ?? rows[0]?.value)?.game ?? game, game ? [game] : GROUP_GAMES, []);
  rows.forEach(({ value, line, nodeLines }, index) => {
    const {
      format,
      version,
      game: rowGame = theGame,
      file = names.length > 1 ? undefined : (names[0] ?? ""),
      ...group
    } = value;
    const path = ["groups", index];
    try {
      if (format !== undefined || version !== undefined) checkFormat(value, EXPORT_FORMAT, EXPORT_VERSION, EXPORT_KIND);
      validGame(rowGame, [theGame], path);
      if (typeof file !== "string" || (names.length > 0 && !files.has(file))) {
        throw badJsonValue(file, 'a name from "files"').below(...path, "file");
      }
      const valid = validGroup(group, theGame, path);
      if (!files.get(file)?.push(valid)) files.set(file, [valid]);
    } catch (error) {
      const slot = error instanceof PathpackError ? error.steps?.[path.length + 1] : undefined;
      throw withDetails(error, { line: nodeLines[Number(slot)] ?? line });
    }
  });
  const absent = rows.length > 0 ? sink.absentFields(theGame) : [];
  return {
    game: theGame,
    files: [...files].map(([name, groups]) => ({ name, groups })),
    ...(absent.length > 0 && { absent }),
  };
}

function validGame(value: unknown, games: readonly GroupGame[], path: readonly FieldName[]): GroupGame {
  return atField([...path, "game"], () => validated(choiceAmong(games), value));
}

class GroupSink implements RowSink {
  readonly listName = "groups";
  readonly rowField = "nodes";
  readonly requiredColumns = ["group", "kind", "modelId", "slot", "type", "next", "x", "y", "z"];
  readonly floats = new FloatReader();
  readonly sheet = new SheetGroups(this.floats);
  readonly jsonRows: ExportRow[] = [];
  heading: JsonObject | undefined;
  titles: readonly string[] | undefined;

  addHeading(heading: JsonObject, line: number): void {
    if (this.heading) throw new PathpackError("syntax", "this text has a second document", { line });
    checkFormat(heading, EXPORT_FORMAT, EXPORT_VERSION, EXPORT_KIND);
    this.heading = heading;
  }

  addJson({ value, line, lineOf }: JsonRow): void {
    if ("groups" in value) throw wrongValue(value.groups, "groups", "a list");
    this.jsonRows.push({ value, line, nodeLines: Array.isArray(value.nodes) ? value.nodes.map(lineOf) : [] });
  }

  addHeader(titles: readonly string[]): void {
    this.titles = titles;
  }

  addCsv(row: CsvRow, line: number): void {
    this.sheet.add(row, line);
  }

  /** The columns that a sheet lacks, or the keys that no node of the JSON has. */
  absentFields(game: GroupGame): OptionalField[] {
    const { titles, jsonRows } = this;
    const padding = nullGroupNode(game);
    if (titles) {
      const present = titles.map(columnKey);
      const isOfGame = (field: string): boolean => field in padding || field === "modelName" || game === "vc";
      return OPTIONAL_FIELDS.filter((field) => isOfGame(field) && !present.includes(columnKey(field)));
    }
    const nodes = jsonRows.flatMap(({ value }) => value.nodes as JsonObject[]);
    return OPTIONAL_FIELDS.filter((field) => field in padding && nodes.every((node) => node[field] === undefined));
  }
}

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
class SheetGroups {
  private readonly groups = new Map<string, SheetGroup>();

  constructor(private readonly floats: FloatReader) {}

  add(row: CsvRow, line: number): void {
    const textIn = (column: string): string | undefined => unguardText(row(column) ?? "") || undefined;
    const numberIn = (column: string): number | undefined => {
      const cell = row(column);
      if (!cell) return undefined;
      return isFloatField(column) ? this.floats.number(cell, column) : parseIntegerCell(cell, column);
    };
    const number = parseIntegerCell(row("group"), "group");
    const slot = parseIntegerCell(row("slot"), "slot", 0, GROUP_SIZE - 1);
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

/** The edited groups, with the stored values of the fields that their text lacked. New nodes keep the defaults. */
export function keepStored(
  stored: readonly PathGroup[],
  edited: readonly PathGroup[],
  absent: readonly OptionalField[],
  game: GroupGame,
): PathGroup[] {
  const defaults: PathGroup = { kind: "road", modelId: -1, nodes: [] };
  const blank = (group: PathGroup): PathGroup => withFieldsOf(group, defaults, absent, nullGroupNode(game));
  // The stored groups as the text would have given them, so that the unedited ones are equal.
  const blanked = stored.map(blank);
  const pairings = alignGroups(blanked, edited);
  const moved = new Map<string, PathGroup>();
  for (const [before, after] of pairings) {
    if (before !== undefined && after === undefined) moved.set(groupKey(blanked[before]), stored[before]);
  }
  return pairings.flatMap(([before, after]) => {
    if (after === undefined) return [];
    const source = before === undefined ? moved.get(groupKey(edited[after])) : stored[before];
    return source ? withFieldsOf(edited[after], source, absent, nullGroupNode(game)) : edited[after];
  });
}

function withFieldsOf(
  group: PathGroup,
  source: PathGroup,
  fields: readonly OptionalField[],
  fallback: GroupNode,
): PathGroup {
  const numbers = fields.filter((field) => field !== "modelName");
  const nodes = group.nodes.map((node, slot) => {
    const from = counterpart(node, slot, source.nodes) ?? fallback;
    return { ...node, ...Object.fromEntries(numbers.map((field) => [field, from[field]])) };
  });
  if (!fields.includes("modelName")) return { ...group, nodes };
  return { ...group, nodes, modelName: source.modelId === group.modelId ? source.modelName : undefined };
}

/** The node in the same place, which may have changed its slot; otherwise the one in the same slot. */
function counterpart(node: GroupNode, slot: number, others: readonly GroupNode[]): GroupNode | undefined {
  const isSame = ({ type, x, y, z }: GroupNode): boolean =>
    type === node.type && x === node.x && y === node.y && z === node.z;
  const inSlot = others.at(slot);
  if (inSlot && isSame(inSlot)) return inSlot;
  return others.find(isSame) ?? ((inSlot?.type === "null") === (node.type === "null") ? inSlot : undefined);
}
