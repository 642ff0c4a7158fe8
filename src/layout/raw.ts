// Raw files, which hold rows and nothing else: how the rows are framed, and which version of the game wrote them.

import { concatBytes } from "../base/bytes.js";
import { type Advice, attempt, located, PathpackError } from "../base/errors.js";
import { listSome, plural, quote } from "../base/wording.js";
import { BinaryReader } from "../serialization/binary-reader.js";
import { Context } from "../serialization/context.js";
import type { ReaderOptions } from "../serialization/interfaces.js";
import { written } from "../serialization/serialize.js";
import { Version } from "../serialization/version.js";
import { type ComponentLayout, FRAMINGS, type Framing } from "./definition.js";
import { formatTagsOf } from "./format-tags.js";
import { gatesOf, rowShapeOf, shapeOf, versionOfGate } from "./resolve.js";
import { RowSet } from "./rows/row-set.js";
import type { Node } from "./shape.js";

export interface RawOptions extends ReaderOptions {
  framing?: Framing;
}

export function checkFraming(framing: Framing, buffersToWrite = 0): void {
  if (!FRAMINGS.includes(framing)) {
    throw new PathpackError("usage", "unknown framing", { expected: FRAMINGS.join(", "), found: quote(`${framing}`) });
  }
  if (framing === "elements" && buffersToWrite > 1) {
    throw new PathpackError("loss", "without counts, the buffers would run together", {
      expected: "one buffer",
      found: plural(buffersToWrite, "buffer"),
    });
  }
}

/** Gives `read` the rows without their framing. */
export function unframed<T>(
  layout: ComponentLayout,
  bytes: Uint8Array,
  { framing = "buffers", ...options }: RawOptions,
  read: (rows: Uint8Array) => T,
): T {
  checkFraming(framing);
  if (framing === "elements" && layout.kind === "buffer")
    return read(behind(new RowSet(shapeOf(layout, new Context(options)), bytes, options).count, bytes));
  if (framing !== "block") return read(bytes);
  const reader = new BinaryReader(bytes);
  const content = reader.field("block", () => reader.readBytes(reader.readCount(1, "size")));
  reader.expectEnd();
  return located({ within: "the block" }, () => read(content));
}

export function rawRowsOf(layout: ComponentLayout, bytes: Uint8Array, options: RawOptions): RowSet {
  return unframed(
    layout,
    bytes,
    options,
    (rows) => new RowSet(rowShapeOf(layout, new Context(options)), rows, options),
  );
}

export function framed(
  { kind }: ComponentLayout,
  rows: Uint8Array,
  count: number,
  framing: Framing = "buffers",
): Uint8Array {
  checkFraming(framing, kind === "buffer" ? count : 0);
  if (framing === "block") return behind(rows.length, rows);
  return framing === "elements" && kind === "buffer" ? rows.subarray(4) : rows;
}

function behind(number: number, bytes: Uint8Array): Uint8Array {
  return concatBytes([written((writer) => writer.writeInt32(number)), bytes]);
}

/** A run of the game's versions that all store the same fields. */
export interface Era {
  /** As in "the layout before taxiDispatchCenter". */
  readonly description: string;
  /** A version that selects it. */
  readonly versionName: string;
  readonly version: Version;
  readonly newest: boolean;
}

/** What a version's raw file is read and written in. The default tags are those that the version is known to write. */
export function rawContextOf(version: Version, formatTags = formatTagsOf(version)): Context {
  return new Context({ version, formatTags, purpose: "LoadGame" });
}

const knownEras = new WeakMap<ComponentLayout, Map<string, Era>>();

/** Newest first. */
export function erasOf(layout: ComponentLayout, tags?: readonly string[]): Era[] {
  return [...erasByFields(layout, tags).values()];
}

/** The era of a context, as in "the layout from taxiDispatchCenter on". */
export function describeEra(layout: ComponentLayout, context: Context): string {
  const era = erasByFields(layout).get(storedFieldsOf(shapeOf(layout, context)));
  return era?.description ?? `of ${context.version.label} with these tags`;
}

