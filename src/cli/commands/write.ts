// The commands that write what a dataset makes of its input.

import type { Command } from "commander";
import { encodeText } from "../../formats/open.js";
import { addExamples, addFormatOptions, host, INPUT_HELP, naming, withInput } from "../inputs.js";
import {
  addEditOptions,
  addOutputOptions,
  checkDestination,
  type EditFlags,
  type OutputFlags,
  writeEdit,
  writeReported,
} from "../outputs.js";

const COMMANDS: Record<string, (command: Command) => void> = { convert, encode, migrate, patch };

export function define(command: Command): void {
  COMMANDS[command.name()](command);
}

function convert(command: Command): void {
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

function encode(command: Command): void {
  command.argument("<TEXT>", "JSON, NDJSON, CSV or TSV as decode writes it, or - for standard input");
  addOutputOptions(command, "the file or folder to write");
  const options = addFormatOptions(command);
  addExamples(command, "paths.csv -o paths.bin");
  command.action((path: string, flags: OutputFlags) =>
    naming([path], async () => {
      const edit = await encodeText(path, flags.output, options(), host);
      await writeEdit(edit, { ...flags, form: edit.format.name });
    }),
  );
}

function migrate(command: Command): void {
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

function patch(command: Command): void {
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
