// A raw file of any component: records back to back, or counted buffers. Without `--component` it holds paths.

import { readWhole } from "../../../base/byte-source.js";
import { concatBytes, fromHex } from "../../../base/bytes.js";
import { attempt, PathpackError, withDetails } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import type { Content, InputFile } from "../../../base/host.js";
import { plural, toHex } from "../../../base/wording.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { EXPLAIN_HEADING, explainNode } from "../../../layout/explain.js";
import { describeRowLoss, migrateRows } from "../../../layout/migrate.js";
import {
  describeEra,
  erasOf,
  framed,
  type GuessedEra,
  guessEra,
  likelyCause,
  matchRawRows,
  type RawOptions,
  rawContextOf,
  rawRowsOf,
} from "../../../layout/raw.js";
import { rowShapeOf } from "../../../layout/resolve.js";
import { editRows } from "../../../layout/rows/edit-rows.js";
import type { GivenRows } from "../../../layout/rows/given-rows.js";
import { RowSet } from "../../../layout/rows/row-set.js";
import type { PathBuffers } from "../../../pathfind/columnar/path-buffers.js";
import { PathElementLayout } from "../../../pathfind/components/layouts.js";
import { pathFinding, SAVE_RULES } from "../../../pathfind/rules.js";
import { Context } from "../../../serialization/context.js";
import { TracingReader } from "../../../serialization/tracing-reader.js";
import { Version } from "../../../serialization/version.js";
import { decodeText, peekText } from "../../../text/decode-text.js";
import { messageWithFlags, spellFlag } from "../../flag-advice.js";
import type { Dataset, Destination, Differences, Edit, Report, Request } from "../../format.js";
import type { FlagValues } from "../../options.js";
import { figureLines } from "../../report.js";
import { type Comparable, diffDatasets } from "../diff.js";
import { type CS2_FLAGS, flagsOf, refuseStrayFlags, type VersionFlag } from "../flags.js";
import { type ComponentRows, describeRowChanges, rowDecoders, rowsFileOf, textRowsOf } from "../rows.js";
import { versionFrom } from "../versions.js";
import { contextFrom, rawLayoutFor, tagsFrom } from "./context.js";
import {
  type Converted,
  PARTICULARS,
  type Particulars,
  type RawFile,
  type RawReading,
  type Rewritten,
} from "./particulars.js";

const LIMITS = { "raw-size": 2 ** 30 };
// Hex text is held as one string, which Node caps at just under 2 ** 29 characters.
const MAX_HEX_SIZE = 2 ** 29 - 2 ** 10;
const HEX_LINE = 32;

export async function open(request: Request): Promise<Dataset> {
  const { inputs, options } = request;
  const { hex } = flagsOf(request);
  const layout = await rawLayoutFor(request);
  refuseStrayFlags(request, layout === PathElementLayout);
  const limit = Math.min(options.limits(LIMITS)["raw-size"], hex ? MAX_HEX_SIZE : Number.POSITIVE_INFINITY);
  const stored = await readWhole(inputs[0].files[0], { name: "raw-size", bytes: limit });
  return new RawDataset(request, layout, hex ? fromHex(decodeText(stored)) : stored);
}

export async function encode(request: Request, output: string): Promise<Edit> {
  const { inputs, host } = request;
  const { gameVersion, formatTags, framing, hex } = flagsOf(request);
  const layout = await rawLayoutFor(request);
  const [context, text] = [contextFrom(layout, request, gameVersion, formatTags), inputs[0].files[0]];
  if (text.size === 0) host.note("the text is empty; did the export fail?");
  const general = async (): Promise<Converted> => {
    const rows = await textRowsOf(text, rowShapeOf(layout, context), request, context);
    const count = rows.numbers.reduce((sum, _, row) => sum + Number(rows.labelAt(row).hasData), 0);
    if (count < rows.length) host.note(`left out ${plural(rows.length - count, "row")} with no data`);
    return { bytes: framed(layout, rows.data, count, framing), report: [], what: plural(count, rowNameOf(layout)) };
  };
  const own = await PARTICULARS.get(layout)?.encode?.(text, request, { ...context, framing });
  const { bytes, report, what } = own ?? (await general());
  return {
    report: [...report, `${what}, in the layout ${describeEra(layout, context)}`],
    files: [{ path: output, content: hex ? hexLines(bytes) : bytes }],
  };
}

