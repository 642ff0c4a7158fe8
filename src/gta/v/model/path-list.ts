import { checkMembers, listOf } from "../../../base/arguments.js";
import type { GtaVLink, GtaVNode } from "./fields.js";

export interface GtaVListNode extends GtaVNode {
  /** paths.ipl's two columns without a use, by the GTA Wiki's flag numbers. Absent means 0. */
  unused2?: number;
  unused10?: number;
  /** paths.ipl's density, where it is not simply `density / 15`. */
  densityFraction?: number;
  /** paths.xml's text label, of which `street` is the hash. */
  streetLabel?: string;
  /** Where it came from: a line of text, or `AREA:ID`. */
  line?: number;
  address?: string;
}

export interface GtaVListLink extends GtaVLink {
  /** Positions in `nodes`. In a damaged file they may be outside it. */
  source: number;
  target: number;
  line?: number;
}

/** A section of a paths.ipl that holds no paths. */
export interface GtaVOtherSection {
  name: string;
  /** A character stands for one byte. */
  lines: string[];
}

/** A network as the text forms have it: one list of nodes, and one entry for each connection. */
export interface GtaVPathList {
  nodes: GtaVListNode[];
  links: GtaVListLink[];
  otherSections?: GtaVOtherSection[];
}

export function isDangling({ nodes }: GtaVPathList, { source, target }: GtaVListLink): boolean {
  return !nodes[source] || !nodes[target];
}

export function checkPathList(list: GtaVPathList, name = "list"): void {
  checkMembers(list, { nodes: "array", links: "array" }, "a list of nodes and links", name);
  for (const key of ["nodes", "links"] as const) listOf<object>(list[key], "object", [name, key]);
}
