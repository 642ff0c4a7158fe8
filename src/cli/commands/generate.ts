import type { Command } from "commander";
import { generateFiles } from "../../formats/cs2/generate.js";
import { Options, optionName } from "../../formats/options.js";
import { addExamples, host } from "../inputs.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";

const FLAGS = {
  "--seed <N>": "the same seed gives the same bytes (default: 1)",
  "--paths <N>": "the number of paths; the town grows with it (default: 500)",
  "--elements <N>": "the number of elements in all (default: 24 a path)",
  "--terrain <MB>": "megabytes of incompressible data in a save (default: 0)",
  "--game-version <V>": "a constant's name, a label such as 1.4.2f1, or the packed decimal (default: the newest)",
  "--framing <KIND>": "for a raw file: buffers (default), block (an i32 size in front) or elements (one path)",
  "--type <TYPE>": "for a raw file: path-element (default) or path-information",
};

export function define(command: Command): void {
  addOutputOptions(command, "a .cok package, a .SaveGameData or .MapData stream, or else a raw file");
  const values = new Map<string, string[]>();
  for (const [flags, description] of Object.entries(FLAGS)) {
    const name = optionName({ flags });
    command.option(flags, description).on(`option:${name}`, (value: string) => values.set(name, [value]));
  }
  addExamples(
    command,
    "-o town.cok --seed 7",
    "-o large.cok --paths 70000 --elements 2700000 --terrain 100",
    "-o old.bin --game-version 0.10.0a1",
  );
  command.action((flags: OutputFlags) =>
    writeEdit({ files: generateFiles(flags.output, new Options(values), host), report: [] }, flags),
  );
}
