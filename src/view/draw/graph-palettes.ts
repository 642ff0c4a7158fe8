// Colours by what the network itself says.

import { labelOfValue, type Scene, type SceneRoads } from "../scene.js";
import { COLOURS, NETWORK_STYLES } from "./colours.js";
import { NETWORK_ORDER, NETWORK_RANKS, type Palette, type Style } from "./palette.js";

/** A number with more values than this is shown in ranges; or, if it is a hash, only as zero or not. */
const MOST_VALUES = 32;
const RANGES = 8;
const HASH_SIZE = 1e6;

export function byNetwork({ graph: { nodes, links } }: Scene): Palette {
  const open = NETWORK_ORDER.map((label) => ({ label, ...NETWORK_STYLES[label] }));
  const closed = open.map(({ label, closed }) => ({ label: `${label}, disabled`, colour: closed, width: 0.6 }));
  const styleOf = (network: number, disabled: number): number => NETWORK_RANKS[network] + (disabled ? 0 : open.length);
  return {
    styles: [...closed, ...open],
    ofLink: (link) => styleOf(links.networks[link], nodes.disabled[links.from[link]] | nodes.disabled[links.to[link]]),
    ofNode: (node) => styleOf(nodes.networks[node], nodes.disabled[node]),
  };
}

export function byFlag({ graph: { nodes, links } }: Scene, flag: string): Palette {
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
export function byNodeNumber(scene: Scene, name: string): Palette {
  const { nodes, links } = scene.graph;
  const column = nodes.numbers[name];
  const { styles, of } = valueStyles(scene, name, column);
  return {
    styles,
    ofLink: (link) => of(Math.max(column[links.from[link]], column[links.to[link]])),
    ofNode: (node) => of(column[node]),
  };
}

export function byLinkNumber(scene: Scene, name: string, column: Float32Array): Palette {
  const { styles, of } = valueStyles(scene, name, column);
  return { styles, ofLink: (link) => of(column[link]) };
}

export function byRoadNumber(scene: Scene, name: string, { numbers, ofLink }: SceneRoads): Palette {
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
