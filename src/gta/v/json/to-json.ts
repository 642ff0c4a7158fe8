import { checkArgument, listOf } from "../../../base/arguments.js";
import { jsonLine, toHex } from "../../../base/wording.js";
import { type GtaVLink, type GtaVNode, gtaVLinkFlagSet, gtaVNodeFlagSet } from "../model/fields.js";
import { checkPathList, type GtaVListLink, type GtaVListNode, type GtaVPathList } from "../model/path-list.js";
import { type YndNode, YndSquare } from "../model/square.js";
import { JSON_FORMAT } from "../signatures.js";

export const JSON_VERSION = 1;

/** Squares of either network, or a list. */
export type GtaVPaths = { squares: readonly YndSquare[] } | GtaVPathList;

/** The whole content, one node a line, in pieces. `gtaVFromJson` reads it back. */
export function* gtaVToJson(paths: GtaVPaths): Generator<string> {
  checkArgument(paths, "object", "paths");
  if ("squares" in paths) listOf(paths.squares, YndSquare, "squares");
  else checkPathList(paths, "paths");
  yield `{"format":"${JSON_FORMAT}","version":${JSON_VERSION}`;
  if ("squares" in paths) {
    yield ',"squares":[';
    for (const [index, { number, content }] of paths.squares.entries()) {
      const { tag, vehicleNodes, pedestrianNodes, reserved, nodes, junctions, references } = content;
      const head = { number, tag, vehicleNodes, pedestrianNodes, reserved: reserved && toHex(reserved) };
      yield `${index > 0 ? "," : ""}\n${JSON.stringify(head).slice(0, -1)}`;
      yield* member("nodes", nodes, yndNodeJson);
      yield* member("junctions", junctions, (junction) => ({ ...junction, heights: toHex(junction.heights) }));
      yield* member("references", references, (reference) => reference);
      yield "}";
    }
    yield "\n]";
  } else {
    yield* member("nodes", paths.nodes, listNodeJson);
    yield* member("links", paths.links, listLinkJson);
    yield* member("otherSections", paths.otherSections ?? [], (section) => section);
  }
  yield "}\n";
}

export function yndNodeJson({ links, reserved, ...node }: YndNode): object {
  return { ...namedNode(node), reserved: reserved && toHex(reserved), links: links.map(namedLink) };
}

export function listNodeJson({ line: _line, address: _address, ...node }: GtaVListNode): object {
  return namedNode(node);
}

export function listLinkJson({ line: _line, ...link }: GtaVListLink): object {
  return namedLink(link);
}

const namedNode = (node: GtaVNode): object => ({ ...node, flags: gtaVNodeFlagSet.names(node.flags) });
const namedLink = (link: GtaVLink): object => ({ ...link, flags: gtaVLinkFlagSet.names(link.flags) });

function* member<T>(key: string, items: readonly T[], toJson: (item: T) => object): Generator<string> {
  yield `,"${key}":[`;
  for (const [index, item] of items.entries()) yield `${index > 0 ? "," : ""}\n${jsonLine(toJson(item))}`;
  yield items.length > 0 ? "\n]" : "]";
}
