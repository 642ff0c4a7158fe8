// What every way of colouring has in common.

import { formatCount } from "../../base/wording.js";
import { NETWORKS, type Network } from "../../graph/graph.js";
import { NETWORK_STYLES } from "./colours.js";

export interface Style {
  /** For the legend. Empty to leave it out. */
  readonly label: string;
  readonly colour: string;
  /** In pixels, when zoomed out. */
  readonly width: number;
  /** The legend keeps a group together, and starts with the highest. Default: 0. */
  readonly group?: number;
}

/** Styles in drawing order, and the position in them of each link and node. */
export interface Palette {
  readonly styles: readonly Style[];
  ofLink(link: number): number;
  ofNode?(node: number): number;
}

export const NETWORK_ORDER = Object.keys(NETWORK_STYLES) as Network[];
/** By position in NETWORKS. */
export const NETWORK_RANKS = NETWORKS.map((network) => NETWORK_ORDER.indexOf(network));

export interface Steps {
  readonly styles: Style[];
  /** −1 for a count of 0. */
  of(count: number): number;
}

/** Classes for counts from 1 to `most`. Traffic is far from even, so they widen quickly. */
export function stepsUpTo(
  most: number,
  ramp: readonly string[],
  describe: (range: string, isTop: boolean) => string,
): Steps {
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
