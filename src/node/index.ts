// All that needs Node: files/ reads by ranges, write/ replaces files safely, and adapter/ runs the program under test.
// Start at files/save-file.ts.

export type { Content, OutputFile } from "../formats/index.js";
export { AdapterProcess } from "./adapter/adapter-process.js";
export { nodeCodecs } from "./codecs.js";
export { DiskFile, openFile } from "./files/input-file.js";
export { openSaveFile, writeSaveFile } from "./files/save-file.js";
export { findInstallation } from "./installed/installation.js";
export { rollBack } from "./write/journal.js";
export { type Written, writeFiles } from "./write/write-files.js";
