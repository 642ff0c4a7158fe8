export type { Content, OutputFile } from "../formats/format.js";
export { AdapterProcess } from "./adapter-process.js";
export { nodeCodecs } from "./codecs.js";
export { DiskFile, openFile } from "./input-file.js";
export { rollBack } from "./journal.js";
export { openSaveFile, type WriteSaveOptions, writeSaveFile } from "./save-file.js";
export { type WriteOptions, type Written, writeFiles } from "./write-files.js";
