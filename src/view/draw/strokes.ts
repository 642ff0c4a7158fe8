// Sorts links and nodes into strokes by colour, for the page and the still picture alike.

import { NETWORKS } from "../../graph/graph.js";
import type { Scene } from "../scene.js";
import { COLOURS } from "./colours.js";
import { byFlag, byLinkNumber, byNetwork, byNodeNumber, byRoadNumber } from "./graph-palettes.js";
import type { Palette, Style } from "./palette.js";
import { byChange, byFlow, byUsage } from "./traffic-palettes.js";
import { countedPaths, type Passing } from "./usage.js";

/** The `flag` that colours roads by what changed since an earlier save. */
export const CHANGE = "change";

export interface Colouring {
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
    ? { Roads: [...(changes ? [CHANGE] : []), ...Object.keys(roads?.numbers ?? {})] }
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
