// Sorts links and nodes into strokes by colour, for the page and the still picture alike. Start at `strokesOf`.

import { formatCount } from "../../base/wording.js";
import { NETWORKS, type Network } from "../../graph/graph.js";
import { labelOfValue, type Scene, type SceneChanges, type ScenePaths, type SceneRoads } from "../scene.js";
import { COLOURS, NETWORK_STYLES, RAMPS } from "./colours.js";
import { countedPaths, flowsOf, linkUsage, type Passing } from "./usage.js";

/** The `flag` that colours roads by what changed since an earlier save. */
export const CHANGE = "change";

/** The `flag` that shows the transit lines, over roads without colours. */
export const TRANSIT = "transit";

interface Colouring {
  /** Networks that are not drawn. */
  readonly hidden?: readonly string[];
  /** The paths that count. Default: those of the owners that the scene does not hide. */
  readonly counted?: readonly number[];
  /** One of `colourChoices`. */
  readonly flag?: string;
  /** Shows these paths alone, whatever the flag. */
  readonly through?: Passing;
}

export interface Stroke extends Style {
  readonly links: Int32Array;
  readonly nodes: Int32Array;
}

/** What `flag` may name, under headings. */
export function colourChoices(scene: Scene): [heading: string, names: readonly string[]][] {
  const { graph, paths, roads, changes, linkNumbers = {} } = scene;
  const choices = paths
    ? {
        Roads: [...(changes ? [CHANGE] : []), ...Object.keys(roads?.numbers ?? {})],
        Lines: scene.transit ? [TRANSIT] : [],
      }
    : {
        "Link number": [...new Set(["lanes", ...Object.keys(linkNumbers)])],
        "Node number": Object.keys(graph.nodes.numbers),
        "Node flag": graph.nodes.flagNames,
        "Link flag": graph.links.flagNames,
      };
  return Object.entries(choices).filter(([, names]) => names.length > 0);
}

/** In drawing order, without those that are empty. */
export function strokesOf(scene: Scene, colouring: Colouring = {}): Stroke[] {
  const { nodes, links } = scene.graph;
  const shown = NETWORKS.map((network) => !colouring.hidden?.includes(network));
  const { styles, ofLink, ofNode } = paletteFor(scene, colouring);
  const linksOf = sortInto(styles.length, links.count, (link) => (shown[links.networks[link]] ? ofLink(link) : -1));
  const nodesOf = sortInto(styles.length, scene.paths ? 0 : nodes.count, (node) =>
    shown[nodes.networks[node]] ? (ofNode?.(node) ?? 0) : -1,
  );
  const strokes = styles.map((style, index): Stroke => ({ ...style, links: linksOf[index], nodes: nodesOf[index] }));
  // Coloured by use, a river would look like a road.
  const water = NETWORKS.indexOf("water");
  if (scene.paths && shown[water] && links.networks.includes(water)) {
    const [river] = sortInto(1, links.count, (link) => (links.networks[link] === water ? 0 : -1));
    strokes.unshift({ label: "waterway", colour: COLOURS.river, width: 12, links: river, nodes: new Int32Array() });
  }
  return strokes.filter((stroke) => stroke.links.length + stroke.nodes.length > 0);
}

function paletteFor(scene: Scene, { flag, counted, through }: Colouring): Palette {
  const { graph, paths, roads, changes, linkNumbers = {} } = scene;
  if (paths && through) return byFlow(scene, paths, through);
  if (flag === TRANSIT && scene.transit)
    return { styles: unusedStyles(""), ofLink: (link) => NETWORK_RANKS[graph.links.networks[link]] };
  if (flag === CHANGE && roads && changes) return byChange(scene, roads, changes);
  if (flag && Object.hasOwn(linkNumbers, flag)) return byLinkNumber(scene, flag, linkNumbers[flag]);
  if (flag && roads && Object.hasOwn(roads.numbers, flag)) return byRoadNumber(scene, flag, roads);
  if (paths) return byUsage(scene, paths, counted ?? countedPaths(paths, paths.hiddenOwners ?? []));
  if (!flag) return byNetwork(scene);
  if (Object.hasOwn(graph.nodes.numbers, flag)) return byNodeNumber(scene, flag);
  if (flag !== "lanes") return byFlag(scene, flag);
  const { forward, backward } = graph.links;
  return byLinkNumber(
    scene,
    flag,
    Float32Array.from(forward, (lanes, link) => lanes + backward[link]),
  );
}

/** The numbers below `count`, by the bin that each belongs in. Bin −1 is dropped. */
function sortInto(bins: number, count: number, binOf: (item: number) => number): Int32Array[] {
  const chosen = new Int8Array(count);
  const sizes = new Int32Array(bins);
  for (let item = 0; item < count; item++) {
    chosen[item] = binOf(item);
    if (chosen[item] >= 0) sizes[chosen[item]]++;
  }
  const sorted = Array.from(sizes, (size) => new Int32Array(size));
  for (let item = count - 1; item >= 0; item--)
    if (chosen[item] >= 0) sorted[chosen[item]][--sizes[chosen[item]]] = item;
  return sorted;
}

