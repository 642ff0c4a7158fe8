import { hexDigits, toHex } from "../../../base/wording.js";
import { yndLinkFlagBytes, yndNodeFlagBytes } from "../model/flag-bytes.js";
import { refuseExcess } from "../model/limits.js";
import type { YndJunction, YndLink, YndNode, YndReference, YndSquare } from "../model/square.js";

/** As CodeWalker exports it on Windows. The form has no place for the runtime tag or for reserved bytes. */
export function writeYndXml({ content, origin, fileName }: YndSquare): string {
  if (!origin.bytes) refuseExcess(content, origin.file ?? fileName);
  const root = element("NodeDictionary", [
    ...scalars({ VehicleNodeCount: content.vehicleNodes, PedNodeCount: content.pedestrianNodes }),
    ...list("Nodes", content.nodes, nodeLines),
    ...list("Junctions", content.junctions, junctionLines),
    ...list("JunctionRefs", content.references, referenceLines),
  ]);
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...root, ""].join("\r\n");
}

function element(name: string, lines: string[]): string[] {
  return lines.length === 0 ? [`<${name} />`] : [`<${name}>`, ...lines.map((line) => ` ${line}`), `</${name}>`];
}

function list<T>(name: string, items: T[], linesOf: (item: T) => string[]): string[] {
  return element(
    name,
    items.flatMap((item) => element("Item", linesOf(item))),
  );
}

function scalars(values: Record<string, number>): string[] {
  return Object.entries(values).map(([name, value]) => `<${name} value="${value}" />`);
}

function flagLines(bytes: number[]): string[] {
  return bytes.map((byte, index) => `<Flags${index} value="${byte}" />`);
}

function nodeLines(node: YndNode): string[] {
  return [
    ...scalars({ AreaID: node.area, NodeID: node.id }),
    node.street === 0 ? "<StreetName />" : `<StreetName>hash_${hexDigits(node.street, 8).toUpperCase()}</StreetName>`,
    `<Position x="${node.x}" y="${node.y}" z="${node.z}" />`,
    ...flagLines(yndNodeFlagBytes(node)),
    ...list("Links", node.links, linkLines),
  ];
}

function linkLines(link: YndLink): string[] {
  return [
    ...scalars({ ToAreaID: link.area, ToNodeID: link.id }),
    ...flagLines(yndLinkFlagBytes(link)),
    ...scalars({ LinkLength: link.length }),
  ];
}

function junctionLines({ x, y, minZ, maxZ, columns, rows, heights }: YndJunction): string[] {
  const lines = Array.from({ length: columns > 0 ? rows : 0 }, (_, row) =>
    toHex(heights.subarray(row * columns, (row + 1) * columns), " ").toUpperCase(),
  );
  return [
    `<Position x="${x}" y="${y}" />`,
    ...scalars({ MinZ: minZ, MaxZ: maxZ, SizeX: columns, SizeY: rows }),
    ...(lines.length === 1 ? [`<Heightmap>${lines[0]}</Heightmap>`] : element("Heightmap", lines)),
  ];
}

function referenceLines({ area, id, junction, unknown }: YndReference): string[] {
  return scalars({ AreaID: area, NodeID: id, JunctionID: junction, Unk0: unknown });
}
