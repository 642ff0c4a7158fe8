import type { Command } from "commander";
import { checkGenerateFlags, GENERATE_FLAGS, generateFiles } from "../../formats/cs2/generate.js";
import { SAVE_NAME } from "../../formats/endings.js";
import { addExamples, addOptions, host } from "../inputs.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";

export function define(command: Command): void {
  addOutputOptions(command, "a .cok package, a .SaveGameData or .MapData stream, or else a raw file");
  const given = addOptions(command, Object.values(GENERATE_FLAGS));
  addExamples(
    command,
    "-o town.cok --seed 7",
    "-o large.cok --paths 160000 --elements 2700000 --lanes 1000000 --entities 6000000 --archetypes 4000 --terrain 60",
    "-o old.bin --game-version 0.10.0a1",
  );
  command.action(async (flags: OutputFlags) => {
    const [{ output }, options] = [flags, given()];
    checkGenerateFlags(output, options);
    const files =
      options.of(GENERATE_FLAGS).component !== undefined
        ? await (await import("../../formats/cs2/generate-component.js")).generateComponent(output, { options, host })
        : generateFiles(output, options, host);
    await writeEdit({ files, report: [] }, { ...flags, form: SAVE_NAME.test(output) ? "cs2-save" : "cs2-raw" });
  });
}
