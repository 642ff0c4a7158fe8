import { decodeText } from "../base/bytes.js";
import { baseName } from "../base/file-names.js";
import type { InputFile, Probe } from "./format.js";

const PROBE_SIZE = 1 << 16;

export async function probeOf(file: InputFile): Promise<Probe> {
  const head = await file.read(0, PROBE_SIZE);
  return { name: baseName(file.path), head, text: decodeText(head) };
}
