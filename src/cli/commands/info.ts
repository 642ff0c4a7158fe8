import type { Command } from "commander";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { printReport } from "../verdict.js";

export function define(command: Command): void {
  command.argument("<INPUT...>", INPUT_HELP).option("--json", "print JSON");
  const options = addFormatOptions(command);
  addExamples(command, "city.cok");
  command.action((paths: string[], flags: { json?: boolean }) =>
    withInput(command, paths, options(), async ({ dataset }) => {
      await printReport(await dataset.info(), flags.json);
    }),
  );
}