class RawDataset implements Comparable, RawFile {
  readonly rules = Object.keys(SAVE_RULES);
  readonly decode: Dataset["decode"];
  private readonly flags: FlagValues<typeof CS2_FLAGS>;
  private readonly own: Particulars | undefined;
  private readonly versions = new Map<string, { reading: RawReading; guess?: GuessedEra }>();

  constructor(
    readonly request: Request,
    private readonly layout: ComponentLayout,
    readonly bytes: Uint8Array,
  ) {
    this.flags = flagsOf(request);
    this.own = PARTICULARS.get(layout);
    const inOwnShape = this.flags.component === undefined ? this.own?.decoders?.(this) : undefined;
    const raw = (): Content => {
      const { framing } = this.readingToWrite();
      const { data, count } = this.selectedRows().rows;
      return framed(layout, data, count, framing);
    };
    this.decode = { ...(inOwnShape ?? rowDecoders(async () => this.selectedRows(), request.host)), raw };
  }

  reading(versionFlag: VersionFlag = "gameVersion"): RawReading {
    return this.versionBy(versionFlag).reading;
  }

  readingToWrite(versionFlag: VersionFlag = "gameVersion"): RawReading {
    const { reading, guess } = this.versionBy(versionFlag, true);
    if (!guess || guess.newest) return reading;
    throw new PathpackError(
      "refused",
      `these bytes fit the layout ${guess.description}, but so can new data cut short`,
      {
        hint: `if they really are that old, say so with ${spellFlag({ option: versionFlag })} ${guess.versionName}`,
      },
    );
  }

  async info(): Promise<Report> {
    const { layout, bytes } = this;
    const reading = this.reading();
    const counts = this.count(reading);
    const figures = {
      layout: describeEra(layout, new Context(reading)),
      framing: reading.framing,
      bytes: bytes.length,
      ...counts,
    };
    return {
      json: { ...this.headingOf(reading), type: this.own?.type, ...figures, rows: Object.values(counts)[0] },
      lines: [`Raw ${layout.name}`, ...figureLines(figures)],
    };
  }

  /** Bytes that fit no layout are what `explain` is for, so it goes on with the newest. */
  *explain(): Generator<string> {
    const found = attempt(() => this.reading());
    if (found instanceof PathpackError && ["ambiguous", "usage", "bad-version", "not-a-save"].includes(found.code))
      throw found;
    const reading = found instanceof PathpackError ? this.readingIn(Version.current) : found;
    const reader = new TracingReader(this.bytes, reading);
    // The tracing reader goes on past a count that is too large and gives no hint, so a plain read words the error.
    const failure = attempt(() => this.count(this.reading()));
    yield EXPLAIN_HEADING;
    try {
      if (reading.framing === "block") reader.begin("block");
      const isBare = this.layout.kind === "buffer" && reading.framing === "elements";
      const node = rowShapeOf(this.layout, reader.context, this.layout.kind === "buffer" && !isBare);
      yield* explainNode(node, reader, undefined, isBare ? "elements" : undefined);
    } catch (error) {
      throw failure instanceof PathpackError ? withDetails(error, { hint: failure.respelt(spellFlag).hint }) : error;
    }
    if (failure instanceof PathpackError) throw failure;
  }

  async check(): Promise<Finding[]> {
    // Any stray file is taken for paths, so bytes that do not fit those are unreadable input, and not a finding.
    if (this.own) return this.own.check(this);
    const error = attempt(() => this.count(this.reading()));
    if (!(error instanceof PathpackError)) return [];
    if (["ambiguous", "usage", "bad-version", "limit"].includes(error.code)) throw error;
    return [pathFinding("size-mismatch", messageWithFlags(error), { component: this.layout.name })];
  }

  remedy(rule: string): string | undefined {
    if (rule !== "non-canonical") return undefined;
    // Nothing is written on the guess of an old layout, so the advice must say the version outright.
    const { guess } = this.versionBy("gameVersion");
    return `${guess?.newest === false ? `--game-version ${guess.versionName} ` : ""}--canonicalize -o OUT`;
  }

