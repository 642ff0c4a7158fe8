// The commands that print what a dataset says of itself.

import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { parseInteger } from "../../formats/options.js";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { outputIsClosed, print } from "../terminal.js";
import { printReport } from "../verdict.js";

const COMMANDS: Record<string, (command: Command) => void> = { info, explain, inspect };

export function define(command: Command): void {
  COMMANDS[command.name()](command);
}

function info(command: Command): void {
  command.argument("<INPUT...>", INPUT_HELP).option("--json", "print JSON");
  const options = addFormatOptions(command);
  addExamples(command, "city.cok");
  command.action((paths: string[], flags: { json?: boolean }) =>
    withInput(command, paths, options(), async ({ dataset }) => {
      await printReport(await dataset.info(), flags.json);
    }),
  );
}

function explain(command: Command): void {
  command.argument("<INPUT>", "a file, or - for standard input");
  const options = addFormatOptions(command);
  addExamples(command, "paths.bin", "city.cok --entity 748");
  command.action((path: string) =>
    withInput(command, [path], options(), async ({ dataset, cannot }) => {
      await print(await (dataset.explain?.() ?? cannot()));
      // An error comes last in an explanation. If `head` closed the pipe before it, the status must still show it.
      const failure = outputIsClosed() && (await dataset.info()).failure;
      if (failure) throw failure;
    }),
  );
}

function inspect(command: Command): void {
  command
    .argument("<SAVE>", "a Cities: Skylines II save, or - for standard input")
    .requiredOption("--entity <N>", "the entity's number, as decode, check or traffic print it", once)
    .option("--json", "print JSON");
  const options = addFormatOptions(command, ["cs2-save"]);
  addExamples(command, "city.cok --entity 1151", "city.cok --entity 1151 --layouts MyMod/src");
  command.action((path: string, flags: { entity: number; json?: boolean }) =>
    withInput(command, [path], options(), async ({ dataset, cannot }) => {
      await printReport(await (dataset.inspect?.(flags.entity) ?? cannot()), flags.json);
    }),
  );
}

function once(text: string, earlier: number | undefined): number {
  if (earlier !== undefined) throw new PathpackError("usage", "--entity can be given only once");
  return parseInteger("entity", text);
}
