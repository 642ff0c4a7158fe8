import type { BufferSelection } from "../../pathfind/edit/select.js";
import { PATH_RULES, type PathRule } from "../../pathfind/rules.js";
import { OWNER_KINDS } from "../../save/paths/owners.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { matchingPaths, type PathSelection, resolveSelection } from "../../save/paths/select.js";
import type { Save } from "../../save/save.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { type Options, parseInteger } from "../options.js";

export const SELECTION_FLAGS = ["entity", "owner", "target", "finding"];

export function selectionFrom(options: Options): PathSelection {
  return {
    ...bufferSelectionFrom(options),
    entities: options.list("entity")?.map((text) => parseInteger("entity", text)),
    owners: options.choices("owner", OWNER_KINDS),
  };
}

/** The same, with a road, a line or a stop among the targets standing for its lanes or waypoints too. */
export async function selectionIn(save: Save, options: Options): Promise<PathSelection> {
  const selection = selectionFrom(options);
  if (!selection.targets) return selection;
  const { partsOfPlaces } = await import("../../save/transit/parts-of-places.js");
  return { ...selection, targets: [...selection.targets, ...(await partsOfPlaces(save, selection.targets))] };
}

/** The numbers of the buffers that the flags select. */
export async function selectedPaths(paths: SavePaths, options: Options): Promise<number[]> {
  return matchingPaths(paths, await resolveSelection(paths.save, await selectionIn(paths.save, options), paths));
}

export function bufferSelectionFrom(options: Options): BufferSelection {
  return {
    buffers: options.list("buffer")?.map((text) => parseInteger("buffer", text)),
    findings: options.choices("finding", Object.keys(PATH_RULES) as PathRule[]),
    targets: options.list("target")?.map((text) => parseTarget("target", text)),
  };
}

export function parseTarget(option: string, text: string): number {
  return /^(none|null)$/i.test(text) ? NO_ENTITY : parseInteger(option, text, -(2 ** 31), 2 ** 31 - 1);
}
