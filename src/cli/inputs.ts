// What the commands share on the way in: format flags, and opening the input.

import { type Command, Help, Option } from "commander";
import { PathpackError } from "../base/errors.js";
import { displayName } from "../base/file-names.js";
import type { Dataset, Format } from "../formats/format.js";
import { AS_FORMAT, ifUnrecognised, openInputs } from "../formats/open.js";
import { type CommandName, type OptionSpec, Options, optionName } from "../formats/options.js";
import { FORMATS } from "../formats/table.js";
import { NodeHost } from "../node/files/host.js";
import { note, progress } from "./terminal.js";
import { coverage } from "./verdict.js";

export const INPUT_HELP = "a file, or - for standard input; for GTA, also several files or folders";

export const host = new NodeHost({ coverage, note, progress });

export interface OpenedInput {
  format: Format;
  dataset: Dataset;
  /** The error for a method or a form that the format lacks. */
  cannot(what?: string): never;
}

export function addExamples(command: Command, ...examples: string[]): void {
  const lines = examples.map((example) => `  pathpack ${command.name()} ${example}`);
  command.addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`);
}

/** Opens the input, and names it in any error that does not name a file itself. */
export function withInput<T>(
  command: Command,
  paths: readonly string[],
  options: Options,
  work: (session: OpenedInput) => Promise<T>,
): Promise<T> {
  return naming(paths, async () => {
    const { format, dataset } = await openInputs(paths, options, host);
    const cannot = (what = command.name()): never => {
      throw new PathpackError("unsupported", `${what} does not apply to ${format.title}`);
    };
    return work({ format, dataset, cannot }).catch((error: unknown) => {
      throw ifUnrecognised(error, format, options);
    });
  });
}

export async function naming<T>(paths: readonly string[], work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const aboutInput = error instanceof PathpackError && !["usage", "bad-version"].includes(error.code);
    throw aboutInput && paths.length === 1 ? error.with({ file: displayName(paths[0]) }) : error;
  }
}

/**
 * Offers the flags that the formats declare for this command. The result gives those that were used.
 * For a command that only some formats have, `only` names them, and the help leaves out the others' flags.
 */
export function addFormatOptions(command: Command, only?: readonly string[]): () => Options {
  const name = command.name() as CommandName;
  const specs = [AS_FORMAT, ...FORMATS.flatMap((format) => specsOf(format, name))];
  const options = addOptions(command, specs, (spec) => spec !== AS_FORMAT);
  // The parser knows a flag once, but the help shows it under each game that has it, with its meaning there.
  const shown = FORMATS.filter((format) => only?.includes(format.name) ?? true);
  command.configureHelp({
    visibleOptions: () => [...new Help().visibleOptions(command), ...optionsByGame(shown, name)],
  });
  return options;
}

/** Several formats may declare a flag of one name. */
export function addOptions(
  command: Command,
  specs: readonly OptionSpec[],
  isHidden = (_: OptionSpec) => false,
): () => Options {
  const values = new Map<string, string[]>();
  for (const key of new Set(specs.map(optionName))) {
    const same = specs.filter((spec) => optionName(spec) === key);
    command.addOption(new Option(same[0].flags, same[0].description).hideHelp(isHidden(same[0])));
    command.on(`option:${key}`, (value: string | undefined) => {
      if (values.has(key) && value !== undefined && !same.some((spec) => spec.repeatable)) {
        throw new PathpackError("usage", `--${key} can be given only once`);
      }
      values.set(key, value === undefined ? [] : [...(values.get(key) ?? []), value]);
    });
  }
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
