// The flags of saves and raw files. Every command loads this, so it stays light.

import { PathpackError } from "../../base/errors.js";
import { FRAMINGS } from "../../layout/definition.js";
import { pathElementFlagSet } from "../../pathfind/components/flags.js";
import { type PathRule, SAVE_RULES } from "../../pathfind/rules.js";
import { OWNER_KINDS } from "../../save/paths/names.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { Request } from "../format.js";
import {
  badValue,
  choiceOf,
  type FlagValues,
  flagBits,
  limitOption,
  listed,
  parseInteger,
  READING_COMMANDS,
  repeated,
  single,
  toggle,
} from "../options.js";

const SELECTING = ["decode", "patch", "view"] as const;
const RAW = ["info", "decode", "explain", "check", "diff", "migrate", "patch", "encode"] as const;
const PATCH = ["patch"] as const;

function parseTarget(option: string, text: string): number {
  return /^(none|null)$/i.test(text) ? NO_ENTITY : parseInteger(option, text, -(2 ** 31), 2 ** 31 - 1);
}

function parseRetarget(option: string, text: string): [from: number, to: number] {
  const targets = text.split("=");
  if (targets.length !== 2) throw badValue(option, text, "OLD=NEW");
  return [parseTarget(option, targets[0]), parseTarget(option, targets[1])];
}

const BY_ELEMENTS = {
  target: listed(
    "--target <N>",
    "select the paths that use this entity, a road's lanes, or `none`",
    SELECTING,
    parseTarget,
  ),
  finding: listed(
    "--finding <RULE>",
    "select the paths about which `check` has this finding",
    SELECTING,
    choiceOf(Object.keys(SAVE_RULES) as PathRule[]),
  ),
};
const BY_ENTITY = {
  entity: listed("--entity <N>", "select this entity's path", [...SELECTING, "explain"], parseInteger),
  owner: listed("--owner <KIND>", `select by owner: ${OWNER_KINDS.join(", ")}`, SELECTING, choiceOf(OWNER_KINDS)),
};
const EDITS = {
  setFlags: flagBits(
    "--set-flags <FLAGS>",
    "set these flags on every element of the selected paths",
    pathElementFlagSet,
  ),
  clearFlags: flagBits(
    "--clear-flags <FLAGS>",
    "clear these flags from every element of the selected paths",
    pathElementFlagSet,
  ),
  retarget: listed("--retarget <OLD=NEW>", "replace a target; either may be `none`", PATCH, parseRetarget),
  paths: single("--paths <FILE>", "put edited rows from `decode` back", PATCH),
  canonicalize: toggle("--canonicalize", "rewrite forms that the game reads but never writes", PATCH),
};
const REPAIRS = {
  repair: toggle(
    "--repair",
    "mend the paths with a bad element or index; stuck and failed ones are left to the game",
    PATCH,
  ),
  repath: toggle("--repath", "make the game find the selected paths anew", PATCH),
};
export const REMOVAL_FLAGS = {
  removeComponent: repeated(
    "--remove-component <NAME>",
    "take a component out of every entity; needs --allow-loss",
    PATCH,
  ),
  removeMod: listed("--remove-mod <ASSEMBLY>", "take out a mod's components and systems; needs --allow-loss", PATCH),
};

