import { PATH_RULES, type PathRule } from "../../pathfind/edit/check.js";
import type { BufferSelection } from "../../pathfind/edit/select.js";
import { OWNER_KINDS } from "../../save/paths/owners.js";
import type { PathSelection } from "../../save/paths/select.js";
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
