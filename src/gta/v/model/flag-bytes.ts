// Between named fields and the bytes that .ynd and .ynd.xml call Flags0, Flags1 and so on. No bit is dropped.

import { wrongArgument } from "../../../base/arguments.js";
import { GtaVLinkFlags as Link, GtaVNodeFlags as Node } from "./fields.js";
import type { YndLink, YndNode } from "./square.js";

// For each byte, the flag at each bit from the lowest; 0 where the bit is something else.
const NODE_BITS = [
  [0, 0, 0, Node.OffRoad, Node.Runtime0, Node.NoBigVehicles, Node.CannotGoRight, Node.CannotGoLeft],
  [Node.SlipLane, Node.KeepLeft, Node.KeepRight],
  [Node.NoGps, Node.Runtime1, Node.Junction, Node.Runtime2, 0, Node.Water, Node.Highway],
  [Node.Tunnel],
  [0, 0, 0, 0, 0, 0, 0, Node.LeftTurnOnly],
  [Node.HeightMap],
];
const LINK_BITS = [
  [Link.GpsBothWays, Link.BlockIfNoLanes],
  [0, Link.Narrow],
  [Link.NotForNavigation, Link.Shortcut],
];
const ORIGINAL_STATE = 0x10;
const CURRENT_STATE = 0x80;
const DISABLED_BY_STATE = [
  0,
  Node.Disabled | Node.CurrentlyEnabled,
  Node.Disabled | Node.OriginallyEnabled,
  Node.Disabled,
];

const [N0, N1, N2, N3, N4, N5] = NODE_BITS.map(flagsByByte);
const [L0, L1, L2] = LINK_BITS.map(flagsByByte);

type NodeStart = Pick<YndNode, "area" | "id" | "x" | "y" | "z" | "street" | "links">;

export function nodeFromBytes({ area, id, x, y, z, street, links }: NodeStart, bytes: ArrayLike<number>): YndNode {
  const disabled = DISABLED_BY_STATE[(bytes[2] & ORIGINAL_STATE ? 1 : 0) | (bytes[2] & CURRENT_STATE ? 2 : 0)];
  return {
    area,
    id,
    x,
    y,
    z,
    flags: N0[bytes[0]] | N1[bytes[1]] | N2[bytes[2]] | N3[bytes[3]] | N4[bytes[4]] | N5[bytes[5]] | disabled,
    speed: (bytes[5] >> 1) & 3,
    special: bytes[1] >> 3,
    density: bytes[4] & 15,
    street,
    group: bytes[0] & 7,
    heuristic: bytes[3] >> 1,
    deadEnd: (bytes[4] >> 4) & 7,
    links,
  };
}

/** Flags0 to Flags5. */
export function yndNodeFlagBytes(node: YndNode): number[] {
  if (!node) throw wrongArgument(node, "a node", "node");
  const { flags, group, special, heuristic, density, deadEnd, speed } = node;
  const states =
    (flags & Node.OriginallyEnabled ? 0 : ORIGINAL_STATE) | (flags & Node.CurrentlyEnabled ? 0 : CURRENT_STATE);
  const fields = [
    group,
    special << 3,
    flags & Node.Disabled ? states : 0,
    heuristic << 1,
    density | (deadEnd << 4),
    speed << 1,
  ];
  return fields.map((byte, index) => byte | byteOf(flags, NODE_BITS[index]));
}

export function linkFromBytes(area: number, id: number, f0: number, f1: number, f2: number, length: number): YndLink {
  return {
    area,
    id,
    lanesForward: f2 >> 5,
    lanesBack: (f2 >> 2) & 7,
    width: f1 >> 4 === 15 ? -1 : f1 >> 4,
    flags: L0[f0] | L1[f1] | L2[f2],
    length,
    tilt: (f0 >> 2) & 31,
    tiltFalloff: (f0 >> 7) | ((f1 & 1) << 1),
    deadEnd: (f1 >> 2) & 3,
  };
}

/** Flags0 to Flags2. */
export function yndLinkFlagBytes(link: YndLink): number[] {
  if (!link) throw wrongArgument(link, "a link record", "link");
  const { flags, tilt, tiltFalloff, deadEnd, width, lanesBack, lanesForward } = link;
  return [
    byteOf(flags, LINK_BITS[0]) | (tilt << 2) | ((tiltFalloff & 1) << 7),
    byteOf(flags, LINK_BITS[1]) | (tiltFalloff >> 1) | (deadEnd << 2) | ((width & 15) << 4),
    byteOf(flags, LINK_BITS[2]) | (lanesBack << 2) | (lanesForward << 5),
  ];
}

function flagsByByte(bits: number[]): Int32Array {
  return Int32Array.from({ length: 256 }, (_, byte) =>
    bits.reduce((flags, flag, bit) => ((byte >> bit) & 1 ? flags | flag : flags), 0),
  );
}

function byteOf(flags: number, bits: number[]): number {
  let byte = 0;
  for (let bit = 0; bit < bits.length; bit++) if (flags & bits[bit]) byte |= 1 << bit;
  return byte;
}
