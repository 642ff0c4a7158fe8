// One line of paths.ipl, both ways.

import { PathpackError } from "../../../base/errors.js";
import { GtaVNodeFlags } from "../model/fields.js";
import type { GtaVListLink, GtaVListNode } from "../model/path-list.js";
import { parseDecimal, parseWhole } from "../text-numbers.js";

const NODE_COLUMNS = [
  "x",
  "y",
  "z",
  "Disabled",
  "Water",
  "unused2",
  "speed",
  "special",
  "density",
  "street",
  "Highway",
  "NoGps",
  "Tunnel",
  "unused10",
  "CannotGoLeft",
  "LeftTurnOnly",
  "OffRoad",
  "CannotGoRight",
  "NoBigVehicles",
  "KeepLeft",
  "KeepRight",
  "SlipLane",
] as const;
const LINK_COLUMNS = ["source", "target", "width", "lanesForward", "lanesBack", "flags"] as const;
const MAX_DENSITY = 15;
const MAX_I32 = 0x7fffffff;

const isFlag = (name: string): name is keyof typeof GtaVNodeFlags => name in GtaVNodeFlags;
const plainFraction = (density: number): number => Number((density / MAX_DENSITY).toFixed(6));

export function nodeFromCells(cells: string[], line: number): GtaVListNode {
  expectCount(cells, NODE_COLUMNS, "node");
  const node: GtaVListNode = { x: 0, y: 0, z: 0, flags: 0, speed: 0, special: 0, density: 0, street: 0, line };
  NODE_COLUMNS.forEach((name, column) => {
    const cell = cells[column];
    if (isFlag(name)) node.flags |= parseWhole(cell, name, 0, 1) * GtaVNodeFlags[name];
    else if (name === "speed" || name === "special") node[name] = parseWhole(cell, name, 0, 255);
    // Some tools print the hash with a sign.
    else if (name === "street") node.street = parseWhole(cell, name, -MAX_I32 - 1, 0xffffffff) >>> 0;
    else {
      const value = parseDecimal(cell, name);
      if (name === "density") {
        node.density = Math.round(value * MAX_DENSITY);
        if (value !== plainFraction(node.density)) node.densityFraction = value;
      } else if (value !== 0) node[name] = value;
    }
  });
  return node;
}

export function nodeToValues(node: GtaVListNode): number[] {
  return NODE_COLUMNS.map((name) => {
    if (isFlag(name)) return node.flags & GtaVNodeFlags[name] ? 1 : 0;
    if (name !== "density") return node[name] ?? 0;
    const { density, densityFraction = Number.NaN } = node;
    return Math.round(densityFraction * MAX_DENSITY) === density ? densityFraction : plainFraction(density);
  });
}

export function linkFromCells(cells: string[], line: number): GtaVListLink {
  expectCount(cells, LINK_COLUMNS, "link");
  const [source, target, width, lanesForward, lanesBack, flags] = LINK_COLUMNS.map((name, column) =>
    parseWhole(cells[column], name, column < 3 ? -MAX_I32 : 0, MAX_I32),
  );
  return { source, target, lanesForward, lanesBack, width, flags, line };
}

export function linkToValues(link: GtaVListLink): number[] {
  return LINK_COLUMNS.map((name) => link[name]);
}

function expectCount(cells: string[], columns: readonly string[], what: string): void {
  if (cells.length === columns.length) return;
  throw new PathpackError("syntax", `this is not a GTA V ${what}`, {
    expected: `${columns.length} values separated by commas`,
    found: `${cells.length}`,
    hint: "GTA IV's sections have the same names and are not supported; is a comma missing, or used for decimals?",
  });
}
