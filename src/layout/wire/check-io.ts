// Any implementation of the two interfaces will do, so they are told by a member and not by their class.

import { wrongArgument } from "../../base/arguments.js";
import type { IReader, IWriter } from "../../serialization/interfaces.js";

export function checkReader(reader: IReader): void {
  if (typeof reader?.readCount !== "function") throw wrongArgument(reader, "an IReader", "reader");
}

export function checkWriter(writer: IWriter): void {
  if (typeof writer?.writeList !== "function") throw wrongArgument(writer, "an IWriter", "writer");
}
