import { decodeText } from "../../../base/bytes.js";
import { messageOf, PathpackError, withDetails } from "../../../base/errors.js";
import { JsonSplitter } from "../../../text/json-splitter.js";
import { countLines } from "../../../text/text-stream.js";
import type { GroupGame, PathGroup } from "../group.js";
import { badValue, oneOf, validGroup } from "../validate.js";
import { type ExportRow, rowsOfCsv } from "./from-csv.js";
import { EXPORT_FORMAT, EXPORT_VERSION, type GroupExport } from "./to-text.js";

type Fields = Record<string, unknown>;

/** Reads the JSON, NDJSON or CSV of `decode`, in any usual encoding. `game` is for text that names none. */
export function groupsFromText(input: Uint8Array | string, game?: GroupGame): GroupExport {
  const text = (typeof input === "string" ? input : decodeText(input)).replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
  const { heading, rows } = /^\s*[{[]/.test(text) ? readJson(text) : { heading: undefined, rows: rowsOfCsv(text) };
  if (heading) checkFormat(heading);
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
    const path = `groups[${index}]`;
    try {
      if (format !== undefined || version !== undefined) checkFormat(value);
      oneOf(rowGame, [theGame], `${path}.game`);
      if (typeof file !== "string" || (names.length > 0 && !files.has(file))) {
        throw badValue(`${path}.file`, 'a name from "files"', file);
      }
      const valid = validGroup(group, theGame, path);
      if (!files.get(file)?.push(valid)) files.set(file, [valid]);
    } catch (error) {
      const slot = error instanceof PathpackError ? /nodes\[(\d+)/.exec(error.path ?? "")?.[1] : undefined;
      throw withDetails(error, { line: slot === undefined ? line : (nodeLines()[Number(slot)] ?? line) });
    }
  });
  return { game: theGame, files: [...files].map(([name, groups]) => ({ name, groups })) };
}

function readJson(text: string): { heading?: Fields; rows: ExportRow[] } {
  const rows: ExportRow[] = [];
  const splitter = new JsonSplitter("groups", ({ value, line, text: row }) => {
    // The objects inside a group are its nodes.
    const nodeLines = (): number[] =>
      [...row.matchAll(/\{/g)].slice(1, 13).map(({ index }) => line + countLines(row, index));
    rows.push({ value, line, nodeLines });
  });
  splitter.push(text);
  splitter.end();
  if (rows.length > 0 && rows.every(({ value }) => "format" in value && "nodes" in value)) return { rows };
  const whole = parseWhole(text);
  if (Array.isArray(whole)) return { rows };
  checkFormat(whole);
  if (!Array.isArray(whole.groups)) throw badValue("groups", "a list", whole.groups);
  return { heading: whole, rows };
}

function parseWhole(text: string): Fields | unknown[] {
  try {
    return JSON.parse(text);
  } catch (error) {
    // What the splitter lets through is a misplaced comma or bracket between groups.
    const position = /position (\d+)/.exec(messageOf(error))?.[1] ?? text.search(/,\s*[,\]]|\[\s*,/);
    const line = Number(position) < 0 ? undefined : 1 + countLines(text, Number(position));
    throw new PathpackError("syntax", "this is not valid JSON: a comma or bracket is missing, or too many", { line });
  }
}

function checkFormat({ format, version }: Fields): void {
  oneOf(format, [EXPORT_FORMAT], "format");
  if (version === EXPORT_VERSION) return;
  if (typeof version !== "number" || version < EXPORT_VERSION) throw badValue("version", `${EXPORT_VERSION}`, version);
  const details = { path: "version", expected: `${EXPORT_VERSION}`, found: `${version}`, hint: "update pathpack" };
  throw new PathpackError("unsupported", "this export is from a newer pathpack", details);
}
