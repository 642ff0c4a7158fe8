// Layouts from C# source, and the comparison of each `Serialize` with its `Deserialize`. Start at import.ts.
// source/ is the front end that parses. The rest knows no syntax: run/ gives the steps of a method their meaning over
// the values of symbolic/, fields/ turns what was read into a layout, and check/ holds it against what was written.

export { importCSharp, SOURCE_LIMITS } from "./import.js";
export type { ImportedLayouts, ImportProblem, SourceFile } from "./imported.js";
