import type { Shape } from "../base/arguments.js";
import { CONTEXT_OPTIONS } from "./context.js";
import { EntityTable } from "./entity.js";
import type { ReaderOptions, WriterOptions } from "./interfaces.js";

export { CONTEXT_OPTIONS };
export const WRITER_OPTIONS: Shape<WriterOptions> = { ...CONTEXT_OPTIONS, entities: EntityTable };
export const READER_OPTIONS: Shape<ReaderOptions> = { ...WRITER_OPTIONS, lenient: "boolean" };
