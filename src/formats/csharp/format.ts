import type { Format } from "../format.js";
import { CSHARP_FLAGS } from "./flags.js";
import { isDll, isLayoutFile, isSource } from "./signatures.js";

export const csharpFormat: Format = {
  name: "csharp",
  title: "C# source, a DLL or a layout file",
  takesMany: true,
  options: Object.values(CSHARP_FLAGS),
  detect: (probe) => isDll(probe) || isSource(probe) || isLayoutFile(probe),
  load: () => import("./open.js"),
};