// What every way of colouring has in common.

interface Style {
  /** For the legend. Empty to leave it out. */
  readonly label: string;
  readonly colour: string;
  /** In pixels, when zoomed out. */
  readonly width: number;
  /** The legend keeps a group together, and starts with the highest. Default: 0. */
  readonly group?: number;
}

/** Styles in drawing order, and the position in them of each link and node. */
interface Palette {
  readonly styles: readonly Style[];
  ofLink(link: number): number;
  ofNode?(node: number): number;
}

const NETWORK_ORDER = Object.keys(NETWORK_STYLES) as Network[];
/** By position in NETWORKS. */
const NETWORK_RANKS = NETWORKS.map((network) => NETWORK_ORDER.indexOf(network));

interface Steps {
  readonly styles: Style[];
  /** −1 for a count of 0. */
  of(count: number): number;
}

/** Classes for counts from 1 to `most`. Traffic is far from even, so they widen quickly. */
function stepsUpTo(most: number, ramp: readonly string[], describe: (range: string, isTop: boolean) => string): Steps {
  const floors = [...new Set(ramp.map((_, step) => Math.ceil(1 + (most - 1) * (step / ramp.length) ** 2.5)))];
  const styles = floors.map((floor, step) => {
    const ceiling = (floors[step + 1] ?? most + 1) - 1;
    const shade = Math.round((step + 1) * (ramp.length / floors.length)) - 1;
    const label = describe(
      `${formatCount(floor)}${ceiling > floor ? `–${formatCount(ceiling)}` : ""}`,
      ceiling === most,
    );
    return { label, colour: ramp[shade], width: 0.8 + (1.4 * shade) / ramp.length };
  });
  const of = (count: number): number => {
    let step = floors.length - 1;
    while (step >= 0 && floors[step] > count) step--;
    return step;
  };
  return { styles, of };
}

/** At least 1. */
export function largestOf(counts: Int32Array): number {
  let most = 1;
  for (let at = 0; at < counts.length; at++) if (counts[at] > most) most = counts[at];
  return most;
}

// Colours by what the network itself says.

/** A number with more values than this is shown in ranges; or, if it is a hash, only as zero or not. */
const MOST_VALUES = 32;
const RANGES = 8;
const HASH_SIZE = 1e6;

function byNetwork({ graph: { nodes, links } }: Scene): Palette {
  const open = NETWORK_ORDER.map((label) => ({ label, ...NETWORK_STYLES[label] }));
  const closed = open.map(({ label, closed }) => ({ label: `${label}, disabled`, colour: closed, width: 0.6 }));
  const styleOf = (network: number, disabled: number): number => NETWORK_RANKS[network] + (disabled ? 0 : open.length);
  return {
    styles: [...closed, ...open],
    ofLink: (link) => styleOf(links.networks[link], nodes.disabled[links.from[link]] | nodes.disabled[links.to[link]]),
    ofNode: (node) => styleOf(nodes.networks[node], nodes.disabled[node]),
  };
}

function byFlag({ graph: { nodes, links } }: Scene, flag: string): Palette {
  const maskIn = (names: readonly string[]): number => (names.includes(flag) ? 1 << names.indexOf(flag) : 0);
  const [nodeMask, linkMask] = [maskIn(nodes.flagNames), maskIn(links.flagNames)];
  const ofNode = (node: number): number => (nodes.flags[node] & nodeMask ? 1 : 0);
  return {
    styles: [
      { label: "without it", colour: COLOURS.muted, width: 0.7 },
      { label: flag, colour: COLOURS.flagged, width: 1.4 },
    ],
    ofLink: (link) => (links.flags[link] & linkMask ? 1 : ofNode(links.from[link]) | ofNode(links.to[link])),
    ofNode,
  };
}

/** A link takes the higher value of its two ends. */
function byNodeNumber(scene: Scene, name: string): Palette {
  const { nodes, links } = scene.graph;
  const column = nodes.numbers[name];
  const { styles, of } = valueStyles(scene, name, column);
  return {
    styles,
    ofLink: (link) => of(Math.max(column[links.from[link]], column[links.to[link]])),
    ofNode: (node) => of(column[node]),
  };
}

function byLinkNumber(scene: Scene, name: string, column: Float32Array): Palette {
  const { styles, of } = valueStyles(scene, name, column);
  return { styles, ofLink: (link) => of(column[link]) };
}

