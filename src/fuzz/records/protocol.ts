// The `record` request of spec/adapter-protocol.md.

import { toHex } from "../../base/wording.js";
import { Context } from "../../serialization/context.js";
import { malformed, parseBytes, parseVersion, wordsOf } from "../adapter/words.js";

export interface RecordCase {
  readonly component: string;
  readonly context: Context;
  readonly bytes: Uint8Array;
}

export type RecordReply =
  { status: "skip" | "error"; text: string } | { status: "ok"; used: number; bytes: Uint8Array };

export function formatRecord({ component, context, bytes }: RecordCase): string {
  return `record ${context.version.packed} ${[...context.formatTags].join(",") || "-"} ${component} ${toHex(bytes)}`.trimEnd();
}

export function isRecordRequest(line: string): boolean {
  return wordsOf(line)[0] === "record";
}

export function parseRecord(line: string): RecordCase {
  const [verb, packed = "", tags = "", component = "", ...words] = wordsOf(line);
  if (verb !== "record") throw malformed("record", verb);
  const version = parseVersion(packed);
  if (!/^(-|\w+(,\w+)*)$/.test(tags)) throw malformed("TAGS joined by commas, or -", tags);
  if (!component) throw malformed("a COMPONENT", component);
  const context = new Context({ version, formatTags: tags === "-" ? [] : tags.split(","), purpose: "LoadGame" });
  return { component, context, bytes: parseBytes(words) };
}

export function parseRecordReply(line: string): RecordReply {
  const [status, ...words] = wordsOf(line);
  if (status === "skip" || status === "error") return { status, text: words.join(" ") };
  if (status !== "ok") throw malformed("ok, error or skip", status);
  const [used = "", ...hex] = words;
  if (!/^\d{1,10}$/.test(used)) throw malformed("USED as a decimal", used);
  return { status, used: Number(used), bytes: parseBytes(hex) };
}
