import type { Format, Probe } from "../format.js";

export const SOURCE_NAME = /\.cs$/i;

export function isLayoutFile({ text }: Probe): boolean {
  return /^\s*\{/.test(text) && /"format"\s*:\s*"pathpack-layouts"/.test(text);
}

export const csharpFormat: Format = {
  name: "csharp",
  title: "C# source or a layout file",
  takesMany: true,
  options: [
    {
      flags: "--define <SYMBOLS>",
      description: "C#: all the symbols that the build defines for #if, or none",
      commands: ["info", "check", "diff", "convert"],
      repeatable: true,
    },
    { flags: "--breaking", description: "C#: only the changes that would break old saves", commands: ["diff"] },
    { flags: "--game-version <V>", description: "C#: the newest game that OLD saved under", commands: ["diff"] },
  ],
  detect: (probe) =>
    SOURCE_NAME.test(probe.name) || isLayoutFile(probe) || /^using (Colossal|Unity)\.[\w.]+;/m.test(probe.text),
  load: () => import("./open.js"),
};
