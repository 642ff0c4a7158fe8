import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { formatCount, jsonLine, plural, printableLines } from "../../base/wording.js";
import { identify, type Opened, openAs, refuseForeignOptions, requestFor } from "../../formats/open.js";
import type { Options } from "../../formats/options.js";
import { addExamples, addFormatOptions, host, naming } from "../inputs.js";
import { inParts, outputIsClosed, print, say } from "../terminal.js";
import { addIgnoreOption, coverage, gapKeys, gapLines, refuseUnknownRules } from "../verdict.js";

export function define(command: Command): void {
  command.argument("<A>", "a file or a folder").argument("<B>", "another").option("--json", "print JSON");
  addIgnoreOption(command);
  const options = addFormatOptions(command);
  addExamples(command, "city.cok mended.cok");
  command.action(async (pathA: string, pathB: string, flags: { json?: boolean; ignore?: string[] }) => {
    const [a, b] = await options().sharing((shared) => Promise.all([open(pathA, shared), open(pathB, shared)]));
    refuseForeignOptions([a.format, b.format], options());
    if ((a.format.family ?? a.format.name) !== (b.format.family ?? b.format.name) || !a.dataset.diff) {
      throw new PathpackError("usage", `${a.format.title} cannot be compared with ${b.format.title}`);
    }
    const differences = await a.dataset.diff(b.dataset);
    refuseUnknownRules(flags.ignore, a.dataset.diffRules);
    let [count, ignored] = [0, 0];
    async function* text(): AsyncGenerator<string> {
      if (flags.json) yield '{"differences":[';
      for await (const all of Symbol.asyncIterator in differences ? differences : inParts(differences)) {
        const part = flags.ignore ? all.filter((difference) => !coverage.isIgnored(difference)) : all;
        ignored += all.length - part.length;
        if (part.length === 0) continue;
        process.exitCode = 1;
        yield flags.json
          ? `${count === 0 ? "" : ","}\n${part.map(jsonLine).join(",\n")}`
          : printableLines(part.map(({ message }) => message));
        count += part.length;
      }
      if (flags.json) yield `${count === 0 ? "" : "\n"}]${gapKeys()}}\n`;
      else if (coverage.gaps.length > 0) yield printableLines(gapLines());
    }
    await print(text());
    const verdict = coverage.qualify(count === 0 ? "no differences" : plural(count, "difference"));
    if (!flags.json && !outputIsClosed()) say(verdict + (ignored > 0 ? ` (${formatCount(ignored)} ignored)` : ""));
  });
}

function open(path: string, options: Options): Promise<Opened> {
  return naming([path], async () => {
    const request = await requestFor([path], options, host);
    return openAs(await identify(request), request);
  });
}
