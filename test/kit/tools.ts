import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe } from "vitest";
import { fuzzComponents } from "../../src/fuzz/index.js";
import { AdapterProcess } from "../../src/node/adapter/adapter-process.js";
import { projectFile } from "../support/command.js";

const answers = (program, argument) => spawnSync(program, [argument]).stdout?.length > 0;
export const hasDotnet = answers("dotnet", "--list-sdks");
export const hasMono = answers("mcs", "--version") && answers("mono", "--version");

/** CI must not pass by skipping. */
export const describeWithCompiler = describe.skipIf(!hasDotnet && !hasMono && !process.env.PATHPACK_REQUIRE_TOOLS);

export const TOLL_BOOTH = readFileSync(projectFile("test/kit/TollBooth.cs"), "utf8");

export const fuzzProgram = (command, layouts, options = {}) =>
  fuzzComponents(() => new AdapterProcess(command), layouts, { seed: 1, runs: 30, ...options });

/** The text with each `[from, to]` done once. */
export function edited(text, ...edits) {
  return edits.reduce((result, [from, to]) => {
    if (!result.includes(from)) throw new Error(`nothing to replace: ${from}`);
    return result.replace(from, to);
  }, text);
}
