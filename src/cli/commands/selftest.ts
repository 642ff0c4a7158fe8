import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { selfTestReport } from "../../formats/cs2/save/reports.js";
import { requestFor } from "../../formats/open.js";
import { Options } from "../../formats/options.js";
import { addExamples, host } from "../inputs.js";
import { printLines, progress, say } from "../terminal.js";

export function define(command: Command): void {
  command.argument("<SAVES...>", "Cities: Skylines II saves, or folders of them; they are only read");
  command.option("--no-installed", "do not look for the installed game and mods");
  addExamples(command, '"%USERPROFILE%\\AppData\\LocalLow\\Colossal Order\\Cities Skylines II\\Saves" > report.txt');
  command.action(async (paths: string[], { installed }: { installed: boolean }) => {
    const { inputs } = await requestFor(paths, new Options(), host);
    const saves = inputs.flatMap(({ isFolder, files }) =>
      files.filter(({ path }) => !isFolder || /\.cok$/i.test(path)),
    );
    if (saves.length === 0) throw new PathpackError("not-found", "no .cok file was found there");
    await printLines([
      `pathpack ${command.parent?.version()}, Node ${process.version}, ${process.platform} ${process.arch}`,
    ]);
    for await (const line of selfTestReport(
      saves,
      installed ? host : { codecs: host.codecs, progress },
      () => (process.exitCode = 1),
    ))
      await printLines([line]);
    say("The report names no city, file or mod. Sharing it, pass or fail, tells the project what real saves contain.");
  });
}
