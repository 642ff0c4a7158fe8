import type { Command } from "commander";
import { addExamples, addFormatOptions, withInput } from "../inputs.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";

export function define(command: Command): void {
  command.argument("<RAW>", "a raw file, or - for standard input");
  addOutputOptions(command, "the file to write");
  const options = addFormatOptions(command);
  addExamples(command, "old.bin --from 0.10.0a1 --to 1.4.2f1 -o new.bin");
  command.action((path: string, flags: OutputFlags) =>
    withInput(command, [path], options(), async ({ format, dataset, cannot }) => {
      await writeEdit(await (dataset.migrate?.(flags.output) ?? cannot()), { ...flags, form: format.name });
    }),
  );
}
