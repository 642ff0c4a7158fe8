import { OWNER_KINDS } from "../../save/paths/names.js";
import { limitOption, type OptionSpec, patchOption, READING_COMMANDS } from "../options.js";

const RAW_COMMANDS = ["info", "decode", "explain", "check", "diff", "patch", "encode"] as const;
const SELECTING_COMMANDS = ["decode", "patch", "view"] as const;

const SHARED_OPTIONS: OptionSpec[] = [
  { flags: "--lenient", description: "read delta codes 3 to 15 as the game does", commands: READING_COMMANDS },
  {
    flags: "--target <N>",
    description: "select the paths that use this entity, a road's lanes, or `none`",
    commands: SELECTING_COMMANDS,
    repeatable: true,
  },
  {
    flags: "--finding <RULE>",
    description: "select the paths about which `check` has this finding",
    commands: SELECTING_COMMANDS,
    repeatable: true,
  },
  patchOption("--set-flags <FLAGS>", "set these flags on every element of the selected paths"),
  patchOption("--clear-flags <FLAGS>", "clear these flags from every element of the selected paths"),
  patchOption("--retarget <OLD=NEW>", "replace a target; either may be `none`"),
  { flags: "--paths <FILE>", description: "put edited rows from `decode` back", commands: ["patch"] },
  patchOption("--canonicalize", "rewrite forms that the game reads but never writes"),
  {
    flags: "--allow-loss",
    description: "drop what an older layout has no place for; consent to a removal",
    commands: ["patch", "migrate", "encode"],
  },
  { flags: "--from <V>", description: "the version of the (first) raw file", commands: ["migrate", "diff"] },
  { flags: "--to <V>", description: "the version to write; default: the newest", commands: ["migrate"] },
  { flags: "--to <V>", description: "the version of the second raw file", commands: ["diff"] },
];

export const SAVE_OPTIONS: OptionSpec[] = [
  ...SHARED_OPTIONS,
  limitOption("save: buffer-size, table-size, total-size, entities, column-rows"),
  {
    flags: "--deep",
    description: "read every component that has a layout, the game's and any given",
    commands: ["check"],
  },
  patchOption("--repair", "mend the paths with a bad element or index; stuck and failed ones are left to the game"),
  patchOption("--repath", "make the game find the selected paths anew"),
  patchOption("--remove-component <NAME>", "take a component out of every entity; needs --allow-loss"),
  patchOption("--remove-mod <ASSEMBLY>", "take out a mod's components and systems; needs --allow-loss"),
  {
    flags: "--keep-ids",
    description: "give the copy the same ids as the original, and no .cok.cid",
    commands: ["patch", "migrate"],
  },
  ...[
    ["--from-layouts <OLD>", "the release of a mod that wrote the save; --layouts is the one that is to read it"],
    ["--set <FIELD=VALUE>", "the value of a new field"],
    ["--rename <OLD=NEW>", "the new name of a type, an assembly, a field or an enum's value"],
    ["--component <NAME>", "migrate only this component or system; can be repeated"],
  ].map(([flags, description]): OptionSpec => ({ flags, description, commands: ["migrate"], repeatable: true })),
  {
    flags: "--entity <N>",
    description: "select this entity's path",
    commands: [...SELECTING_COMMANDS, "explain"],
    repeatable: true,
  },
  {
    flags: "--owner <KIND>",
    description: `select by owner: ${OWNER_KINDS.join(", ")}`,
    commands: SELECTING_COMMANDS,
    repeatable: true,
  },
];

export const RAW_OPTIONS: OptionSpec[] = [
  ...SHARED_OPTIONS,
  limitOption("raw file: raw-size"),
  {
    flags: "--game-version <V>",
    description: "a raw file's version: a constant's name, a label such as 1.4.2f1, or the packed decimal",
    commands: RAW_COMMANDS,
  },
  {
    flags: "--framing <KIND>",
    description: "buffers (default), block (an i32 size in front) or elements (no counts)",
    commands: [...RAW_COMMANDS, "migrate"],
  },
  { flags: "--hex", description: "the raw file is hex text", commands: [...RAW_COMMANDS, "migrate"] },
  {
    flags: "--type <TYPE>",
    description: "path-element (default) or path-information",
    commands: [...RAW_COMMANDS, "migrate"],
  },
  {
    flags: "--buffer <N>",
    description: "select this buffer of a raw file, counted from 0",
    commands: ["decode", "patch"],
    repeatable: true,
  },
];
