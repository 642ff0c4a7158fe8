// Sorts links into strokes by colour, for the page and the still picture alike.

import { formatCount } from "../base/wording.js";
import { NETWORKS, type Network, type PathGraph } from "../graph/graph.js";
import type { Scene, ScenePaths } from "./scene.js";

export const COLOURS = {
  background: "#0d1420",
  grid: "#1f2b3f",
  gridLabel: "#4a5c78",
  text: "#e6ecf5",
  faintText: "#93a3ba",
  arrow: "#ffffff",
  route: "#ff3d9a",
  selection: "#5ff5c8",
  error: "#ff5555",
  warning: "#8be9ff",
  river: "#12294a",
  muted: "#35435a",
  flagged: "#ff6a3d",
};

const NETWORK_STYLES: Record<Network, { colour: string; closed: string; unused: string; width: number }> = {
  other: { colour: "#8894a8", closed: "#3a4558", unused: "#222c3c", width: 0.6 },
  water: { colour: "#3f9bff", closed: "#25548f", unused: "#1d4573", width: 0.8 },
  pedestrian: { colour: "#4fc48a", closed: "#2b6b52", unused: "#24483f", width: 0.6 },
  track: { colour: "#c9a2ff", closed: "#5d4d80", unused: "#463d63", width: 0.9 },
  vehicle: { colour: "#ffcb6b", closed: "#7a6a52", unused: "#34425a", width: 1.1 },
};
const USAGE_COLOURS = ["#5145a8", "#8a42b0", "#c4479a", "#ee5f73", "#ff8f50", "#ffc457", "#fff3a8"];
/** A number with more values than this, such as a hash, is shown only as zero or not. */
const MOST_VALUES = 32;

export interface Colouring {
  /** Networks that are not drawn. */
  readonly hidden?: ReadonlySet<string>;
  /** Owners whose paths are not counted. */
  readonly hiddenOwners?: ReadonlySet<string>;
  /** A node's or a link's flag to pick out, or one of the nodes' numbers. */
  readonly flag?: string;
}

export interface Stroke {
  readonly label: string;
  readonly colour: string;
  /** In pixels, when zoomed out. */
  readonly width: number;
  readonly links: number[];
  readonly nodes: number[];
}

/** What `flag` may name, under headings. */
export function colourChoices({ nodes, links }: PathGraph): [heading: string, names: readonly string[]][] {
  const choices = {
    "Node flag": nodes.flagNames,
    "Node number": Object.keys(nodes.numbers),
    "Link flag": links.flagNames,
  };
  return Object.entries(choices).filter(([, names]) => names.length > 0);
}

/** In drawing order, without those that are empty. */
export function strokesOf(scene: Scene, colouring: Colouring = {}): Stroke[] {
  const { nodes, links } = scene.graph;
  const shown = NETWORKS.map((network) => !colouring.hidden?.has(network));
  const rule = ruleFor(scene, colouring);
  for (let link = 0; link < links.count; link++) if (shown[links.networks[link]]) rule.ofLink(link).links.push(link);
  for (let node = 0; node < nodes.count; node++) if (shown[nodes.networks[node]]) rule.ofNode?.(node).nodes.push(node);
  // Coloured by use, a river would look like a road.
  const river = stroke("waterway", COLOURS.river, 12);
  const water = NETWORKS.indexOf("water");
  if (scene.paths && shown[water])
    for (const [link, own] of links.networks.entries()) if (own === water) river.links.push(link);
  return [river, ...rule.strokes].filter((each) => each.links.length + each.nodes.length > 0);
}

/** For each link, how many of the counted paths use it. */
function usageOf(linkCount: number, paths: ScenePaths, hiddenOwners?: ReadonlySet<string>): Int32Array {
  const usage = new Int32Array(linkCount);
  const lastPath = new Int32Array(linkCount).fill(-1);
  const { offsets, places, owners, ownerNames } = paths;
  for (let path = 0; path < owners.length; path++) {
    if (hiddenOwners?.has(ownerNames[owners[path]])) continue;
    for (let at = offsets[path]; at < offsets[path + 1]; at++) {
      const link = places[at];
      if (link >= linkCount || lastPath[link] === path) continue;
      lastPath[link] = path;
      usage[link]++;
    }
  }
  return usage;
}

interface Rule {
  strokes: Stroke[];
  ofLink(link: number): Stroke;
  ofNode?(node: number): Stroke;
}

function ruleFor(scene: Scene, colouring: Colouring): Rule {
  const { flag } = colouring;
  if (scene.paths) return byUsage(scene, scene.paths, colouring);
  if (!flag) return byNetwork(scene);
  return Object.hasOwn(scene.graph.nodes.numbers, flag) ? byNumber(scene, flag) : byFlag(scene, flag);
}

