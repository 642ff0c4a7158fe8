import { zipSync } from "fflate";
import { sourceOf } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import { contentBytesOf } from "../../formats/content.js";
import type { Content, Edit } from "../../formats/format.js";
import { type Chosen, inputsOf, type Repaired, type RescueQuestion, type Tasks } from "../protocol.js";
import { OpenInput, type TaskSetting } from "./session.js";

const BINARY = { type: "application/octet-stream" };
const BESIDE_SAVES =
  "Put both files beside your other saves, and keep the original: no such copy has been loaded in a game yet. " +
  "If the browser held one back, take it from here:";
const INTO_STREAM =
  "The ZIP holds the squares that changed, also those of the map. Copy them into the stream folder of the mod " +
  "that is on top, over any that are there, and keep a copy of that folder.";
const FOLDER = "repaired";

/** The files of `patch --repair`: a save and its id, or a ZIP of the GTA files that changed. */
export async function repairedCopy(chosen: Chosen, setting: TaskSetting): Promise<Repaired> {
  const session = await OpenInput.open(chosen, setting, { repair: [] });
  const output = session.isSave ? nameOfCopy(chosen, "repaired") : FOLDER;
  return downloadsOf(await (session.dataset.patch?.({ output }) ?? session.cannot("repair")), session, chosen);
}

/** The files of `migrate`. Where the command would ask for a flag of consent, this gives the question. */
export async function rescuedCopy(
  chosen: Chosen,
  setting: TaskSetting,
  { from, to, consent }: Parameters<Tasks["rescue"]>[1],
): Promise<Repaired | RescueQuestion> {
  const session = await OpenInput.open(chosen, setting, { ...consent, "from-layouts": from, layouts: to });
  try {
    const edit = await (session.dataset.migrate?.(nameOfCopy(chosen, "rescued")) ?? session.cannot("migrate"));
    // A copy that leaves some of the mod's data behind would not load either.
    if (!session.host.coverage.isAnswered) throw new PathpackError("unsupported", session.notes.join(". "));
    return await downloadsOf(edit, session, chosen);
  } catch (error) {
    if (!(error instanceof PathpackError)) throw error;
    if (error.code === "loss") return { question: error.reason, consent: { ...consent, "allow-loss": [] } };
    const component: string[] = [];
    const { hint = "" } = error.respelt(({ option, value }) => {
      if (option === "components") component.push(String(value));
      return "";
    });
    if (component.length === 0) throw error;
    const proviso = hint.replace(/, so if (.*), add\s*$/, ", so go on only if $1");
    return { question: `${error.reason}; ${proviso}`, consent: { ...consent, component } };
  }
}

function nameOfCopy(chosen: Chosen, word: string): string {
  return inputsOf(chosen)[0].replace(/(\.[^.]*)?$/, ` ${word}$1`);
}

async function downloadsOf(edit: Edit, session: OpenInput, chosen: Chosen): Promise<Repaired> {
  session.host.onStep({ label: "Writing the copy" });
  const files: File[] = [];
  for (const { path, content, verify } of edit.files) {
    const file = new File([await blobOf(content)], path, BINARY);
    await verify?.(sourceOf(file));
    files.push(file);
  }
  const told = { report: [...edit.report, ...session.notes], cuts: edit.cuts ?? [] };
  if (session.isSave) return { ...told, files: files.toReversed(), where: BESIDE_SAVES };
  if (files.length === 0) return { ...told, files, where: "No file had to change, so there is nothing to download." };
  const entries = await Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
  const archive = zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
  const top = chosen.layers[chosen.layers.length - 1].name;
  return { ...told, files: [new File([archive], `${top} ${FOLDER}.zip`, BINARY)], where: INTO_STREAM };
}

export async function blobOf(content: Content, type?: string): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const bytes of contentBytesOf(content)) parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  return new Blob(parts, { type });
}
