// game.json is the output of `pathpack convert LISTING -o game.json` for a listing of game 1.4.2f1, without its keys
// `assembly` and `unfollowed`.

import type { LayoutSet } from "../definition.js";
import { layoutsFromData } from "../layout-file.js";
import { withLaterBuilds } from "./later-builds.js";

/** The build of the game that the catalogue describes. */
export const CATALOGUE_BUILD = "1.4.2f1";

let catalogue: Promise<LayoutSet> | undefined;

/**
 * The layouts of all the game's components and of 40 of its systems, and its enums. The data is loaded at the first call.
 *
 * @example
 * const { layouts } = await loadCatalogue();
 * const lane = layouts.find(({ name }) => name === "Game.Net.Lane");
 */
export function loadCatalogue(): Promise<LayoutSet> {
  catalogue ??= import("./game.json", { with: { type: "json" } }).then((file) =>
    withLaterBuilds(layoutsFromData(file.default)),
  );
  return catalogue;
}
