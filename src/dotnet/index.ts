// A reader of .NET assemblies (ECMA-335), which knows nothing of the game. Start at metadata.ts.
// image.ts finds the streams in the file, tables.ts the rows, and signatures.ts and instructions.ts decode types and code.

export { kindOfDll } from "./image.js";
export { ASSEMBLY_LIMITS, Metadata } from "./metadata.js";
