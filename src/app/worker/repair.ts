import { zipSync } from "fflate";
import { sourceOf } from "../../base/byte-source.js";
import { baseName } from "../../base/file-names.js";
import { contentBytesOf } from "../../formats/content.js";
import type { Content } from "../../formats/format.js";
import { type Chosen, inputsOf, type JobStep, type Repaired } from "../protocol.js";
import { OpenInput } from "./session.js";

const BINARY = { type: "application/octet-stream" };
const FOLDER = "repaired";

/** The files of `patch --repair`: a save and its id, or a ZIP of the GTA files that changed. */
export async function repairedCopy(chosen: Chosen, onStep: (step: JobStep) => void): Promise<Repaired> {
  const session = await OpenInput.open({ ...chosen, flags: { ...chosen.flags, repair: [] } }, onStep);
  const [input] = inputsOf(chosen);
  const output = session.isSave ? input.replace(/(\.[^.]*)?$/, " repaired$1") : FOLDER;
  const edit = await (session.dataset.patch?.({ output }) ?? session.cannot("repair"));
  onStep({ label: "Writing the copy" });
  const files: File[] = [];
  for (const { path, content, verify } of edit.files) {
    const file = new File([await blobOf(content)], path, BINARY);
    await verify?.(sourceOf(file));
    files.push(file);
  }
  const report = [...edit.report, ...session.host.notes];
  if (session.isSave || files.length === 0) return { files: files.toReversed(), report };
  const entries = await Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
  const archive = zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
  return { files: [new File([archive], `${baseName(input)} ${FOLDER}.zip`, BINARY)], report };
}

export async function blobOf(content: Content, type?: string): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const bytes of contentBytesOf(content)) parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  return new Blob(parts, { type });
}
