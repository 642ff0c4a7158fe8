// Text for every format. Start at read/sink.ts to read rows from JSON, CSV or TSV, and at write/table.ts to write a
// table in any form. decode-text.ts is the one place where bytes become text.

export { FlagSet } from "./flag-set.js";
