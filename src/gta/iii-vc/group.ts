import { checkArgument } from "../../base/arguments.js";
import { FlagSet } from "../../text/flag-set.js";

/** The San Andreas leftovers are in Vice City's layout, so they count as `vc`. */
export type GroupGame = "iii" | "vc";
export const GROUP_GAMES: readonly GroupGame[] = ["iii", "vc"];
export const GROUP_GAME_TITLES: Readonly<Record<GroupGame, string>> = { iii: "GTA III", vc: "Vice City" };

/** In the order of Vice City's type numbers. */
export const GROUP_KINDS = ["pedestrian", "road", "water"] as const;
export type GroupKind = (typeof GROUP_KINDS)[number];

/** In the order of their numbers. */
export const GROUP_NODE_TYPES = ["null", "external", "internal"] as const;
export type GroupNodeType = (typeof GROUP_NODE_TYPES)[number];

/** The bits of a Vice City node's `flags`. */
export const GroupNodeFlags = { SwitchedOff: 1, Roadblock: 2, BetweenLevels: 4 } as const;
/** `GroupNodeFlags` from and to their names. */
export const GROUP_NODE_FLAGS = new FlagSet(GroupNodeFlags, 0x7fffffff);

export const GROUP_SIZE = 12;
/** File units in one world unit. */
export const FILE_UNITS = 16;

/** One node line, with its values as written. */
export interface GroupNode {
  type: GroupNodeType;
  /** The slot that this node is linked with, or -1. */
  next: number;
  /** Not 0: the link to `next` crosses a road. */
  cross: number;
  /** In sixteenths of a world unit, like `y` and `z`. */
  x: number;
  y: number;
  z: number;
  /** In world units. GTA III ignores it. */
  width: number;
  /** Lanes that enter the group here. */
  left: number;
  /** Lanes that leave the group here. */
  right: number;
  /** Vice City only, like `flags` and `spawnRate`. */
  speed?: number;
  flags?: number;
  spawnRate?: number;
  /** The 13th field of the San Andreas leftovers. */
  extra?: number;
  /** Where it was read. Writing ignores it. */
  line?: number;
}

export interface PathGroup {
  kind: GroupKind;
  /** -1 in a detached group, whose coordinates are absolute. */
  modelId: number;
  modelName?: string;
  /** Always 12, padding included. */
  nodes: GroupNode[];
  /** Where its header was read. Writing ignores it. */
  line?: number;
}

/** The fields after `type`, in file order. */
export const NUMBER_FIELDS = [
  "next",
  "cross",
  "x",
  "y",
  "z",
  "width",
  "left",
  "right",
  "speed",
  "flags",
  "spawnRate",
  "extra",
] as const;
export const NODE_FIELDS = ["type", ...NUMBER_FIELDS] as const;

/** Fields on a full line, without San Andreas's extra one. */
export const FIELD_COUNT: Readonly<Record<GroupGame, number>> = { iii: 9, vc: 12 };

const FLOAT_FIELDS: ReadonlySet<string> = new Set(["x", "y", "z", "width", "spawnRate"]);

export function isFloatField(field: string): boolean {
  return FLOAT_FIELDS.has(field);
}

/** Whether the games' f32 or i32 can hold the value. */
export function fitsField(field: string, value: number): boolean {
  return isFloatField(field) ? Number.isFinite(Math.fround(value)) : (value | 0) === value;
}

/** Padding. Its values also stand in for fields that a line leaves out. */
export function nullGroupNode(game: GroupGame): GroupNode {
  if (game !== "iii" && game !== "vc") checkArgument(game, GROUP_GAMES, "game");
  return game === "iii"
    ? { type: "null", next: -1, cross: 0, x: 0, y: 0, z: 0, width: 0, left: 0, right: 0 }
    : {
        type: "null",
        next: -1,
        cross: 0,
        x: 0,
        y: 0,
        z: 0,
        width: 0,
        left: 0,
        right: 0,
        speed: 0,
        flags: 0,
        spawnRate: 1,
      };
}

export type GraphName = "vehicle" | "pedestrian";

export function graphOf(kind: GroupKind): GraphName {
  return kind === "pedestrian" ? "pedestrian" : "vehicle";
}

/** The slot of the internal node that an external is tied to, or -1. */
export function tiedSlot(nodes: readonly GroupNode[], slot: number): number {
  const { next } = nodes[slot];
  if (next >= 0) return nodes[next]?.type === "internal" ? next : -1;
  return nodes.findIndex((node) => node.type === "internal" && node.next === slot);
}

/** Whether most nodes have a 13th field. */
export function isSanAndreas(groups: readonly PathGroup[]): boolean {
  let lead = 0;
  for (const { nodes } of groups) {
    for (const { type, extra } of nodes) if (type !== "null") lead += extra === undefined ? -1 : 1;
  }
  return lead > 0;
}

/** Equal for groups with equal values. */
export function groupKey({ kind, modelId, modelName, nodes }: PathGroup): string {
  return [kind, modelId, modelName, ...nodes.map((node) => NODE_FIELDS.map((field) => node[field]).join())].join(";");
}
