import { checkArgument, checkOptions, listOf } from "../../../base/arguments.js";
import { hexDigits, toHex } from "../../../base/wording.js";
import { gtaVStreetHash } from "../model/fields.js";
import { yndLinkFlagBytes, yndNodeFlagBytes } from "../model/flag-bytes.js";
import { refuseExcess } from "../model/limits.js";
import {
  type YndContent,
  type YndJunction,
  type YndLink,
  type YndNode,
  type YndReference,
  YndSquare,
} from "../model/square.js";

export interface WriteYndXmlOptions {
  /** A street whose hash is that of one of these texts is written as the text. Any other is written as its hash. */
  streetNames?: Iterable<string>;
  /** The same for display names, whose hash does not follow from them. */
  displayNames?: ReadonlyMap<number, string>;
}

/** An element to write. It has attributes, lines of text, or children. */
export interface XmlTree {
  name: string;
  attributes?: Record<string, number>;
  text?: string[];
  children?: XmlTree[];
  /** For an item of a list, what it stands for. */
  source?: object;
}

/** As CodeWalker exports it on Windows. The form has no place for the runtime tag or for reserved bytes. */
export function writeYndXml(square: YndSquare, options: WriteYndXmlOptions = {}): string {
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...linesOf(treeOf(square, options)), ""].join("\r\n");
}

export function treeOf(square: YndSquare, options: WriteYndXmlOptions): XmlTree {
  checkArgument(square, YndSquare, "square");
  // `squares.map(writeYndXml)` passes an index here.
  const settings = typeof options === "number" ? {} : options;
  checkOptions(settings, { streetNames: "iterable", displayNames: Map });
  const { content, origin, fileName } = square;
  if (!origin.bytes) refuseExcess(content, origin.file ?? fileName);
  const labels = listOf(settings.streetNames ?? [], "string", "streetNames");
  return contentTree(
    content,
    new Map([...labels.map((text) => [gtaVStreetHash(text), text] as const), ...(settings.displayNames ?? [])]),
  );
}

function contentTree(content: YndContent, streets: ReadonlyMap<number, string>): XmlTree {
  const children = [
    ...scalars({ VehicleNodeCount: content.vehicleNodes, PedNodeCount: content.pedestrianNodes }),
    list("Nodes", content.nodes, (node) => nodeFields(node, streets)),
    list("Junctions", content.junctions, junctionFields),
    list("JunctionRefs", content.references, referenceFields),
  ];
  return { name: "NodeDictionary", children };
}

export function linesOf({ name, attributes = {}, text, children = [] }: XmlTree): string[] {
  if (text?.length === 1) return [`<${name}>${text[0]}</${name}>`];
  const inner = text ?? children.flatMap(linesOf);
  if (inner.length > 0) return [`<${name}>`, ...inner.map((line) => ` ${line}`), `</${name}>`];
  let tag = `<${name}`;
  for (const key in attributes) tag += ` ${key}="${attributes[key]}"`;
  return [`${tag} />`];
}

function list<T extends object>(name: string, items: T[], fieldsOf: (item: T) => XmlTree[]): XmlTree {
  return { name, children: items.map((source) => ({ name: "Item", children: fieldsOf(source), source })) };
}

function scalars(values: Record<string, number>): XmlTree[] {
  return Object.entries(values).map(([name, value]) => ({ name, attributes: { value } }));
}

function flagFields(bytes: number[]): XmlTree[] {
  return bytes.map((value, index) => ({ name: `Flags${index}`, attributes: { value } }));
}

function nodeFields(node: YndNode, streets: ReadonlyMap<number, string>): XmlTree[] {
  const { area, id, street, x, y, z, links } = node;
  // All in ASCII, so that it suits a file of any encoding.
  const text = streets.get(street)?.replace(/[^ -~]|[&<>]/gu, (character) => `&#${character.codePointAt(0)};`);
  return [
    ...scalars({ AreaID: area, NodeID: id }),
    { name: "StreetName", text: street === 0 ? [] : [text ?? `hash_${hexDigits(street, 8).toUpperCase()}`] },
    { name: "Position", attributes: { x, y, z } },
    ...flagFields(yndNodeFlagBytes(node)),
    list("Links", links, linkFields),
  ];
}

function linkFields(link: YndLink): XmlTree[] {
  return [
    ...scalars({ ToAreaID: link.area, ToNodeID: link.id }),
    ...flagFields(yndLinkFlagBytes(link)),
    ...scalars({ LinkLength: link.length }),
  ];
}

function junctionFields({ x, y, minZ, maxZ, columns, rows, heights }: YndJunction): XmlTree[] {
  const text = Array.from({ length: columns > 0 ? rows : 0 }, (_, row) =>
    toHex(heights.subarray(row * columns, (row + 1) * columns), " ").toUpperCase(),
  );
  return [
    { name: "Position", attributes: { x, y } },
    ...scalars({ MinZ: minZ, MaxZ: maxZ, SizeX: columns, SizeY: rows }),
    { name: "Heightmap", text },
  ];
}

function referenceFields({ area, id, junction, unknown }: YndReference): XmlTree[] {
  return scalars({ AreaID: area, NodeID: id, JunctionID: junction, Unk0: unknown });
}
