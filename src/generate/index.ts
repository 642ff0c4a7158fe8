// Synthetic cities, for samples, tests and benchmarks. Start at generate.ts, which plans a town and writes it as a save.

export {
  type GeneratedSave,
  type GenerateRawOptions,
  type GenerateSaveOptions,
  generatePaths,
  generateRaw,
  generateSave,
} from "./generate.js";
export type { GenerateOptions } from "./options.js";
