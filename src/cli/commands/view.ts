import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { otherNetworkGap } from "../../formats/gta-options.js";
import { badValue, parseChoice } from "../../formats/options.js";
import { colourChoices } from "../../view/draw/strokes.js";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { MAP_ENDING, mapFormOf, renderMap } from "../maps.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";
import { coverage } from "../verdict.js";

interface Flags extends OutputFlags {
  flag?: string;
  findings: boolean;
}

export function define(command: Command): void {
  command.argument("<INPUT...>", INPUT_HELP);
  addOutputOptions(command, "an .html page or an .svg picture");
  command
    .option(
      "--flag <NAME>",
      "colour by lanes or width; for GTA also by a node or link flag, or speed, special, density or street",
    )
    .option("--no-findings", "do not mark what `check` finds");
  const options = addFormatOptions(command);
  addExamples(command, "city.cok -o map.html", "stream --flag Highway -o highways.svg");
  command.action((paths: string[], flags: Flags) => {
    const { output } = flags;
    if (output !== "-" && !MAP_ENDING.test(output))
      throw badValue("output", output, "a name that ends in .html or .svg");
    return withInput(command, paths, options(), async ({ dataset, cannot }) => {
      const scene = await (dataset.scene?.(flags.findings) ?? cannot());
      if (scene.otherMap) coverage.add(otherNetworkGap(scene.otherMap.title, scene.otherMap.network));
      const flagNames = colourChoices(scene).flatMap(([, names]) => names);
      if (flags.flag && flagNames.length === 0)
        throw new PathpackError("usage", "--flag does not apply to a save that has no roads");
      const flag = flags.flag && parseChoice("flag", flags.flag, flagNames);
      const content = await renderMap({ ...scene, flag }, output, paths);
      await writeEdit(
        { files: [{ path: output, content }], report: [scene.subtitle] },
        { ...flags, form: mapFormOf(output) },
      );
    });
  });
}
