// Reads the JSON export back.

import { type BytesLike, checkOptions } from "../../../base/arguments.js";
import { fromHex } from "../../../base/bytes.js";
import { attempt, type FieldName, formatPath, messageOf, PathpackError, withDetails } from "../../../base/errors.js";
import { quote } from "../../../base/wording.js";
import { decodeText } from "../../../text/decode-text.js";
import type { FlagSet } from "../../../text/flag-set.js";
import { countLines } from "../../../text/text-stream.js";
import { wrongValue } from "../../values.js";
import { gtaVLinkFlagSet, gtaVNodeFlagSet } from "../model/fields.js";
import { AREA_COUNT, ISLAND_OFFSET, requantise, wasTruncated, XY_SCALE, Z_SCALE } from "../model/grid.js";
import { excessesOf } from "../model/limits.js";
import type { GtaVListLink, GtaVListNode, GtaVOtherSection } from "../model/path-list.js";
import {
  type YndContent,
  type YndJunction,
  type YndLink,
  type YndNode,
  type YndReference,
  YndSquare,
} from "../model/square.js";
import { JSON_FORMAT } from "../signatures.js";
import { type GtaVPaths, JSON_VERSION } from "./to-json.js";

// Small readers for parsed JSON, which name the place of whatever they refuse.

type JsonReader<T> = (value: unknown, path: readonly FieldName[]) => T;

export const number: JsonReader<number> = (value, path) => {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw wrongValue(value, path, "a number");
};

function whole(min = 0, max = 0xffffffff): JsonReader<number> {
  return (value, path) => {
    if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
    throw wrongValue(value, path, `a whole number from ${min} to ${max}`);
  };
}

export const text: JsonReader<string> = (value, path) => {
  if (typeof value === "string") return value;
  throw wrongValue(value, path, "text");
};

const hex: JsonReader<Uint8Array> = (value, path) => {
  const bytes = attempt(() => fromHex(text(value, path)));
  if (bytes instanceof Uint8Array) return bytes;
  throw wrongValue(value, path, "pairs of hex digits");
};

/** Also one name without a list, which is what PowerShell makes of a list of one. */
function flags(set: FlagSet<string>): JsonReader<number> {
  return (value, path) => {
    const names = typeof value === "string" ? [value] : list(text)(value, path);
    try {
      return set.parse(names);
    } catch (error) {
      throw withDetails(error, { steps: path });
    }
  };
}

function optional<T>(read: JsonReader<T>): JsonReader<T | undefined> {
  return (value, path) => (value === undefined || value === null ? undefined : read(value, path));
}

function list<T>(read: JsonReader<T>): JsonReader<T[]> {
  return (value, path) => {
    if (!Array.isArray(value)) throw wrongValue(value, path, "a list");
    return value.map((item, index) => read(item, [...path, index]));
  };
}

/** An unknown key is refused, since it is most likely an edit that would otherwise do nothing. */
export function record<T extends object>(readers: { [Key in keyof T]: JsonReader<T[Key]> }): JsonReader<T> {
  const keys = Object.keys(readers) as (keyof T & string)[];
  return (value, path) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrongValue(value, path, "an object");
    const unknown = Object.keys(value).find((key) => !Object.hasOwn(readers, key));
    if (unknown !== undefined) {
      throw new PathpackError("syntax", "unknown key", {
        steps: path,
        expected: `one of ${keys.join(", ")}`,
        found: quote(unknown),
      });
    }
    const result = {} as T;
    for (const key of keys) {
      const read = readers[key]((value as Record<string, unknown>)[key], [...path, key]);
      if (read !== undefined) result[key] = read;
    }
    return result;
  };
}

const count = whole();
const signed = whole(-0x7fffffff, 0x7fffffff);

const HEADING = { format: text, version: count };
const ADDRESS = { area: count, id: count };
const NODE = {
  flags: flags(gtaVNodeFlagSet),
  speed: whole(0, 255),
  special: whole(0, 255),
  density: signed,
  street: count,
};
const lanes = whole(0, 0x7fffffff);
const LINK = { lanesForward: lanes, lanesBack: lanes, width: signed, flags: flags(gtaVLinkFlagSet) };

