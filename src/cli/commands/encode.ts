import type { Command } from "commander";
import { encodeText } from "../../formats/open.js";
import { addExamples, addFormatOptions, host, naming } from "../inputs.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";

export function define(command: Command): void {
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