function erasByFields(layout: ComponentLayout, tags?: readonly string[]): Map<string, Era> {
  const known = tags ? undefined : knownEras.get(layout);
  if (known) return known;
  const gates = gatesOf(layout).flatMap((gate) => (versionOfGate(gate) ? Object.values(gate) : []));
  const names = [...Version.builds.map(({ label }) => label), ...Object.keys(Version.constants), ...gates, "0.0.0a1"];
  const versions = names.map((name) => ({ name, version: Version.parse(name) }));
  // The sort is stable, so an era is named after the layout's own gate and not another name of that version.
  versions.sort((a, b) => b.version.compare(a.version));
  const shapes = versions.map(({ version }) => shapeOf(layout, rawContextOf(version, tags)));
  const keys = new Map([...new Set(shapes)].map((shape) => [shape, storedFieldsOf(shape)]));
  const eras = new Map<string, Era>();
  for (let last = 0, first = 0; last < versions.length; last = ++first) {
    const key = keys.get(shapes[last]) as string;
    while (keys.get(shapes[first + 1]) === key) first++;
    const from = first < versions.length - 1 && `from ${versions[first].name}`;
    const before = last > 0 && `before ${versions[last - 1].name}`;
    const description = from ? `${from} ${before ? `to ${before}` : "on"}` : before || "of every version";
    const build = versions.slice(last, first + 1).find((one) => Version.builds.includes(one.version));
    const { name, version } = build ?? versions[from && before ? first : last];
    if (!eras.has(key)) eras.set(key, { description, versionName: name, version, newest: last === 0 });
  }
  if (!tags) knownEras.set(layout, eras);
  return eras;
}

/** A key that is equal for two shapes if they store the same fields, whatever their absent fields read as. */
function storedFieldsOf(node: Node): string {
  if (node.kind === "list") return `[${storedFieldsOf(node.item)}]`;
  if (node.kind === "block") return storedFieldsOf(node.inner);
  if (node.kind !== "struct") return "type" in node ? node.type : node.kind;
  const stored = node.members.filter(({ test }) => test !== false);
  return `{${stored.map(({ name, test, node: inner }) => `${name}${test === true ? "" : "?"}${storedFieldsOf(inner)}`)}}`;
}

export interface GuessedEra extends Era {
  /** There was no choice to make: the layout has one era, or the bytes hold no record. */
  readonly immaterial: boolean;
}

/**
 * The one era that the bytes fit. It is a guess, since new data that was cut off can fit an old one. `countRecords`
 * reads the bytes, and throws if they do not fit.
 */
export function guessEra(eras: readonly Era[], countRecords: (version: Version) => number): GuessedEra {
  const counts = eras.map(({ version }) => attempt(() => countRecords(version)));
  const fitting = eras.filter((_, index) => typeof counts[index] === "number");
  const immaterial = counts[0] === 0 || eras.length === 1;
  if (fitting.length === 1 || counts[0] === 0) return { ...fitting[0], immaterial };
  if (fitting.length === 0) {
    const hint = immaterial ? undefined : "no older layout fits either, so the data is damaged or is something else";
    throw (counts[0] as PathpackError).with({ hint });
  }
  const choices = fitting.map(({ description, versionName }) => `${versionName} for the layout ${description}`);
  throw new PathpackError("ambiguous", "these bytes fit more than one layout", {
    advice: (spell) => `give ${spell({ option: "version" })} ${listSome(choices, 6)}`,
  });
}

/** For bytes that do not fit with these options: another era, leniency or framing with which they do. */
export function likelyCause(
  layout: ComponentLayout,
  { hasOwnFraming, ...options }: RawOptions & { hasOwnFraming?: boolean },
  fits: (options: RawOptions) => boolean,
): Advice | undefined {
  const strict = { ...options, lenient: false };
  const own = describeEra(layout, new Context(options));
  const era = erasOf(layout).find(
    ({ description, version }) => description !== own && fits({ ...strict, ...rawContextOf(version) }),
  );
  if (era) return () => `these bytes fit the layout ${era.description}`;
  if (fits({ ...options, lenient: true }))
    return (spell) => `${spell({ option: "lenient" })} reads such a value as the game does`;
  const framings = hasOwnFraming ? [] : (["block", "buffers", "elements"] as const);
  const framing = framings.find((other) => fits({ ...strict, framing: other }));
  return framing && ((spell) => `these bytes fit ${spell({ option: "framing", value: framing })}`);
}

/**
 * For each row of a raw file that is edited, the position of its edit. Edits go by their numbers or, if they have none,
 * one to each selected row in order. `name` is the key of the number.
 */
export function matchRawRows(
  name: string,
  edits: readonly { line?: number; number?: number }[],
  selected: readonly number[],
  total: number,
): Map<number, number> {
  if (edits.every(({ number }) => number === undefined)) {
    if (edits.length === selected.length) return new Map(selected.map((row, edit) => [row, edit]));
    throw new PathpackError(
      "ambiguous",
      `rows without \`${name}\` numbers must match the selected ${name}s one for one`,
      {
        expected: plural(selected.length, "row"),
        found: String(edits.length),
      },
    );
  }
  const rows = new Map<number, number>();
  for (const [edit, { number, line }] of edits.entries()) {
    const within = `the row at line ${line}`;
    if (number === undefined)
      throw new PathpackError("ambiguous", `it has no \`${name}\` number, but others do`, { within });
    if (number >= total) throw new PathpackError("refused", `there is no ${name} ${number}`, { within });
    if (rows.has(number)) throw new PathpackError("ambiguous", `${name} ${number} is given twice`, { within });
    rows.set(number, edit);
  }
  return rows;
}