  compared(versionFlag: VersionFlag): PathBuffers | ComponentRows {
    return this.own?.compared?.(this, versionFlag) ?? this.selectedRows(versionFlag);
  }

  diff(other: Dataset): Promise<Differences> {
    return diffDatasets(this, other);
  }

  async patch({ output }: Destination): Promise<Edit> {
    const { inputs } = this.request;
    const { bytes, report } = await (this.own?.patch?.(this) ?? this.putRows());
    if (output !== undefined) return { report, files: [{ path: output, content: bytes ?? this.bytes }] };
    return {
      report,
      files: bytes ? [{ path: inputs[0].path, content: this.flags.hex ? hexLines(bytes) : bytes }] : [],
    };
  }

  async migrate(output: string): Promise<Edit> {
    const { layout, request } = this;
    const from = new Context(this.readingToWrite("from"));
    const to = contextFrom(layout, request, this.flags.to, this.flags.toFormatTags);
    const { ownVersion } = this.flags;
    const own = ownVersion === undefined ? this.own?.migrate?.(this, to) : undefined;
    const { bytes, report, what } = own ?? this.migrateRows(to, ownVersion);
    const [before, after] = [from, to].map((context) => describeEra(layout, context));
    const way =
      before === after ? `${from.version.label} to ${to.version.label}` : `the layout ${before} to the one ${after}`;
    const asOwn = layout.ownVersion ? `, as own version ${ownVersion ?? layout.ownVersion.current}` : "";
    return { report: [...report, `${what} from ${way}${asOwn}`], files: [{ path: output, content: bytes }] };
  }

  async textRows(file: InputFile): Promise<GivenRows> {
    const reading = this.reading();
    const stored = (): RowSet => this.rows(reading);
    return textRowsOf(file, rowShapeOf(this.layout, new Context(reading)), this.request, { ...reading, stored });
  }

  private migrateRows(to: Context, ownVersion: number | undefined): Converted {
    const { layout } = this;
    const from = this.reading("from");
    const how = {
      from: new Context(from),
      to,
      ownVersion,
      lenient: from.lenient,
      allowLoss: this.flags.allowLoss,
    };
    const { bytes, count, losses } = migrateRows(layout, this.rows(from).data, how);
    const report = losses.map((loss) => `lost: ${describeRowLoss(loss)}`);
    return { bytes: framed(layout, bytes, count, from.framing), report, what: plural(count, rowNameOf(layout)) };
  }

  private async putRows(): Promise<Rewritten> {
    const reading = this.readingToWrite();
    const all = this.rows(reading);
    const chosen = this.chosenRows(all) ?? [...Array(all.length).keys()];
    const name = rowNameOf(this.layout);
    const edits = await this.textRows(await rowsFileOf(this.request));
    const foreign = edits.find(({ hasEntity, enabled }) => hasEntity || enabled === false);
    if (foreign)
      throw new PathpackError("refused", "this row is from a save, and a raw file has no entities", {
        within: `the row at line ${foreign.line}`,
      });
    const places = Array.from(edits.numbers, (number, edit) => ({
      line: edits.lines[edit],
      number: edits.labelAt(edit).isNumbered ? number : undefined,
    }));
    const editOf = matchRawRows(name, places, chosen, all.length);
    const matches = new Int32Array(all.length).fill(-1);
    for (const row of chosen) matches[row] = editOf.get(row) ?? -1;
    const placeOf = (row: number) => ({ within: `the row at line ${edits.lines[matches[row]]}` });
    const edited = editRows(all, edits, { matches, placeOf });
    return {
      bytes: edited && framed(this.layout, edited.rows.data, all.length, reading.framing),
      report: describeRowChanges(edited?.changes() ?? [], ({ row }) => `${name} ${row}`),
    };
  }

  private selectedRows(versionFlag?: VersionFlag): ComponentRows {
    const reading = this.reading(versionFlag);
    const all = this.rows(reading);
    const about = { heading: this.headingOf(reading), isFlat: this.flags.type !== undefined };
    const chosen = this.own?.select?.(this) ?? this.chosenRows(all);
    if (!chosen) return { rows: all, ...about };
    const bytes = concatBytes(chosen.map((row) => all.data.subarray(all.bounds[row], all.bounds[row + 1])));
    return { rows: new RowSet(all.node, bytes, reading), numbers: Int32Array.from(chosen), ...about };
  }

