// The fields of nodes and links, by name. Every form of the network shares the first two interfaces.

import { checkArgument, wrongArgument } from "../../../base/arguments.js";
import { FlagSet } from "../../../text/flag-set.js";
import type { GtaVPosition } from "./grid.js";

/** The bits of a node's `flags`. */
export const GtaVNodeFlags = {
  Disabled: 1 << 0,
  Water: 1 << 1,
  Highway: 1 << 2,
  NoGps: 1 << 3,
  Tunnel: 1 << 4,
  CannotGoLeft: 1 << 5,
  LeftTurnOnly: 1 << 6,
  OffRoad: 1 << 7,
  CannotGoRight: 1 << 8,
  NoBigVehicles: 1 << 9,
  KeepLeft: 1 << 10,
  KeepRight: 1 << 11,
  SlipLane: 1 << 12,
  // The rest are only in .ynd.
  Junction: 1 << 13,
  HeightMap: 1 << 14,
  /** Beside Disabled, which is two bits in a .ynd: the bit for the original state is clear. */
  OriginallyEnabled: 1 << 15,
  /** Likewise, the bit for the current state is clear. */
  CurrentlyEnabled: 1 << 16,
  Runtime0: 1 << 17,
  Runtime1: 1 << 18,
  Runtime2: 1 << 19,
} as const;

/** With the values that paths.ipl uses. */
export const GtaVLinkFlags = {
  Narrow: 1,
  GpsBothWays: 2,
  BlockIfNoLanes: 4,
  Shortcut: 8,
  NotForNavigation: 16,
} as const;

/** `GtaVNodeFlags` from and to their names. */
export const gtaVNodeFlagSet = new FlagSet(GtaVNodeFlags, 0xfffff);
/** `GtaVLinkFlags` from and to their names. */
export const gtaVLinkFlagSet = new FlagSet(GtaVLinkFlags, 0x7fffffff);

/** The node flags that paths.ipl and paths.xml hold. */
export const TEXT_NODE_FLAGS = GtaVNodeFlags.Junction - 1;
export const HALF_DISABLED = GtaVNodeFlags.OriginallyEnabled | GtaVNodeFlags.CurrentlyEnabled;

/** What a node's `speed` means. */
export const GTA_V_SPEED_NAMES: Readonly<Record<number, string>> = { 0: "slow", 1: "normal", 2: "fast", 3: "fastest" };

/** What a node's `special` means, where that is known. Sources differ on 17 and 20. */
export const GTA_V_SPECIAL_NAMES: Readonly<Record<number, string>> = {
  0: "none",
  2: "parking",
  10: "pedestrian crossing",
  14: "pedestrian route",
  15: "traffic light",
  16: "give way",
  17: "forced junction or caution",
  18: "driveway crossing",
  19: "restricted area",
  20: "false or off-road junction",
};

export interface GtaVNode extends GtaVPosition {
  /** GtaVNodeFlags. */
  flags: number;
  /** 0 (slowest) to 3. */
  speed: number;
  /** The type; 10, 14 and 18 make a pedestrian node. */
  special: number;
  /** 0 to 15. */
  density: number;
  /** A hash, 0 for none. */
  street: number;
}

export interface GtaVLink {
  /** From the source, or the node that owns the record, to the target. "Lanes in" in the text forms. */
  lanesForward: number;
  /** "Lanes out" in the text forms. */
  lanesBack: number;
  /** The central gap. A .ynd holds -1 to 14. */
  width: number;
  /** GtaVLinkFlags. */
  flags: number;
}

export const NODE_DEFAULTS = { flags: 0, speed: 1, special: 0, density: 8, street: 0 } as const;
export const LINK_DEFAULTS = { lanesForward: 1, lanesBack: 1, width: 0, flags: 0 } as const;

export type GtaVNodeKind = "vehicle" | "pedestrian";

/** Whom a node is for, which its `special` decides. Boats count as vehicles. */
export function gtaVNodeKind(node: Pick<GtaVNode, "special">): GtaVNodeKind {
  if (!node) throw wrongArgument(node, "a node", "node");
  const { special } = node;
  return special === 10 || special === 14 || special === 18 ? "pedestrian" : "vehicle";
}

/** Naming Disabled on either side settles both of its bits. */
export function changeFlags(flags: number, set: number, clear: number): number {
  const settled = (set | clear) & GtaVNodeFlags.Disabled ? flags & ~HALF_DISABLED : flags;
  return (settled & ~clear) | set;
}

export function describeFlagChange(before: number, after: number): string {
  const signed = (sign: string, flags: number): string[] => gtaVNodeFlagSet.names(flags).map((name) => sign + name);
  return [...signed("+", after & ~before), ...signed("-", before & ~after)].join(" ");
}

const encoder = new TextEncoder();

/** Jenkins one-at-a-time over a text label such as `Grove` (not its display name, "Grove St"), in any case. */
export function gtaVStreetHash(label: string): number {
  checkArgument(label, "string", "label");
  let hash = 0;
  for (const byte of encoder.encode(label)) {
    hash += byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
    hash += hash << 10;
    hash ^= hash >>> 6;
  }
  hash += hash << 3;
  hash ^= hash >>> 11;
  return (hash + (hash << 15)) >>> 0;
}
