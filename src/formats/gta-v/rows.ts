// The flat views: a table or a sheet of nodes, or of links. No cell holds text from a file.

import { PathpackError } from "../../base/errors.js";
import {
  type GtaVLink,
  type GtaVNode,
  gtaVLinkFlagSet,
  gtaVNodeFlagSet,
  gtaVNodeKind,
} from "../../gta/v/model/fields.js";
import type { YndNetwork } from "../../gta/v/model/network.js";
import type { GtaVPathList } from "../../gta/v/model/path-list.js";
import type { ColumnType, Table } from "../../text/write/table.js";
import { tableDecoders } from "../content.js";
import type { Dataset, Request } from "../format.js";
import { gtaVFlagsOf } from "./flags.js";

type Row = (string | number)[];

const NODE_COLUMNS = ["kind", "x", "y", "z", "speed", "special", "density", "street", "links", "flags"];
const LINK_COLUMNS = ["lanesForward", "lanesBack", "width", "flags"];
/** The other columns are i32. */
const COLUMN_TYPES: Record<string, ColumnType> = {
  kind: "name",
  flags: "name",
  street: "u32",
  x: "f64",
  y: "f64",
  z: "f64",
};

/** `rows` starts with the heading. */
export function decodeForms(
  { options, host }: Request,
  rows: (links: boolean) => Row[],
  texts: Record<"json" | "ndjson", () => Iterable<string>>,
): Dataset["decode"] {
  const { links } = gtaVFlagsOf({ options });
  const whole = (form: "json" | "ndjson") => (): Iterable<string> => {
    if (links) throw new PathpackError("usage", `--links is for a table or CSV; ${form} always has the links`);
    return texts[form]();
  };
  const table = (): Table => {
    const [titles, ...cells] = rows(links);
    const columns = titles.map(String).map((name, column) => ({
      name,
      type: COLUMN_TYPES[name] ?? "i32",
      values: (row: number): unknown => cells[row][column],
    }));
    return { length: cells.length, columns };
  };
  return { ...tableDecoders(table, host), json: whole("json"), ndjson: whole("ndjson") };
}

// The address is two columns, because a spreadsheet would take 489:12 for a time.
export function networkRows(networks: readonly YndNetwork[], links: boolean): Row[] {
  const rows: Row[] = [["square", "id", ...(links ? ["toSquare", "toId", "length", ...LINK_COLUMNS] : NODE_COLUMNS)]];
  for (const network of networks) {
    network.forEachNode((node, { id }, { number }) => {
      if (!links) rows.push([number, id, ...nodeCells(node, node.links.length)]);
      else
        for (const link of node.links)
          rows.push([number, id, network.numberOf(link.area), link.id, link.length, ...linkCells(link)]);
    });
  }
  return rows;
}

export function listRows(list: GtaVPathList, links: boolean): Row[] {
  if (links)
    return [
      ["source", "target", ...LINK_COLUMNS],
      ...list.links.map((link) => [link.source, link.target, ...linkCells(link)]),
    ];
  const degrees = new Uint32Array(list.nodes.length);
  for (const { source, target } of list.links) for (const end of [source, target]) degrees[end]++;
  return [["node", ...NODE_COLUMNS], ...list.nodes.map((node, index) => [index, ...nodeCells(node, degrees[index])])];
}

function nodeCells(node: GtaVNode, links: number): Row {
  const { x, y, z, speed, special, density, street, flags } = node;
  return [gtaVNodeKind(node), x, y, z, speed, special, density, street, links, gtaVNodeFlagSet.names(flags).join("|")];
}

function linkCells({ lanesForward, lanesBack, width, flags }: GtaVLink): Row {
  return [lanesForward, lanesBack, width, gtaVLinkFlagSet.names(flags).join("|")];
}