function stroke(label: string, colour: string, width: number): Stroke {
  return { label, colour, width, links: [], nodes: [] };
}

/** By position in NETWORKS, and in drawing order. */
function networkStrokes(make: (network: Network) => Stroke): [Stroke[], Stroke[]] {
  const strokes = NETWORKS.map(make);
  return [strokes, (Object.keys(NETWORK_STYLES) as Network[]).map((network) => strokes[NETWORKS.indexOf(network)])];
}

function byNetwork({ graph: { nodes, links } }: Scene): Rule {
  const [open, openOrder] = networkStrokes((name) =>
    stroke(name, NETWORK_STYLES[name].colour, NETWORK_STYLES[name].width),
  );
  const [closed, closedOrder] = networkStrokes((name) => stroke(`${name}, disabled`, NETWORK_STYLES[name].closed, 0.6));
  return {
    strokes: [...closedOrder, ...openOrder],
    ofLink: (link) =>
      (nodes.disabled[links.from[link]] || nodes.disabled[links.to[link]] ? closed : open)[links.networks[link]],
    ofNode: (node) => (nodes.disabled[node] ? closed : open)[nodes.networks[node]],
  };
}

function byFlag({ graph: { nodes, links } }: Scene, flag: string): Rule {
  const [without, flagged] = [stroke("without it", COLOURS.muted, 0.7), stroke(flag, COLOURS.flagged, 1.4)];
  const maskIn = (names: readonly string[]): number => (names.includes(flag) ? 1 << names.indexOf(flag) : 0);
  const [nodeMask, linkMask] = [maskIn(nodes.flagNames), maskIn(links.flagNames)];
  const atEitherEnd = (link: number): number =>
    (nodes.flags[links.from[link]] | nodes.flags[links.to[link]]) & nodeMask;
  return {
    strokes: [without, flagged],
    ofLink: (link) => (links.flags[link] & linkMask || atEitherEnd(link) ? flagged : without),
    ofNode: (node) => (nodes.flags[node] & nodeMask ? flagged : without),
  };
}

/** A link takes the higher value of its two ends. */
function byNumber({ graph: { nodes, links } }: Scene, name: string): Rule {
  const column = nodes.numbers[name];
  const values = [...new Set(column)].filter((value) => value !== 0).sort((a, b) => a - b);
  const [zero, other] = [stroke(`${name} 0`, COLOURS.muted, 0.7), stroke(`${name} other than 0`, COLOURS.flagged, 1.2)];
  const byValue = new Map([[0, zero]]);
  for (const [rank, value] of (values.length > MOST_VALUES ? [] : values).entries()) {
    const hue = Math.round((300 * (values.length - 1 - rank)) / values.length);
    byValue.set(value, stroke(`${name} ${value}`, `hsl(${hue}, 85%, ${rank % 2 ? 72 : 55}%)`, 1.2));
  }
  return {
    strokes: [...byValue.values(), other],
    ofLink: (link) => byValue.get(Math.max(column[links.from[link]], column[links.to[link]])) ?? other,
    ofNode: (node) => byValue.get(column[node]) ?? other,
  };
}

function byUsage({ graph: { links } }: Scene, paths: ScenePaths, { hiddenOwners }: Colouring): Rule {
  const usage = usageOf(links.count, paths, hiddenOwners);
  const most = usage.reduce((max, count) => Math.max(max, count), 1);
  // Traffic is far from even, so the classes grow geometrically.
  const floors = [...new Set(USAGE_COLOURS.map((_, step) => Math.ceil(most ** (step / USAGE_COLOURS.length))))];
  const used = floors.map((floor, step) => {
    const ceiling = (floors[step + 1] ?? most + 1) - 1;
    const shade = Math.round((step + 1) * (USAGE_COLOURS.length / floors.length)) - 1;
    const label = `${formatCount(floor)}${ceiling > floor ? ` to ${formatCount(ceiling)}` : ""} path${ceiling > 1 ? "s" : ""}`;
    return stroke(label, USAGE_COLOURS[shade], 0.8 + 0.2 * shade);
  });
  const [unused, unusedOrder] = networkStrokes((name) => stroke(`${name}, unused`, NETWORK_STYLES[name].unused, 0.7));
  return {
    strokes: [...unusedOrder, ...used],
    ofLink: (link) => used[floors.findLastIndex((floor) => floor <= usage[link])] ?? unused[links.networks[link]],
  };
}
