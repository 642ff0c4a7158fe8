// Numbers, flags, tables and rows as text, for every format. Start at flag-set.ts.

export { FlagSet } from "./flag-set.js";
