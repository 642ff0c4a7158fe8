import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { parseInteger } from "../../formats/options.js";
import { addExamples, addFormatOptions, withInput } from "../inputs.js";
import { printReport } from "../verdict.js";

export function define(command: Command): void {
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
