// What a dataset gives out: tables in each form, and any content as bytes.

import { concatBytes } from "../base/bytes.js";
import { TABLE_FORM_NAMES, type TableForm, writeTables } from "../text/write/forms.js";
import type { Table } from "../text/write/table.js";
import type { TableTextOptions } from "../text/write/table-to-text.js";
import type { Content, Host } from "./format.js";

const BATCH_SIZE = 1 << 16;
const encoder = new TextEncoder();

/** Content as bytes, with small pieces gathered. What came before an error is given out before the error. */
export async function* contentBytesOf(content: Content): AsyncGenerator<Uint8Array> {
  const pieces = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  let text = "";
  const flush = (): Uint8Array => {
    const bytes = encoder.encode(text);
    text = "";
    return bytes;
  };
  /** Whether there is something to give out now. */
  const take = (piece: string | Uint8Array): boolean => {
    if (typeof piece === "string") text += piece;
    return typeof piece !== "string" || text.length >= BATCH_SIZE;
  };
  const batch = (piece: string | Uint8Array): Uint8Array[] =>
    typeof piece === "string" ? [flush()] : [flush(), piece];
  try {
    // Awaiting each line of a plain generator would cost more than making it.
    if (Symbol.iterator in pieces) {
      for (const piece of pieces) if (take(piece)) yield* batch(piece);
    } else {
      for await (const piece of pieces) if (take(piece)) yield* batch(piece);
    }
  } catch (error) {
    yield flush();
    throw error;
  }
  yield flush();
}

export async function collect(content: Content): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  for await (const bytes of contentBytesOf(content)) parts.push(bytes);
  return concatBytes(parts);
}

/** `decode` for every form of a table. Spread it, and replace the forms that a format writes its own way. */
export function inTableForms(decode: (form: TableForm) => Promise<Content>): Record<TableForm, () => Promise<Content>> {
  const decoders = TABLE_FORM_NAMES.map((form) => [form, () => decode(form)]);
  return Object.fromEntries(decoders);
}

/** The same for a table that is held whole. */
export function tableDecoders(
  load: (form: TableForm) => Table | Promise<Table>,
  host: Host,
  options: TableTextOptions = {},
): Record<TableForm, () => Promise<Content>> {
  return inTableForms(async (form) =>
    writeTables([await load(form)], form, { ...options, note: (warning) => host.note(warning) }),
  );
}
