// The table of formats: how each is detected, which flags it has, and what it can do. The commands and the page know a
// file only through these. Start at format.ts for what a format offers, and at table.ts for the list.

export type { Content, OutputFile } from "./format.js";
