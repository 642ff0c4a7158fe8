import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { gtaVFlagsOf } from "../../formats/gta-v/flags.js";
import { gtaVFormat } from "../../formats/gta-v/format.js";
import { readingOf } from "../../formats/gta-v/settings.js";
import { identify, refuseForeignOptions, requestFor } from "../../formats/open.js";
import { mergeInputs } from "../../gta/v/layers/merge-layers.js";
import { addExamples, addFormatOptions, host } from "../inputs.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";
import { printLines, say } from "../terminal.js";

interface Flags extends Partial<OutputFlags> {
  prefer?: string[];
  dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .argument("<BASE>", "the game's own squares, which the mods were made from")
    .argument("[MOD...]", "a mod, a folder of resources, or a server")
    .option(
      "--prefer <MOD>",
      "let this mod win its clashes; repeat it, the strongest first",
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option("--dry-run", "say what would be merged, and write nothing");
  addOutputOptions(command, "the folder for the merged squares", false);
  const options = addFormatOptions(command, ["gta-v"]);
  addExamples(
    command,
    "map bridge roadworks -o zz_roads/stream",
    "map resources --prefer roadworks -o zz_roads/stream",
  );
  command.action(async (base: string, mods: string[], flags: Flags) => {
    if (flags.output === undefined && !flags.dryRun)
      throw new PathpackError("usage", "say where the result goes: -o FOLDER or --dry-run");
    const request = await requestFor([base, ...mods], options(), host);
    const format = await identify(request);
    if (format !== gtaVFormat) throw new PathpackError("unsupported", `merge does not apply to ${format.title}`);
    refuseForeignOptions([format], options());
    const { clashes, ...edit } = await mergeInputs(request.inputs, {
      ...readingOf(request),
      output: flags.output,
      form: gtaVFlagsOf(request).form,
      preferred: flags.prefer ?? [],
      allowLoss: gtaVFlagsOf(request).allowLoss,
    });
    if (clashes.length > 0) {
      await printLines(clashes.map(({ message }) => message));
      const reason = `${plural(clashes.length, "clash", "clashes")}, so nothing was written`;
      throw new PathpackError("refused", reason, {
        hint: `--prefer MOD lets one mod win, such as --prefer ${clashes[0].mods[0]}`,
      });
    }
    await writeEdit(edit, { ...flags, form: format.name });
    if (flags.dryRun) say("dry run: nothing was written");
  });
}