function byRoadNumber(scene: Scene, name: string, { numbers, ofLink }: SceneRoads): Palette {
  const column = numbers[name];
  const { styles, of } = valueStyles(scene, name, column);
  return {
    styles: [{ label: "not on a road", colour: COLOURS.grid, width: 0.6 }, ...styles],
    ofLink: (link) => (ofLink[link] >= 0 && ofLink[link] < column.length ? 1 + of(column[ofLink[link]]) : 0),
  };
}

function valueStyles(
  scene: Scene,
  name: string,
  column: Iterable<number>,
): { styles: Style[]; of(value: number): number } {
  const values = [...new Set(column)].filter((value) => value !== 0).sort((a, b) => a - b);
  const zero = { label: `${name} ${labelOfValue(scene, name, 0)}`, colour: COLOURS.muted, width: 0.7 };
  if (values.length > MOST_VALUES && values[values.length - 1] > HASH_SIZE) {
    const other = { label: `${name} other than 0`, colour: COLOURS.flagged, width: 1.2 };
    return { styles: [zero, other], of: (value) => (value === 0 ? 0 : 1) };
  }
  const size = values.length > MOST_VALUES ? Math.ceil(values.length / RANGES) : 1;
  const count = Math.ceil(values.length / size);
  const styles = Array.from({ length: count }, (_, rank) => {
    const own = values.slice(rank * size, (rank + 1) * size);
    const ends = [...new Set([own[0], own[own.length - 1]])].map((value) => labelOfValue(scene, name, value));
    const hue = Math.round((260 * (count - 1 - rank)) / Math.max(count - 1, 1));
    return { label: `${name} ${ends.join(" to ")}`, colour: `hsl(${hue}, 85%, ${rank % 2 ? 72 : 60}%)`, width: 1.2 };
  });
  const byValue = new Map(values.map((value, index) => [value, 1 + Math.floor(index / size)]));
  return { styles: [zero, ...styles], of: (value) => byValue.get(value) ?? 0 };
}

// Colours by the paths of a save.

const unusedStyles = (label: string): Style[] =>
  NETWORK_ORDER.map((name) => ({
    label: name === "vehicle" ? label : "",
    colour: NETWORK_STYLES[name].unused,
    width: 0.7,
  }));

function byUsage({ graph: { links } }: Scene, paths: ScenePaths, counted: readonly number[]): Palette {
  const usage = linkUsage(paths, counted, links.count);
  const steps = stepsUpTo(largestOf(usage), RAMPS.usage, (range, isTop) =>
    isTop ? `${range} ${range === "1" ? "trip" : "trips"}` : range,
  );
  const unused = unusedStyles("unused");
  return {
    styles: [...unused, ...steps.styles],
    ofLink: (link) => (usage[link] ? unused.length + steps.of(usage[link]) : NETWORK_RANKS[links.networks[link]]),
  };
}

/** Where the paths through a place come from, and where they go. */
function byFlow({ graph: { links } }: Scene, paths: ScenePaths, through: Passing): Palette {
  const { coming, going } = flowsOf(paths, through, links.count);
  const most = Math.max(largestOf(coming), largestOf(going));
  const unused = unusedStyles("");
  const sides = twoSided(
    stepsUpTo(most, RAMPS.coming, (range) => `${range} coming`),
    stepsUpTo(most, RAMPS.going, (range) => `${range} going`),
  );
  return {
    styles: [...unused, ...sides.styles],
    ofLink: (link) => {
      const signed = coming[link] > going[link] ? -coming[link] : going[link];
      return signed ? unused.length + sides.of(signed) : NETWORK_RANKS[links.networks[link]];
    },
  };
}

function byChange(
  { graph: { links } }: Scene,
  { ofLink }: SceneRoads,
  { roads: { before, after } }: SceneChanges,
): Palette {
  const most = largestOf(after.map((trips, road) => (before[road] < 0 ? 0 : Math.abs(trips - before[road]))));
  const unused = unusedStyles("no change");
  const sides = twoSided(
    stepsUpTo(most, RAMPS.coming, (range) => `${range} fewer`),
    stepsUpTo(most, RAMPS.going, (range) => `${range} more`),
  );
  const styles = [...unused, ...sides.styles, { label: "new road", colour: COLOURS.added, width: 1.5, group: 3 }];
  return {
    styles,
    ofLink: (link) => {
      const road = ofLink[link] < after.length ? ofLink[link] : -1;
      if (road >= 0 && before[road] < 0) return styles.length - 1;
      const change = road < 0 ? 0 : after[road] - before[road];
      return change ? unused.length + sides.of(change) : NETWORK_RANKS[links.networks[link]];
    },
  };
}

/** For counts of either sign. The two alternate, so that a large one is drawn over a small one of the other. */
function twoSided(below: Steps, above: Steps): Steps {
  return {
    styles: below.styles.flatMap((style, step) => [
      { ...style, group: 1 },
      { ...above.styles[step], group: 2 },
    ]),
    of: (count) => 2 * above.of(Math.abs(count)) + (count > 0 ? 1 : 0),
  };
}
