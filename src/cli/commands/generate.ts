import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { generateFiles } from "../../formats/cs2/generate.js";
import { SAVE_NAME } from "../../formats/endings.js";
import { Options, optionName } from "../../formats/options.js";
import { addExamples, host } from "../inputs.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";

const FLAGS = {
  "--seed <N>": "the same seed gives the same bytes (default: 1)",
  "--paths <N>": "the number of paths; the town grows with it (default: 500)",
  "--elements <N>": "the number of elements in all (default: 24 a path)",
  "--lanes <N>": "at least this many lanes; the town grows with it",
  "--entities <N>": "at least this many entities in a save, by adding trees and citizens",
  "--archetypes <N>": "at least this many archetypes in a save",
  "--terrain <MB>": "megabytes of incompressible data in a save (default: 0)",
  "--game-version <V>": "a constant's name, a label such as 1.4.2f1, or the packed decimal (default: 1.4.2f1)",
  "--framing <KIND>": "for a raw file: buffers (default), block (an i32 size in front) or elements (one path)",
  "--type <TYPE>": "for a raw file: path-element (default) or path-information",
  "--component <NAME>": "random rows of this component: as a raw file, or on a save's travellers",
  "--layouts <PATH>": "add layouts from a JSON file, a .cs file or a folder of C#",
  "--format-tags <TAGS>": "for a component's raw file: names, all or none (default: those of its version)",
  "--count <N>": "for a component's raw file: the number of rows (default: 100)",
};

export function define(command: Command): void {
  addOutputOptions(command, "a .cok package, a .SaveGameData or .MapData stream, or else a raw file");
  const values = new Map<string, string[]>();
  for (const [flags, description] of Object.entries(FLAGS)) {
    const name = optionName({ flags });
    command
      .option(flags, description)
      .on(`option:${name}`, (value: string) => values.set(name, [...(values.get(name) ?? []), value]));
  }
  addExamples(
    command,
    "-o town.cok --seed 7",
    "-o large.cok --paths 160000 --elements 2700000 --lanes 1000000 --entities 6000000 --archetypes 4000 --terrain 60",
    "-o old.bin --game-version 0.10.0a1",
  );
  command.action(async (flags: OutputFlags) => {
    const options = new Options(values);
    if (options.has("count") && !options.has("component"))
      throw new PathpackError("usage", "--count needs --component NAME");
    const files = options.has("component")
      ? await (await import("../../formats/cs2/component/generate.js")).generateComponent(flags.output, {
          options,
          host,
        })
      : generateFiles(flags.output, options, host);
    await writeEdit({ files, report: [] }, { ...flags, form: SAVE_NAME.test(flags.output) ? "cs2-save" : "cs2-raw" });
  });
}
