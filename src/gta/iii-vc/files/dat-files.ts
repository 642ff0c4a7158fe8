import type { BytesLike } from "../../../base/arguments.js";
import { attempt } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import { decodeText } from "../../../text/decode-text.js";
import { readExactText } from "../../exact-text.js";
import { ReadLog } from "../findings.js";
import { logEncoding } from "./read-file.js";
import { endOf, splitWords } from "./words.js";

export interface LevelListEntry {
  readonly role: "ide" | "ipl";
  /** As written: from the game's folder, and in any letter case. */
  readonly path: string;
  readonly line: number;
}

/** The map files that a `gta3.dat`, `gta_vc.dat` or `default.dat` lists, in load order. */
export function readLevelList(
  bytes: BytesLike | string,
  name = "",
): { entries: LevelListEntry[]; findings: Finding[] } {
  const text = readExactText(bytes);
  const log = new ReadLog(name);
  logEncoding(text, log);
  const entries: LevelListEntry[] = [];
  for (const [index, content] of text.lines.entries()) {
    const [keyword] = splitWords(content, 1);
    const role = keyword?.text.toLowerCase();
    if (role !== "ide" && role !== "ipl" && role !== "exit") continue;
    const upper = role.toUpperCase();
    if (keyword.text !== upper) log.misread(index + 1, `"${keyword.text}" is not in capitals`, `write "${upper}"`);
    if (role === "exit") break;
    const rest = content.slice(endOf(keyword));
    const path = (text.encoding === "utf-8" ? decodeName(rest) : rest).split(/\s#/)[0].replaceAll(",", " ").trim();
    entries.push({ role, path, line: index + 1 });
  }
  return { entries, findings: log.findings };
}

/** The models in an `object.dat`, in lower case. They are movable objects, which carry no paths. */
export function readDynamicModels(bytes: BytesLike | string): Set<string> {
  const names = new Set<string>();
  for (const line of readExactText(bytes).lines) {
    const name = splitWords(line, 1)[0]?.text.toLowerCase();
    if (name?.startsWith("*")) break;
    if (name && !name.startsWith(";")) names.add(name);
  }
  return names;
}

/** A name that is not UTF-8 is in some code page, and stays a character a byte. */
function decodeName(text: string): string {
  const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
  const utf8 = attempt(() => decodeText(bytes));
  return typeof utf8 === "string" ? utf8 : text;
}
