import { checkOptions, type Shape } from "../../../base/arguments.js";
import type { ByteInput } from "../../../base/byte-source.js";
import { fromHex } from "../../../base/bytes.js";
import { attempt, PathpackError, withDetails } from "../../../base/errors.js";
import { plural, quote } from "../../../base/wording.js";
import { parseDecimal, parseWholeIn, wrongValue } from "../../values.js";
import { gtaVStreetHash } from "../model/fields.js";
import { linkFromBytes, nodeFromBytes } from "../model/flag-bytes.js";
import { requantise, wasTruncated, XY_SCALE, Z_SCALE } from "../model/grid.js";
import { GTA_V_SIZE_LIMITS, linkCountExcess, MAX_INDEX } from "../model/limits.js";
import {
  READ_OPTIONS,
  squareNumberFor,
  type YndContent,
  type YndIdentity,
  type YndJunction,
  type YndLink,
  type YndNode,
  type YndReference,
  YndSquare,
} from "../model/square.js";
import { childOf, inElement, requiredChild, streamXml, type XmlElement } from "./xml-items.js";

export interface ReadYndXmlOptions extends YndIdentity {
  maxSize?: number;
  /** Told of each street given as text. It is hashed as a label, which is wrong for a display name. */
  onStreetText?(text: string): void;
  /** Told of each coordinate that is finer than a .ynd holds. */
  onTruncated?(line: number): void;
}

const COUNTS = new Map([
  ["VehicleNodeCount", "vehicleNodes"],
  ["PedNodeCount", "pedestrianNodes"],
] as const);
const MOST_LINKS_READ = 255;
const SECTIONS = ["VehicleNodeCount", "PedNodeCount", "Nodes", "Junctions", "JunctionRefs"] as const;

/** Reads CodeWalker's export of a .ynd. */
export async function readYndXml(input: ByteInput, options: ReadYndXmlOptions = {}): Promise<YndSquare> {
  checkOptions(options, {
    ...READ_OPTIONS,
    onStreetText: "function",
    onTruncated: "function",
  } as Shape<ReadYndXmlOptions>);
  const { file, maxSize = GTA_V_SIZE_LIMITS["text-size"] } = options;
  const content: YndContent = { tag: 0, vehicleNodes: 0, pedestrianNodes: 0, nodes: [], junctions: [], references: [] };
  const seen = new Set<string>();
  try {
    await streamXml(input, {
      limit: { name: "text-size", option: "maxSize", bytes: maxSize },
      keepText: true,
      onOuter(element, depth) {
        expectName(element, depth === 0 ? ["NodeDictionary"] : SECTIONS);
        if (seen.has(element.name)) throw new PathpackError("syntax", `<${element.name}> is given twice`);
        seen.add(element.name);
        for (const [name, key] of COUNTS) {
          if (element.name === name) content[key] = parseWholeIn(element.attributes.value, name, 0, 0xffffffff);
        }
      },
      onItem(item, list) {
        expectName(item, ["Item"]);
        if (list === "Nodes") content.nodes.push(readNode(item, options));
        else if (list === "Junctions") content.junctions.push(readJunction(item, options));
        else if (list === "JunctionRefs") content.references.push(readReference(item));
        else throw new PathpackError("syntax", `<${list}> is a number, and has no items`);
      },
    });
    return new YndSquare(squareNumberFor(options, content.nodes[0]?.area), content, { file });
  } catch (error) {
    throw withDetails(error, { file });
  }
}

// A misspelt list would otherwise read as an empty one.
function expectName({ name, line }: XmlElement, names: readonly string[]): void {
  if (names.includes(name)) return;
  const expected = names.map((known) => `<${known}>`).join(", ");
  throw new PathpackError("syntax", "unexpected element", { line, expected, found: quote(name) });
}

function whole(item: XmlElement, name: string, max = 255): number {
  const child = requiredChild(item, name);
  return inElement(child, () => parseWholeIn(child.attributes.value, name, 0, max));
}

function metres(item: XmlElement, name: string, attribute: string, scale: number, options: ReadYndXmlOptions): number {
  const child = requiredChild(item, name);
  const given = inElement(child, () => parseDecimal(child.attributes[attribute], `${name} ${attribute}`));
  const stored = requantise(given, scale);
  if (wasTruncated(given, stored)) options.onTruncated?.(child.line);
  return stored;
}

function readNode(item: XmlElement, options: ReadYndXmlOptions): YndNode {
  const start = {
    area: whole(item, "AreaID", MAX_INDEX),
    id: whole(item, "NodeID", MAX_INDEX),
    street: readStreet(requiredChild(item, "StreetName"), options),
    x: metres(item, "Position", "x", XY_SCALE, options),
    y: metres(item, "Position", "y", XY_SCALE, options),
    z: metres(item, "Position", "z", Z_SCALE, options),
    links: readLinks(requiredChild(item, "Links")),
  };
  return nodeFromBytes(
    start,
    [0, 1, 2, 3, 4, 5].map((index) => whole(item, `Flags${index}`, index === 5 ? 7 : 255)),
  );
}

function readStreet(element: XmlElement, { onStreetText }: ReadYndXmlOptions): number {
  const text = element.text.trim();
  if (text === "") return 0;
  if (/^hash_[0-9a-f]{1,8}$/i.test(text)) return Number.parseInt(text.slice(5), 16);
  if (/^hash_/i.test(text))
    throw wrongValue(text, "StreetName", "hash_ and eight hex digits").with({ line: element.line });
  onStreetText?.(text);
  return gtaVStreetHash(text);
}

// A few too many are left for the check to report. Thousands would make pairing them slow.
function readLinks({ children, line }: XmlElement): YndLink[] {
  if (children.length <= MOST_LINKS_READ) return children.map(readLink);
  throw new PathpackError("limit", linkCountExcess(children.length) ?? "", { line });
}

function readLink(item: XmlElement): YndLink {
  expectName(item, ["Item"]);
  const [f0, f1, f2, length] = ["Flags0", "Flags1", "Flags2", "LinkLength"].map((name) => whole(item, name));
  return linkFromBytes(whole(item, "ToAreaID", MAX_INDEX), whole(item, "ToNodeID", MAX_INDEX), f0, f1, f2, length);
}

function readJunction(item: XmlElement, options: ReadYndXmlOptions): YndJunction {
  const [columns, rows] = [whole(item, "SizeX"), whole(item, "SizeY")];
  const { text, line } = childOf(item, "Heightmap") ?? { text: "", line: item.line };
  const heights = attempt(() => fromHex(text));
  if (heights instanceof PathpackError || heights.length !== columns * rows) {
    const found = heights instanceof PathpackError ? heights.found : plural(heights.length, "byte");
    throw new PathpackError("syntax", "bad height map", { line, expected: `${columns} × ${rows} hex bytes`, found });
  }
  const [x, y] = ["x", "y"].map((axis) => metres(item, "Position", axis, XY_SCALE, options));
  const [minZ, maxZ] = ["MinZ", "MaxZ"].map((name) => metres(item, name, "value", Z_SCALE, options));
  return { x, y, minZ, maxZ, columns, rows, heights };
}

function readReference(item: XmlElement): YndReference {
  const [area, id, junction, unknown] = ["AreaID", "NodeID", "JunctionID", "Unk0"].map((name) =>
    whole(item, name, MAX_INDEX),
  );
  return { area, id, junction, unknown };
}
