import { PATH_RULES, type PathRule } from "../../pathfind/edit/check.js";
import { OWNER_KINDS } from "../../save/paths/owners.js";
import type { PathSelection } from "../../save/paths/select.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { type Options, parseInteger } from "../options.js";

export function selectionFrom(options: Options): PathSelection {
  return {
    entities: options.list("entity")?.map((text) => parseInteger("entity", text)),
    buffers: options.list("buffer")?.map((text) => parseInteger("buffer", text)),
    findings: options.choices("finding", Object.keys(PATH_RULES) as PathRule[]),
    owners: options.choices("owner", OWNER_KINDS),
    targets: options.list("target")?.map((text) => parseTarget("target", text)),
  };
}

export function parseTarget(option: string, text: string): number {
  return /^(none|null)$/i.test(text) ? NO_ENTITY : parseInteger(option, text, -(2 ** 31), 2 ** 31 - 1);
}
