import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import { addExamples } from "../inputs.js";
import { addOutputOptions, type OutputFlags, writeEdit } from "../outputs.js";

export function define(command: Command): void {
  addOutputOptions(command, "an .html page");
  addExamples(command, "-o pathpack.html");
  command.action(async (flags: OutputFlags) => {
    const content = await readFile(new URL("../../pathpack.html", import.meta.url));
    const report = ["Open the page in a browser, or send it to someone. It needs no network and nothing installed."];
    await writeEdit({ files: [{ path: flags.output, content }], report }, { ...flags, form: "html" });
  });
}
