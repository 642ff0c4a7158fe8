import type { Command } from "commander";
import { addExamples, addFormatOptions, withInput } from "../inputs.js";
import { outputIsClosed, print } from "../terminal.js";

export function define(command: Command): void {
  command.argument("<INPUT>", "a file, or - for standard input");
  const options = addFormatOptions(command);
  addExamples(command, "paths.bin", "city.cok --entity 748");
  command.action((path: string) =>
    withInput(command, [path], options(), async ({ dataset, cannot }) => {
      await print(await (dataset.explain?.() ?? cannot()));
      // What stops an explanation comes at its end, which a reader such as `head` did not wait for.
      const failure = outputIsClosed() && (await dataset.info()).failure;
      if (failure) throw failure;
    }),
  );
}
