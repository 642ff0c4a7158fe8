import type { Format } from "../format.js";
import { isDll, isLayoutFile, isSource } from "./signatures.js";

export const csharpFormat: Format = {
  name: "csharp",
  title: "C# source, a DLL or a layout file",
  takesMany: true,
  options: [
    {
      flags: "--define <SYMBOLS>",
      description: "C#: all the symbols that the build defines for #if, or none",
      commands: ["info", "check", "diff", "convert"],
      repeatable: true,
    },
    { flags: "--breaking", description: "C#: only the changes that would break old saves", commands: ["diff"] },
    { flags: "--component <NAME>", description: "C#: compare only this component", commands: ["diff"] },
    { flags: "--game-version <V>", description: "C#: the newest game that OLD saved under", commands: ["diff"] },
  ],
  detect: (probe) => isDll(probe) || isSource(probe) || isLayoutFile(probe),
  load: () => import("./open.js"),
};
