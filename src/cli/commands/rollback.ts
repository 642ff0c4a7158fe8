import type { Command } from "commander";
import { PathpackError } from "../../base/errors.js";
import { rollBack } from "../../node/write/journal.js";
import { addExamples, host } from "../inputs.js";
import { printLines } from "../terminal.js";

export function define(command: Command): void {
  command.argument("<FOLDER>", "the folder that was being written to, or one above it");
  addExamples(command, "stream");
  command.action(async (folder: string) => {
    const undone = await rollBack(folder);
    if (!undone && !(await host.list(folder))) throw new PathpackError("io", "no such folder", { file: folder });
    if (!undone) return printLines(["no interrupted write was found"]);
    return printLines([...undone.map((path) => `undid ${path}`), "the folder is as it was before the write"]);
  });
}
