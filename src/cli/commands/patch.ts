import type { Command } from "commander";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { addEditOptions, checkDestination, type EditFlags, writeReported } from "../outputs.js";

export function define(command: Command): void {
  command.argument("<INPUT...>", INPUT_HELP);
  addEditOptions(command);
  const options = addFormatOptions(command);
  addExamples(command, "city.cok --repair -o mended.cok", "stream --repair --in-place");
  command.action((paths: string[], flags: EditFlags) => {
    checkDestination(paths, flags);
    return withInput(command, paths, options(), async ({ format, dataset, cannot }) => {
      const edit = await (dataset.patch?.({ output: flags.output }) ?? cannot());
      await writeReported(edit, { ...flags, form: format.name });
    });
  });
}