const yndLink = record<YndLink>({
  ...ADDRESS,
  ...LINK,
  length: count,
  tilt: count,
  tiltFalloff: count,
  deadEnd: count,
});
const yndNode = record<YndNode>({
  ...ADDRESS,
  x: number,
  y: number,
  z: number,
  ...NODE,
  group: count,
  heuristic: count,
  deadEnd: count,
  links: list(yndLink),
  reserved: optional(hex),
});
const squareFields = record<YndContent & { number: number }>({
  number: whole(0, ISLAND_OFFSET + AREA_COUNT - 1),
  tag: count,
  vehicleNodes: count,
  pedestrianNodes: count,
  nodes: list(yndNode),
  junctions: list(
    record<YndJunction>({
      x: number,
      y: number,
      minZ: number,
      maxZ: number,
      columns: count,
      rows: count,
      heights: hex,
    }),
  ),
  references: list(record<YndReference>({ ...ADDRESS, junction: count, unknown: count })),
  reserved: optional(hex),
});
const listDocument = record({
  ...HEADING,
  nodes: list(
    record<GtaVListNode>({
      x: number,
      y: number,
      z: number,
      ...NODE,
      unused2: optional(number),
      unused10: optional(number),
      densityFraction: optional(number),
      streetLabel: optional(text),
    }),
  ),
  links: list(record<GtaVListLink>({ source: signed, target: signed, ...LINK })),
  otherSections: optional(list(record<GtaVOtherSection>({ name: text, lines: list(text) }))),
});

export interface GtaVJsonOptions {
  /** Told of each coordinate in a square that is finer than a .ynd holds. */
  onTruncated?(path: string): void;
}

/** Reads what `gtaVToJson` wrote, in any order of keys, as UTF-8 or UTF-16. */
export function gtaVFromJson(input: BytesLike | string, options: GtaVJsonOptions = {}): GtaVPaths {
  checkOptions(options, { onTruncated: "function" });
  const { onTruncated } = options;
  const document = parse(typeof input === "string" ? input.replace(/^\ufeff/, "") : decodeText(input));
  const { format, version, squares } = (document ?? {}) as Record<string, unknown>;
  if (format !== JSON_FORMAT) throw wrongValue(format, "format", `"${JSON_FORMAT}"`);
  if (count(version, ["version"]) !== JSON_VERSION) {
    const details = {
      steps: ["version"],
      expected: `${JSON_VERSION}`,
      found: `${version}`,
      hint: "a newer pathpack may read it",
    };
    throw new PathpackError("unsupported", "this version of the export is not known", details);
  }
  if (squares === undefined) {
    const { nodes, links, otherSections = [] } = listDocument(document, []);
    return { nodes, links, otherSections };
  }
  const seen = new Set<number>();
  const square: JsonReader<YndSquare> = (value, path) => {
    const { number, ...content } = squareFields(value, path);
    const store = <Key extends string>(items: Record<Key, number>[], name: string, keys: Key[]): void => {
      for (const [index, item] of items.entries()) {
        for (const key of keys) {
          const stored = requantise(item[key], key === "x" || key === "y" ? XY_SCALE : Z_SCALE);
          if (wasTruncated(item[key], stored)) onTruncated?.(formatPath([...path, name, index, key]));
          item[key] = stored;
        }
      }
    };
    store(content.nodes, "nodes", ["x", "y", "z"]);
    store(content.junctions, "junctions", ["x", "y", "minZ", "maxZ"]);
    const [excess] = excessesOf(content);
    if (excess) throw new PathpackError("out-of-range", excess.message, { steps: [...path, ...(excess.steps ?? [])] });
    if (seen.has(number)) throw new PathpackError("ambiguous", `square ${number} is given twice`, { steps: path });
    seen.add(number);
    return new YndSquare(number, content);
  };
  return { squares: record({ ...HEADING, squares: list(square) })(document, []).squares };
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const message = messageOf(error);
    const position = /end of JSON/.test(message) ? json.trimEnd().length : /at position (\d+)/.exec(message)?.[1];
    // For an unexpected token, V8 gives ten characters on either side in place of a position.
    const near = json.indexOf(/\.\.\."(.*)"(\.\.\.)? is not valid JSON$/s.exec(message)?.[1] ?? "\0");
    const offset = position !== undefined ? Number(position) : near < 0 ? json.search(/\S/) : near + 10;
    const reason = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, "");
    throw new PathpackError("syntax", `this is not valid JSON: ${reason}`, { line: 1 + countLines(json, offset) });
  }
}
