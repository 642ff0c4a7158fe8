// Reads the JSON export back.

import * as v from "valibot";
import { type BytesLike, checkOptions } from "../../../base/arguments.js";
import { fromHex } from "../../../base/bytes.js";
import { formatPath, PathpackError } from "../../../base/errors.js";
import { decodeText } from "../../../text/decode-text.js";
import type { FlagSet } from "../../../text/flag-set.js";
import { checkFormat, objectWith, parseJson, through, validated, wholeNumber } from "../../../text/json.js";
import { gtaVLinkFlagSet, gtaVNodeFlagSet } from "../model/fields.js";
import { AREA_COUNT, ISLAND_OFFSET, requantise, wasTruncated, XY_SCALE, Z_SCALE } from "../model/grid.js";
import { excessesOf } from "../model/limits.js";
import { YndSquare } from "../model/square.js";
import { JSON_FORMAT } from "../signatures.js";
import { type GtaVPaths, JSON_VERSION } from "./to-json.js";

const number = v.pipe(v.number("a number"), v.finite("a number"));
const text = v.string("text");
const hex = v.pipe(text, through(fromHex));
const list = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> => v.array(item, "a list");
/** A null counts as absent. */
const optional = <T>(schema: v.GenericSchema<unknown, T>) =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );

/** Also one name without a list, which is what PowerShell makes of a list of one. */
function flags(set: FlagSet<string>): v.GenericSchema<unknown, number> {
  const names = v.union([text, list(text)], "a list of names");
  return v.pipe(
    names,
    through((given: string | string[]) => set.parse(given)),
  );
}

const count = wholeNumber(0, 0xffffffff);
const signed = wholeNumber(-0x7fffffff, 0x7fffffff);

const HEADING = { format: text, version: count };
const ADDRESS = { area: count, id: count };
const NODE = {
  x: number,
  y: number,
  z: number,
  flags: flags(gtaVNodeFlagSet),
  speed: wholeNumber(0, 255),
  special: wholeNumber(0, 255),
  density: signed,
  street: count,
};
const lanes = wholeNumber(0, 0x7fffffff);
const LINK = { lanesForward: lanes, lanesBack: lanes, width: signed, flags: flags(gtaVLinkFlagSet) };

const yndLink = objectWith({
  ...ADDRESS,
  ...LINK,
  length: count,
  tilt: count,
  tiltFalloff: count,
  deadEnd: count,
});
const yndNode = objectWith({
  ...ADDRESS,
  ...NODE,
  group: count,
  heuristic: count,
  deadEnd: count,
  links: list(yndLink),
  reserved: optional(hex),
});
const squareFields = objectWith({
  number: wholeNumber(0, ISLAND_OFFSET + AREA_COUNT - 1),
  tag: count,
  vehicleNodes: count,
  pedestrianNodes: count,
  nodes: list(yndNode),
  junctions: list(
    objectWith({
      x: number,
      y: number,
      minZ: number,
      maxZ: number,
      columns: count,
      rows: count,
      heights: hex,
    }),
  ),
  references: list(objectWith({ ...ADDRESS, junction: count, unknown: count })),
  reserved: optional(hex),
});
const listDocument = objectWith({
  ...HEADING,
  nodes: list(
    objectWith({
      ...NODE,
      unused2: optional(number),
      unused10: optional(number),
      densityFraction: optional(number),
      streetLabel: optional(text),
    }),
  ),
  links: list(objectWith({ source: signed, target: signed, ...LINK })),
  otherSections: optional(list(objectWith({ name: text, lines: list(text) }))),
});

export interface GtaVJsonOptions {
  /** Told of each coordinate in a square that is finer than a .ynd holds. */
  onTruncated?(path: string): void;
}

/** Reads what `gtaVToJson` wrote, in any order of keys, as UTF-8 or UTF-16. */
export function gtaVFromJson(input: BytesLike | string, options: GtaVJsonOptions = {}): GtaVPaths {
  checkOptions(options, { onTruncated: "function" });
  const { onTruncated } = options;
  const document = parseJson(typeof input === "string" ? input.replace(/^\ufeff/, "") : decodeText(input));
  checkFormat(document, JSON_FORMAT, JSON_VERSION, "an export of GTA V");
  if (Object(document).squares === undefined) {
    const { nodes, links, otherSections = [] } = validated(listDocument, document);
    return { nodes, links, otherSections };
  }
  const seen = new Set<number>();
  const { squares: all } = validated(objectWith({ ...HEADING, squares: list(squareFields) }), document);
  const squareOf = ({ number, ...content }: (typeof all)[number], position: number): YndSquare => {
    const path = ["squares", position];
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
  return { squares: all.map(squareOf) };
}
