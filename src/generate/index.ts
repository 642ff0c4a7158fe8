// Synthetic cities, for samples, tests and benchmarks. Start at generate.ts. town/ lays out what stands still, trips/
// sends travellers through it, and entities/ turns both into components, through the catalogue's layouts.

export {
  type GeneratedSave,
  type GenerateRawOptions,
  type GenerateSaveOptions,
  generatePaths,
  generateRaw,
  generateSave,
} from "./generate.js";
export type { GenerateOptions } from "./options.js";
