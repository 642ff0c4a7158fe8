import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { requestFor } from "../../formats/open.js";
import { Options } from "../../formats/options.js";
import { selfTestSave } from "../../save/self-test.js";
import { alignColumns } from "../../text/align-columns.js";
import { addExamples, host } from "../inputs.js";
import { printLines, say } from "../terminal.js";

export function define(command: Command): void {
  command.argument("<SAVES...>", "Cities: Skylines II saves, or folders of them; they are only read");
  addExamples(command, '"%USERPROFILE%\\AppData\\LocalLow\\Colossal Order\\Cities Skylines II\\Saves" > report.txt');
  command.action(async (paths: string[]) => {
    const { inputs } = await requestFor(paths, new Options(), host);
    const saves = inputs.flatMap(({ isFolder, files }) =>
      files.filter(({ path }) => !isFolder || /\.cok$/i.test(path)),
    );
    if (saves.length === 0) throw new PathpackError("not-found", "no .cok file was found there");
    await printLines([
      `pathpack ${command.parent?.version()}, Node ${process.version}, ${process.platform} ${process.arch}`,
    ]);
    const progress = host.progress("Testing saves");
    let failures = 0;
    for (const [index, file] of saves.entries()) {
      const steps = await selfTestSave(file, { codecs: host.codecs });
      const rows = steps.map(({ passed, step, detail }) => [passed ? "  ok" : "  FAILED", step, detail]);
      await printLines(["", `save ${index + 1}`, ...alignColumns(rows)]);
      if (steps.some(({ passed }) => !passed)) failures++;
      progress(index + 1, saves.length);
    }
    await printLines(["", `${saves.length - failures} of ${plural(saves.length, "save")} passed`]);
    say("The report names no city, file or mod. Sharing it, pass or fail, tells the project what real saves contain.");
    if (failures > 0) process.exitCode = 1;
  });
}
