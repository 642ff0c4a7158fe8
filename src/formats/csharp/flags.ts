import { listed, type Options, single, toggle } from "../options.js";

export const CSHARP_FLAGS = {
  define: listed("--define <SYMBOLS>", "C#: all the symbols that the build defines for #if, or none", [
    "info",
    "check",
    "diff",
    "convert",
  ]),
  breaking: toggle("--breaking", "C#: only the changes that would break old saves", ["diff"]),
  component: single("--component <NAME>", "C#: compare only this component", ["diff"]),
  gameVersion: single("--game-version <V>", "C#: the newest game that OLD saved under", ["diff"]),
};

/** A project file separates its symbols by semicolons, so those are taken too. */
export function definedSymbols(options: Options): string[] | undefined {
  const { define } = options.of(CSHARP_FLAGS);
  return define?.flatMap((item) => item.split(";")).filter((symbol) => symbol !== "none");
}
