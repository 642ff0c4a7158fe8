import type { Command } from "commander";
import { addExamples, addFormatOptions, withInput } from "../inputs.js";
import { addEditOptions, checkDestination, type EditFlags, writeReported } from "../outputs.js";

export function define(command: Command): void {
  command.argument("<INPUT>", "a save or a raw file, or - for standard input");
  addEditOptions(command);
  const options = addFormatOptions(command);
  addExamples(
    command,
    "city.cok --from-layouts old/Mod.dll --layouts new/Mod.dll -o rescued.cok",
    "old.bin --from 0.10.0a1 --to 1.4.2f1 -o new.bin",
  );
  command.action((path: string, flags: EditFlags) => {
    checkDestination([path], flags);
    return withInput(command, [path], options(), async ({ format, dataset, cannot }) => {
      const edit = await (dataset.migrate?.(flags.output ?? path) ?? cannot());
      // The data of a raw file is the result, so its report is a message.
      await writeReported(edit, { ...flags, form: format.name }, format.name === "cs2-raw");
    });
  });
}
