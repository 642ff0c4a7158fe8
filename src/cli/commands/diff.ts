import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { jsonLine, plural, printableLines } from "../../base/wording.js";
import { identify, type Opened, openAs, refuseForeignOptions, requestFor } from "../../formats/open.js";
import type { Options } from "../../formats/options.js";
import { addExamples, addFormatOptions, host, naming } from "../inputs.js";
import { outputIsClosed } from "../standard-output.js";
import { inParts, print, say } from "../terminal.js";

export function define(command: Command): void {
  command.argument("<A>", "a file or a folder").argument("<B>", "another").option("--json", "print JSON");
  const options = addFormatOptions(command);
  addExamples(command, "city.cok mended.cok");
  command.action(async (pathA: string, pathB: string, flags: { json?: boolean }) => {
    const [a, b] = await options().sharing((shared) => Promise.all([open(pathA, shared), open(pathB, shared)]));
    refuseForeignOptions([a.format, b.format], options());
    if ((a.format.family ?? a.format.name) !== (b.format.family ?? b.format.name) || !a.dataset.diff) {
      throw new PathpackError("usage", `${a.format.title} cannot be compared with ${b.format.title}`);
    }
    const differences = await a.dataset.diff(b.dataset);
    let count = 0;
    async function* text(): AsyncGenerator<string> {
      if (flags.json) yield '{"differences":[';
      for await (const part of Symbol.asyncIterator in differences ? differences : inParts(differences)) {
        process.exitCode = 1;
        yield flags.json
          ? `${count === 0 ? "" : ","}\n${part.map(jsonLine).join(",\n")}`
          : printableLines(part.map(({ message }) => message));
        count += part.length;
      }
      if (flags.json) yield count === 0 ? "]}\n" : "\n]}\n";
    }
    await print(text());
    if (!flags.json && !outputIsClosed()) say(count === 0 ? "no differences" : plural(count, "difference"));
  });
}

function open(path: string, options: Options): Promise<Opened> {
  return naming([path], async () => {
    const request = await requestFor([path], options, host);
    return openAs(await identify(request), request);
  });
}
