// The flags that formats declare, as flags of a command.

import { type Command, Help, Option } from "commander";
import { PathpackError } from "../base/errors.js";
import type { Format } from "../formats/format.js";
import { type CommandName, type OptionSpec, Options, optionName } from "../formats/options.js";
import { FORMATS } from "../formats/table.js";

/**
 * Offers the flags that the formats declare for this command. The result gives those that were used.
 * For a command that only some formats have, `only` names them, and the help leaves out the others' flags.
 */
export function addFormatOptions(command: Command, only?: readonly string[]): () => Options {
  const name = command.name() as CommandName;
  const as: OptionSpec = {
    flags: "--as <FORMAT>",
    description: `skip detection: ${FORMATS.map((format) => format.name).join(", ")}`,
    commands: [name],
  };
  const specs = [as, ...FORMATS.flatMap((format) => specsOf(format, name))];
  const values = new Map<string, string[]>();
  for (const key of new Set(specs.map(optionName))) {
    const same = specs.filter((spec) => optionName(spec) === key);
    command.addOption(new Option(same[0].flags, same[0].description).hideHelp(same[0] !== as));
    command.on(`option:${key}`, (value: string | undefined) => {
      if (values.has(key) && value !== undefined && !same.some((spec) => spec.repeatable)) {
        throw new PathpackError("usage", `--${key} can be given only once`);
      }
      values.set(key, value === undefined ? [] : [...(values.get(key) ?? []), value]);
    });
  }
  // The parser knows a flag once, but the help shows it under each game that has it, with its meaning there.
  const shown = FORMATS.filter((format) => only?.includes(format.name) ?? true);
  command.configureHelp({
    visibleOptions: () => [...new Help().visibleOptions(command), ...optionsByGame(shown, name)],
  });
  return () => new Options(values);
}

function specsOf(format: Format, command: CommandName): OptionSpec[] {
  return format.options.filter(({ commands }) => commands.includes(command));
}

/** For each family of formats, first the flags that its members share, then those of each. */
function optionsByGame(formats: readonly Format[], command: CommandName): Option[] {
  const familyOf = (format: Format): string => format.family ?? format.name;
  return [...new Set(formats.map(familyOf))].flatMap((family) => {
    const titlesBySpec = new Map<OptionSpec, string[]>();
    for (const format of formats.filter((candidate) => familyOf(candidate) === family)) {
      for (const spec of specsOf(format, command))
        titlesBySpec.set(spec, [...(titlesBySpec.get(spec) ?? []), format.title]);
    }
    return [...titlesBySpec]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([{ flags, description }, titles]) =>
        new Option(flags, description).helpGroup(`For ${titles.join(" or ")}:`),
      );
  });
}
