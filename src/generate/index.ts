// Synthetic cities, for samples, tests and benchmarks. Start at generate.ts. town/ lays out what stands still, trips/
// sends travellers through it, and entities/ turns both into components, through the catalogue's layouts.

export { generatePaths, generateRaw, generateSave } from "./generate.js";
