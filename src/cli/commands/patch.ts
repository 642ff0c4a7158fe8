import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { printable } from "../../base/wording.js";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { addOutputOptions, sayWritten, write } from "../outputs.js";
import { printLines, say } from "../terminal.js";

interface Flags {
  output?: string;
  force?: boolean;
  inPlace?: boolean;
  dryRun?: boolean;
}

export function define(command: Command): void {
  command.argument("<INPUT...>", INPUT_HELP);
  addOutputOptions(command, "write the result here", false);
  command
    .option("--in-place", "replace the input, and keep it as NAME.bak-N")
    .option("--dry-run", "print what would change, and write nothing");
  const options = addFormatOptions(command);
  addExamples(command, "city.cok --repair -o mended.cok", "stream --repair --in-place");
  command.action((paths: string[], flags: Flags) => {
    checkDestination(paths, flags);
    return withInput(command, paths, options(), async ({ format, dataset, cannot }) => {
      const { files, report } = await (dataset.patch?.({ output: flags.output }) ?? cannot());
      const written = await write(files, { ...flags, form: format.name });
      if (flags.output === "-") for (const line of report) say(printable(line));
      else await printLines(report);
      sayWritten(written);
      if (flags.dryRun) say("dry run: nothing was written");
    });
  });
}

function checkDestination(paths: string[], { output, inPlace, dryRun }: Flags): void {
  if (output !== undefined && inPlace) throw new PathpackError("usage", "give -o OUT or --in-place, not both");
  if (output === undefined && !inPlace && !dryRun) {
    throw new PathpackError("usage", "say where the result goes: -o OUT, --in-place or --dry-run");
  }
  if (inPlace && paths.includes("-")) throw new PathpackError("usage", "standard input cannot be edited in place");
}
