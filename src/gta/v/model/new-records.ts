import { type GtaVLink, type GtaVNode, LINK_DEFAULTS, NODE_DEFAULTS } from "./fields.js";
import { distanceBetween, type GtaVPosition, quantisePosition } from "./grid.js";
import type { YndAddress, YndLink, YndNode } from "./square.js";

export type NewGtaVNode = GtaVPosition & Partial<GtaVNode & Pick<YndNode, "group">>;

/** The fields that only the game's compiler can work out are 0, unless given. */
export function newNode({ area, id }: YndAddress, fields: NewGtaVNode): YndNode {
  const { flags, speed, special, density, street } = { ...NODE_DEFAULTS, ...fields };
  const derived = { group: fields.group ?? 0, heuristic: 0, deadEnd: 0 };
  return { area, id, ...quantisePosition(fields), flags, speed, special, density, street, ...derived, links: [] };
}

/** Stores a connection at both of its ends. */
export function connect(source: YndNode, target: YndNode, fields: Partial<GtaVLink>): void {
  const { lanesForward, lanesBack, width, flags } = { ...LINK_DEFAULTS, ...fields };
  const length = linkLength(source, target);
  const record = ({ area, id }: YndNode, forward: number, back: number): YndLink => {
    return {
      area,
      id,
      lanesForward: forward,
      lanesBack: back,
      width,
      flags,
      length,
      tilt: 0,
      tiltFalloff: 0,
      deadEnd: 0,
    };
  };
  source.links.push(record(target, lanesForward, lanesBack));
  target.links.push(record(source, lanesBack, lanesForward));
}

/** The record that belongs at the other end, which is `owner`. Tilt differs from end to end, and cannot be derived. */
export function reverseOf(link: YndLink, { area, id }: YndAddress): YndLink {
  const deadEnd = ((link.deadEnd & 1) << 1) | (link.deadEnd >> 1);
  const lanes = { lanesForward: link.lanesBack, lanesBack: link.lanesForward };
  return { ...link, area, id, ...lanes, tilt: 0, tiltFalloff: 0, deadEnd };
}

export function linkLength(a: GtaVPosition, b: GtaVPosition): number {
  return Math.max(1, Math.min(255, Math.floor(distanceBetween(a, b))));
}
