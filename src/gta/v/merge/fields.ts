// The values of a node and of a link record that can be edited apart from one another. Each flag is one.

import { toHex } from "../../../base/wording.js";
import type { DraftNode } from "../edit/draft.js";
import { GtaVLinkFlags, GtaVNodeFlags, HALF_DISABLED } from "../model/fields.js";
import { describePosition } from "../model/grid.js";
import { describeHeightMap, type YndLink } from "../model/square.js";

export type NodeState = DraftNode;

export interface Field<State> {
  readonly name: string;
  /** For comparing, and for messages. */
  get(state: State): string | number;
  copy(from: State, to: State): void;
  /** The game's compiler or an editor works it out from the rest. */
  readonly isDerived?: boolean;
  /** Of a record: the other end has a value of its own. */
  readonly isOneSided?: boolean;
}

const DERIVED = { isDerived: true };

function numberFields<State, Key extends string>(
  of: (state: State) => Record<Key, number>,
  keys: Key[],
  more = {},
): Field<State>[] {
  return keys.map((name) => ({
    name,
    get: (state) => of(state)[name],
    copy(from, to) {
      of(to)[name] = of(from)[name];
    },
    ...more,
  }));
}

function flagFields<State>(of: (state: State) => { flags: number }, masks: Record<string, number>): Field<State>[] {
  return Object.entries(masks).map(([name, mask]) => ({
    name,
    get(state) {
      const bits = of(state).flags & mask;
      return bits === 0 ? "off" : bits & (bits - 1) ? "half on" : "on";
    },
    copy(from, to) {
      of(to).flags = (of(to).flags & ~mask) | (of(from).flags & mask);
    },
  }));
}

const nodeOf = ({ node }: NodeState): NodeState["node"] => node;
const itself = (link: YndLink): YndLink => link;
const { OriginallyEnabled: _original, CurrentlyEnabled: _current, ...NODE_FLAGS } = GtaVNodeFlags;

export const NODE_FIELDS: readonly Field<NodeState>[] = [
  {
    name: "position",
    get: ({ node }) => describePosition(node),
    copy({ node: { x, y, z }, destination }, to) {
      Object.assign(to.node, { x, y, z });
      to.destination = destination;
    },
  },
  ...flagFields(nodeOf, { ...NODE_FLAGS, Disabled: GtaVNodeFlags.Disabled | HALF_DISABLED }),
  ...numberFields(nodeOf, ["speed", "special", "density", "street"]),
  ...numberFields(nodeOf, ["group", "heuristic", "deadEnd"], DERIVED),
  {
    name: "height map",
    get: ({ heightMaps = [] }) => heightMaps.map(describeHeightMap).join(" and ") || "none",
    copy({ heightMaps }, to) {
      to.heightMaps = heightMaps;
    },
  },
  {
    name: "reserved",
    get: ({ node }) => (node.reserved ? toHex(node.reserved) : "none"),
    copy({ node }, to) {
      to.node.reserved = node.reserved;
    },
  },
];

export const LINK_FIELDS: readonly Field<YndLink>[] = [
  ...numberFields(itself, ["lanesForward", "lanesBack", "width", "length"]),
  ...flagFields(itself, GtaVLinkFlags),
  ...numberFields(itself, ["tilt", "tiltFalloff"], { isOneSided: true }),
  ...numberFields(itself, ["deadEnd"], DERIVED),
];
