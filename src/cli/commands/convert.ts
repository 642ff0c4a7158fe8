import type { Command } from "commander";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";

export function define(command: Command): void {
  command.argument("<INPUT...>", INPUT_HELP);
  addOutputOptions(command, "the file or folder to write, whose ending chooses the form");
  const options = addFormatOptions(command);
  addExamples(command, "nodes489.ynd -o nodes489.ynd.xml", "data/gta3.dat -o paths.ipl");
  command.action((paths: string[], flags: OutputFlags) =>
    withInput(command, paths, options(), async ({ format, dataset, cannot }) => {
      await writeEdit(await (dataset.convert?.(flags.output) ?? cannot()), { ...flags, form: format.name });
    }),
  );
}
