import { PathpackError } from "../../base/errors.js";
import { MAX_LINES } from "../../gta/exact-text.js";
import { GTA_V_SIZE_LIMITS } from "../../gta/v/model/limits.js";
import { type YndNetwork, yndNetworks } from "../../gta/v/model/network.js";
import type { YndSquare } from "../../gta/v/model/square.js";
import type { Options } from "../options.js";

const LIMITS = { ...GTA_V_SIZE_LIMITS, "total-size": 128 * 2 ** 20, "input-lines": MAX_LINES };
export type Limits = typeof LIMITS;

export function limitsOf(options: Options): Limits {
  return options.limits(LIMITS);
}

export function chosenNetwork(options: Options): "mainland" | "island" | undefined {
  return options.choice("network", ["mainland", "island"]);
}

/** The mainland first. */
export function chosenNetworks(squares: readonly YndSquare[], options: Options): YndNetwork[] {
  const name = chosenNetwork(options);
  const networks = yndNetworks(squares).filter(({ isIsland }) => !name || isIsland === (name === "island"));
  if (networks.length > 0) return networks;
  throw new PathpackError("not-found", `the input has no squares${name ? ` of the ${name}` : ""}`);
}
