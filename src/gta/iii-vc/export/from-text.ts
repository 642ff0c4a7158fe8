import { type BytesLike, checkArgument } from "../../../base/arguments.js";
import { PathpackError, withDetails } from "../../../base/errors.js";
import { FloatReader } from "../../../text/read/floats.js";
import { readRowsSync } from "../../../text/read/row-reader.js";
import { type CsvRow, columnKey, type JsonObject, type JsonRow, type RowSink } from "../../../text/read/sink.js";
import { type GroupGame, nullGroupNode, type PathGroup } from "../group.js";
import { badValue, oneOf, validGroup } from "../validate.js";
import { type ExportRow, SheetGroups } from "./from-csv.js";
import { EXPORT_FORMAT, EXPORT_VERSION, type GroupExport, OPTIONAL_FIELDS, type OptionalField } from "./to-text.js";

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
  const names = heading?.files ?? [];
  if (!Array.isArray(names) || names.some((name) => typeof name !== "string"))
    throw badValue("files", "a list of names", names);
  const files = new Map<string, PathGroup[]>(names.map((name) => [name, []]));
  const theGame = oneOf((heading ?? rows[0]?.value)?.game ?? game, game ? [game] : ["iii", "vc"], "game");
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
      if (format !== undefined || version !== undefined) checkFormat(value);
      oneOf(rowGame, [theGame], [...path, "game"]);
      if (typeof file !== "string" || (names.length > 0 && !files.has(file))) {
        throw badValue([...path, "file"], 'a name from "files"', file);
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
    checkFormat(heading);
    this.heading = heading;
  }

  addJson({ value, line, lineOf }: JsonRow): void {
    if ("groups" in value) throw badValue("groups", "a list", value.groups);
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

function checkFormat({ format, version }: JsonObject): void {
  oneOf(format, [EXPORT_FORMAT], "format");
  if (version === EXPORT_VERSION) return;
  if (typeof version !== "number" || version < EXPORT_VERSION) throw badValue("version", `${EXPORT_VERSION}`, version);
  const details = { steps: ["version"], expected: `${EXPORT_VERSION}`, found: `${version}`, hint: "update pathpack" };
  throw new PathpackError("unsupported", "this export is from a newer pathpack", details);
}
