// What a mod changes, as a list of single values. Nodes are known by position, so that ids do not matter.

import { toHex } from "../../../base/wording.js";
import type { DraftNode } from "../edit/draft.js";
import { YndEditor } from "../edit/editor.js";
import { GtaVLinkFlags, GtaVNodeFlags, HALF_DISABLED } from "../model/fields.js";
import { describePosition } from "../model/grid.js";
import { matchNodes, placeKeyOf } from "../model/match-nodes.js";
import { YndNetwork } from "../model/network.js";
import {
  describeHeightMap,
  heightMapsOf,
  isJunction,
  type YndAddress,
  type YndLink,
  type YndNode,
  type YndSquare,
} from "../model/square.js";

// The values of a node and of a link record that can be edited apart from one another. Each flag is one.

export interface EditableField<State> {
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
): EditableField<State>[] {
  return keys.map((name) => ({
    name,
    get: (state) => of(state)[name],
    copy(from, to) {
      of(to)[name] = of(from)[name];
    },
    ...more,
  }));
}

function flagFields<State>(
  of: (state: State) => { flags: number },
  masks: Record<string, number>,
): EditableField<State>[] {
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

const nodeOf = ({ node }: DraftNode): DraftNode["node"] => node;
const itself = (link: YndLink): YndLink => link;
const { OriginallyEnabled: _original, CurrentlyEnabled: _current, ...NODE_FLAGS } = GtaVNodeFlags;

const NODE_FIELDS: readonly EditableField<DraftNode>[] = [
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

const LINK_FIELDS: readonly EditableField<YndLink>[] = [
  ...numberFields(itself, ["lanesForward", "lanesBack", "width", "length"]),
  ...flagFields(itself, GtaVLinkFlags),
  ...numberFields(itself, ["tilt", "tiltFalloff"], { isOneSided: true }),
  ...numberFields(itself, ["deadEnd"], DERIVED),
];

/** A node, by what it is in the base. */
export interface NodeRef {
  /** `AREA:ID` in the base, or for a new node its place. Equal for the same node in two mods. */
  readonly key: string;
  /** For messages. */
  readonly name: string;
  readonly area: number;
  /** Undefined for a new node. */
  readonly address?: YndAddress;
}

interface EditOf<State> {
  /** Equal for edits of the same value. */
  readonly key: string;
  readonly node: NodeRef;
  /** Undefined where the whole is added or removed. */
  readonly field?: EditableField<State>;
  readonly before?: State;
  readonly after?: State;
  /** It follows from other edits, so it is never listed and never clashes. */
  readonly isQuiet: boolean;
}

export type NodeEdit = EditOf<DraftNode> & { readonly target?: undefined };
/** Of one record. Where two nodes are linked several times, `rank` counts the earlier records. */
export type LinkEdit = EditOf<YndLink> & { readonly target: NodeRef; readonly rank: number };
export type ModEdit = NodeEdit | LinkEdit;

export interface ModEdits {
  readonly edits: ModEdit[];
  /** What repairing the mod over the base had to say. */
  readonly repair: { readonly changes: readonly string[]; readonly warnings: readonly string[] };
}

/** The mod is repaired first, so that stale ids do not pass for edits. */
export function editsOf(base: YndNetwork, squares: readonly YndSquare[]): ModEdits {
  const near = neighbourhood(base, squares);
  const editor = new YndEditor(near.with(squares));
  editor.repair();
  const { network: mod, changed } = editor.finish();
  const areas = [...new Set([...squares, ...changed].map(({ area }) => area))].sort((a, b) => a - b);
  const [before, after] = [statesOf(near, areas), statesOf(mod, areas)];
  const twins = matchNodes(
    { nodes: [...before.keys()], targetOf: (link) => near.node(link) },
    { nodes: [...after.keys()], targetOf: (link) => mod.node(link) },
  );

  const refAt = ({ area, id }: YndAddress): NodeRef => {
    const name = base.nameOf({ area, id });
    return { key: name, name, area, address: { area, id } };
  };
  const refs = new Map<YndNode | undefined, NodeRef>();
  for (const [old, now] of twins) refs.set(now, refAt((before.get(old) as DraftNode).address));
  const copies = new Map<string, number>();
  const added = [...after.values()].filter(({ node }) => !refs.has(node));
  for (const { node, address } of added) {
    const copy = copies.get(placeKeyOf(node)) ?? 0;
    copies.set(placeKeyOf(node), copy + 1);
    refs.set(node, { key: `${placeKeyOf(node)} ${copy}`, name: `at ${describePosition(node)}`, area: address.area });
  }
  const hasMoved = new Set(
    [...twins].filter(([old, now]) => placeKeyOf(old) !== placeKeyOf(now)).map(([, now]) => refs.get(now)?.key),
  );

  const edits: ModEdit[] = [];
  const compare = (node: NodeRef, old: DraftNode | undefined, now: DraftNode | undefined): void => {
    for (const edit of editsBetween(node.key, NODE_FIELDS, old, now)) {
      const followsLinks =
        edit.field?.name === "Junction" && now && old && isJunction(old.node) !== isJunction(now.node);
      edits.push({ ...edit, node, isQuiet: edit.isQuiet || followsLinks === true });
    }
    if (!now) return;
    // The links of a removed node go with it.
    const isKept = (link: YndLink): boolean =>
      !before.has(near.node(link) as YndNode) || twins.has(near.node(link) as YndNode);
    const earlier = byTarget(old?.node.links.filter(isKept) ?? [], refAt);
    const later = byTarget(now.node.links, (link) => refs.get(mod.node(link)) ?? refAt(link));
    for (const [key, { target, rank }] of new Map([...earlier, ...later])) {
      for (const edit of editsBetween(
        `${node.key} > ${key}`,
        LINK_FIELDS,
        earlier.get(key)?.link,
        later.get(key)?.link,
      )) {
        const isMirror =
          !edit.field?.isOneSided && node.key > target.key && (!target.address || !base.lacks(target.area));
        const followsMove =
          edit.field?.name === "length" && (hasMoved.has(node.key) || hasMoved.has(target.key) || !edit.before);
        edits.push({ ...edit, node, target, rank, isQuiet: edit.isQuiet || isMirror || followsMove });
      }
    }
  };
  for (const [node, old] of before) compare(refAt(old.address), old, after.get(twins.get(node) as YndNode));
  for (const now of added) compare(refs.get(now.node) as NodeRef, undefined, now);
  return { edits, repair: editor };
}

/** The base's squares that these replace or link to. The rest of the map cannot differ, and would only cost time. */
function neighbourhood(base: YndNetwork, squares: readonly YndSquare[]): YndNetwork {
  const areas = new Set(squares.map(({ area }) => area));
  for (const square of squares.flatMap((own) => [own, base.square(own.area) ?? own])) {
    for (const { links } of square.content.nodes) for (const { area } of links) areas.add(area);
  }
  return new YndNetwork(
    base.squares.filter(({ area }) => areas.has(area)),
    base.isIsland,
  );
}

function statesOf(network: YndNetwork, areas: readonly number[]): Map<YndNode, DraftNode> {
  const states = new Map<YndNode, DraftNode>();
  for (const { area, content } of areas.flatMap((area) => network.square(area) ?? [])) {
    const maps = heightMapsOf(content);
    for (const [id, node] of content.nodes.entries()) {
      states.set(node, { address: { area, id }, node, destination: area, heightMaps: maps.get(id) ?? [] });
    }
  }
  return states;
}

function byTarget(
  links: readonly YndLink[],
  refOf: (link: YndLink) => NodeRef,
): Map<string, { link: YndLink; target: NodeRef; rank: number }> {
  const records = new Map<string, { link: YndLink; target: NodeRef; rank: number }>();
  for (const link of links) {
    const target = refOf(link);
    let rank = 0;
    while (records.has(`${target.key} #${rank}`)) rank++;
    records.set(`${target.key} #${rank}`, { link, target, rank });
  }
  return records;
}

/** What is added also has an edit for each field, so that two mods that add it can be compared. */
function editsBetween<State>(
  key: string,
  fields: readonly EditableField<State>[],
  before?: State,
  after?: State,
): Omit<EditOf<State>, "node">[] {
  const whole = before && after ? [] : [{ key, before, after, isQuiet: false }];
  const changed = after ? fields.filter(({ get }) => !before || get(before) !== get(after)) : [];
  return [
    ...whole,
    ...changed.map((field) => ({
      key: `${key} ${field.name}`,
      field,
      before,
      after,
      isQuiet: field.isDerived === true,
    })),
  ];
}

/** What the edit makes of its value. */
export function resultOf({ field, after }: ModEdit): string | number {
  return after && field ? (field as EditableField<typeof after>).get(after) : after ? "added" : "removed";
}
