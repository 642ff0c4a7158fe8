// Layouts from compiled assemblies: the second front end to the core in the folder above. Start at import-assemblies.ts.
// flow.ts orders the blocks of a method, walk.ts follows its jumps, and operations.ts and calls.ts its other instructions.

export { ASSEMBLY_LIMITS, kindOfDll } from "../../dotnet/index.js";
export type { ImportProblem } from "../imported.js";
export type { GameFacts } from "./game.js";
export { type AssemblyFile, type ImportedAssemblies, identifyAssembly, importAssemblies } from "./import-assemblies.js";
