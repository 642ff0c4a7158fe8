import { PathpackError } from "../../../base/errors.js";
import { type OptionSpec, type Options, optionName, READING_COMMANDS } from "../../options.js";

const COMMANDS = ["info", "decode", "explain", "check", "diff", "migrate", "patch", "encode"] as const;

export const COMPONENT_OPTIONS: OptionSpec[] = [
  { flags: "--component <NAME>", description: "work on this component in place of the paths", commands: COMMANDS },
  {
    flags: "--layouts <PATH>",
    description: "add layouts from a JSON file, a .cs file or a folder of C#",
    commands: [...READING_COMMANDS, "encode"],
    repeatable: true,
  },
  { flags: "--rows <FILE>", description: "put edited rows from `decode --component` back", commands: ["patch"] },
  {
    flags: "--format-tags <TAGS>",
    description: "a raw file's format tags: names, all or none (default: those of its version)",
    commands: COMMANDS,
  },
  { flags: "--to-format-tags <TAGS>", description: "the format tags to write", commands: ["migrate"] },
  {
    flags: "--own-version <N>",
    description: "the record's own version to write (default: its newest)",
    commands: ["migrate"],
  },
];

/** The flags of saves and raw files that mean something for any component. The others are about paths. */
const GENERAL = [
  "as",
  "type",
  "limit",
  "lenient",
  "allow-loss",
  "from",
  "to",
  "entity",
  "owner",
  "keep-ids",
  "game-version",
  "framing",
  "hex",
  "buffer",
  "deep",
];

/** A flag about paths would do nothing for another component, so it is refused. */
export function refuseStrayFlags(options: Options, isPaths: boolean): void {
  if (options.has("rows") && options.has("paths")) throw new PathpackError("usage", "give --rows or --paths, not both");
  if (options.all("component").length > 1 && !options.has("from-layouts"))
    throw new PathpackError("usage", "--component can be given only once");
  const isGeneral = (name: string): boolean =>
    GENERAL.includes(name) || COMPONENT_OPTIONS.some((spec) => optionName(spec) === name);
  const stray = isPaths ? undefined : options.names.find((name) => !isGeneral(name));
  if (!stray) return;
  throw new PathpackError("usage", `--${stray} does not go with --component, except for PathElement`, {
    hint: stray === "paths" ? "a component's rows go with --rows" : undefined,
  });
}
