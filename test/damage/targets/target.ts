// A target is one parser: its seeds, how to damage them, and the commands that reach it.
// In a command, @ is the damaged file, and % the first seed.

import { PathpackError } from "../../../dist/base/errors.js";
import { collect } from "../../../dist/formats/content.js";
import { openInputs } from "../../../dist/formats/open.js";
import { Options } from "../../../dist/formats/options.js";
import { runCommand } from "../commands.js";
import { corpusFiles } from "../corpus.js";
import { memoryHost } from "../memory-host.js";

export const files = corpusFiles("samples");
export const samples = (pattern) => [...files].flatMap(([path, bytes]) => (pattern.test(path) ? [bytes] : []));

export async function exported(path, form, flags = {}) {
  const options = new Options(new Map(Object.entries(flags).map(([name, value]) => [name, [value]])));
  const { dataset } = await openInputs([path], options, memoryHost(files));
  return collect(await dataset.decode[form]());
}

/**
 * `weight` is its share of the inputs, which is smaller where they are slow. `flags` are alternatives, of which one is
 * added to each command. `bytesOf` makes a seed a file.
 */
export function target(name, weight, file, seeds, damage, commands, { flags = [""], bytesOf = (seed) => seed } = {}) {
  const first = `first/${name}/${file.split("/").at(-1)}`;
  files.set(first, bytesOf(seeds[0]));
  const lines = commands.flatMap((command) =>
    flags.map((flag) => `${command.replace("@", file).replace("%", first)} ${flag}`.trim()),
  );
  async function run(bytes, command, portable) {
    const before = files.get(file);
    try {
      const host = memoryHost(files.set(file, bytes), portable);
      await runCommand(command, host);
      // The command line ends such a result with status 2.
      if (!host.coverage.isAnswered) throw new PathpackError("corrupt", "the result is incomplete");
    } finally {
      if (before) files.set(file, before);
      else files.delete(file);
    }
  }
  return { name, weight, seeds, bytesOf, damage, commands: lines, run };
}

export const decoding = (input, ...more) =>
  ["table", "json", "ndjson", "csv", "tsv", "parquet", ...more].map((form) => `decode ${input} --format ${form}`);
export const reading = (input, other, ...forms) => [
  ...["check", "info"].map((name) => `${name} ${input}`),
  ...decoding(input, ...forms),
  `diff ${input} ${other}`,
  `diff ${other} ${input}`,
];
export const drawing = (input) => [
  `view ${input} -o map.svg`,
  `view ${input} -o map.html`,
  `decode ${input} --format geojson`,
];
export const mapping = (input, other) => [...reading(input, other), ...drawing(input), `route ${input}`];

/** For a parser that is called as a function. */
export function libraryTarget(name, weight, seeds, damage, run) {
  return { name, weight, seeds, bytesOf: (seed) => seed, damage, commands: [name], run };
}
