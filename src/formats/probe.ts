import { baseName } from "../base/file-names.js";
import { peekText } from "../text/decode-text.js";
import type { InputFile, Probe } from "./format.js";

const PROBE_SIZE = 1 << 16;

export async function probeOf(file: InputFile): Promise<Probe> {
  const head = await file.read(0, PROBE_SIZE);
  return { name: baseName(file.path), head, text: peekText(head) };
}