const SHARED = {
  lenient: toggle("--lenient", "read delta codes 3 to 15 as the game does", READING_COMMANDS),
  ...BY_ELEMENTS,
  ...EDITS,
  allowLoss: toggle("--allow-loss", "drop what an older layout has no place for; consent to a removal", [
    "patch",
    "migrate",
    "encode",
  ]),
  from: single("--from <V>", "the version of the (first) raw file", ["migrate", "diff"]),
  to: single("--to <V>", "the version to write (default: the newest), or that of the second raw file", [
    "migrate",
    "diff",
  ]),
  component: single("--component <NAME>", "work on this component in place of the paths", RAW),
  layouts: repeated("--layouts <PATH>", "add layouts from a JSON file, a DLL, a .cs file or a folder of those", [
    ...READING_COMMANDS,
    "encode",
  ]),
  rows: single("--rows <FILE>", "put edited rows from `decode --component` back", PATCH),
  formatTags: single(
    "--format-tags <TAGS>",
    "a raw file's format tags: names, all or none (default: those of its version)",
    RAW,
  ),
  toFormatTags: single("--to-format-tags <TAGS>", "the format tags to write", ["migrate"]),
  ownVersion: single(
    "--own-version <N>",
    "the record's own version to write (default: its newest)",
    ["migrate"],
    parseInteger,
  ),
};
export const SAVE_FLAGS = {
  ...SHARED,
  saveLimits: limitOption("save: buffer-size, table-size, total-size, entities, column-rows"),
  deep: toggle("--deep", "read every component that has a layout, the game's and any given", ["check"]),
  noInstalled: toggle("--no-installed", "do not look for the installed game and mods", READING_COMMANDS),
  ...REPAIRS,
  ...REMOVAL_FLAGS,
  keepIds: toggle("--keep-ids", "give the copy the same ids as the original, and no .cok.cid", ["patch", "migrate"]),
  fromLayouts: repeated(
    "--from-layouts <OLD>",
    "the release of a mod that wrote the save; --layouts is the one that is to read it",
    ["migrate"],
  ),
  set: repeated("--set <FIELD=VALUE>", "the value of a new field", ["migrate"]),
  rename: repeated("--rename <OLD=NEW>", "the new name of a type, an assembly, a field or an enum's value", [
    "migrate",
  ]),
  components: repeated("--component <NAME>", "migrate only this component or system; can be repeated", ["migrate"]),
  ...BY_ENTITY,
};
export const RAW_FLAGS = {
  ...SHARED,
  rawLimits: limitOption("raw file: raw-size"),
  gameVersion: single(
    "--game-version <V>",
    "a raw file's version: a constant's name, a label such as 1.4.2f1, or the packed decimal",
    RAW.filter((command) => command !== "migrate"),
  ),
  framing: single(
    "--framing <KIND>",
    "buffers (default), block (an i32 size in front) or elements (no counts)",
    RAW,
    choiceOf(FRAMINGS),
  ),
  hex: toggle("--hex", "the raw file is hex text", RAW),
  type: single(
    "--type <TYPE>",
    "path-element (default) or path-information",
    RAW,
    choiceOf(["path-element", "path-information"]),
  ),
  buffer: listed(
    "--buffer <N>",
    "select this buffer or record of a raw file, counted from 0",
    ["decode", "patch"],
    parseInteger,
  ),
};

export const CS2_FLAGS = { ...SAVE_FLAGS, ...RAW_FLAGS };
export const SELECTION_FLAGS = { ...BY_ENTITY, ...BY_ELEMENTS };
export const RAW_EDIT_FLAGS = { ...EDITS, rows: SHARED.rows };
export const PATH_EDIT_FLAGS = { ...RAW_EDIT_FLAGS, ...REPAIRS };

/** The flags that can give a raw file's version. */
export type VersionFlag = "gameVersion" | "from" | "to";

export function flagsOf({ options }: Pick<Request, "options">): FlagValues<typeof CS2_FLAGS> {
  return options.of(CS2_FLAGS);
}

/** A flag about paths would do nothing for another component, so it is refused. */
export function refuseStrayFlags(request: Request, isPaths: boolean): void {
  const { rows, paths, components = [], fromLayouts } = flagsOf(request);
  if (rows !== undefined && paths !== undefined) throw new PathpackError("usage", "give --rows or --paths, not both");
  if (components.length > 1 && !fromLayouts) throw new PathpackError("usage", "--component can be given only once");
  const stray = request.options.firstOf({ ...BY_ELEMENTS, ...EDITS, ...REPAIRS, ...REMOVAL_FLAGS });
  if (isPaths || !stray) return;
  throw new PathpackError("usage", `${stray} does not go with --component, except for PathElement`, {
    hint: paths === undefined ? undefined : "a component's rows go with --rows",
  });
}