  private chosenRows(all: RowSet): number[] | undefined {
    const given = this.flags.buffer;
    return given && [...new Set(given)].filter((row) => row < all.length).sort((a, b) => a - b);
  }

  private headingOf({ version }: RawReading): ComponentRows["heading"] {
    return { format: "cs2-raw", version: `${version}`, component: this.layout.name };
  }

  /** An error, with its likely cause, unless the bytes fit. */
  private rows(reading: RawOptions): RowSet {
    const read = (options: RawOptions): RowSet | PathpackError =>
      attempt(() => rawRowsOf(this.layout, this.bytes, options));
    const rows = read(reading);
    if (rows instanceof RowSet) return rows;
    // The component's own reader words the error, if it has one.
    this.own?.count?.(this.bytes, reading);
    throw rows.with({ advice: likelyCause(this.layout, reading, (other) => read(other) instanceof RowSet) });
  }

  private count(reading: RawOptions): { records: number } | { buffers: number; elements: number } {
    if (this.own?.count) return this.own.count(this.bytes, reading);
    const rows = this.rows(reading);
    return rows.node.kind === "list"
      ? { buffers: rows.count, elements: rows.columns([]).length }
      : { records: rows.count };
  }

  private tags(): string[] | undefined {
    return tagsFrom(this.layout, this.flags.formatTags, this.request.host);
  }

  private readingIn(version: Version, tags = this.tags()): RawReading {
    const { framing = "buffers", lenient } = this.flags;
    return { ...rawContextOf(version, tags), framing, lenient };
  }

  private versionBy(flag: VersionFlag, isForWriting = false): { reading: RawReading; guess?: GuessedEra } {
    const known = this.versions.get(flag);
    if (known) return known;
    const { host } = this.request;
    const tags = this.tags();
    const given = versionFrom(this.flags[flag] ?? this.flags.gameVersion, host);
    const guess = given ? undefined : this.guess(flag, tags);
    if (guess && !guess.immaterial && (guess.newest || !isForWriting))
      host.note(
        `no ${spellFlag({ option: flag })} given; reading the layout ${guess.description}, the only one that fits`,
      );
    const found = { reading: this.readingIn(given ?? (guess as GuessedEra).version, tags), guess };
    this.versions.set(flag, found);
    return found;
  }

  private guess(flag: VersionFlag, tags: string[] | undefined): GuessedEra {
    const countRecords = (version: Version): number =>
      Number(Object.values(this.count(this.readingIn(version, tags))).at(-1));
    const era = attempt(() => guessEra(erasOf(this.layout, tags), countRecords));
    if (!(era instanceof PathpackError)) return era;
    if (era.code === "ambiguous") throw era.respelt(() => spellFlag({ option: flag }));
    throw (era.code !== "usage" && !this.flags.hex && strayText(this.bytes)) || era;
  }
}

function rowNameOf({ kind }: ComponentLayout): string {
  return kind === "buffer" ? "buffer" : "record";
}

/** Raw is the last resort of detection, so any stray file ends up here, and deserves a plainer answer. */
function strayText(bytes: Uint8Array): PathpackError | undefined {
  const text = peekText(bytes.subarray(0, 512));
  if (text.length < 4 || /[^\P{Cc}\t\r\n]/u.test(text) || /\ufffd./.test(text)) return undefined;
  let hint = "it is not a save or any other known format";
  if (/^[\s\da-fx,;:-]+$/i.test(text)) hint = "it looks like hex, which --hex reads";
  else if (/^\s*[{[]|\b(target|modelId)\b/i.test(text))
    hint = "if `decode` wrote it, `encode` and `patch --paths` take it back";
  return new PathpackError("not-a-save", "this is text, not path data", { offset: 0, hint });
}

function* hexLines(bytes: Uint8Array): Generator<string> {
  for (let offset = 0; offset < bytes.length; offset += HEX_LINE) {
    yield `${toHex(bytes.subarray(offset, offset + HEX_LINE), " ")}\n`;
  }
}
