import { chunksOf } from "../../../base/byte-source.js";
import { PathpackError } from "../../../base/errors.js";
import type { InputFile } from "../../../base/host.js";
import type { GivenRows } from "../../../layout/rows/given-rows.js";
import { describeRemoved, removeFromSave } from "../../../save/mods/remove.js";
import { withFreshIds } from "../../../save/package/ids.js";
import { PATH_ELEMENT } from "../../../save/paths/names.js";
import { patchSave } from "../../../save/paths/patch.js";
import type { Save } from "../../../save/save.js";
import type { Destination, Edit, OutputFile, Request } from "../../format.js";
import { describePatch, editsFrom, requireEdit, selectionIn } from "../edits.js";
import { CS2_FLAGS, PATH_EDIT_FLAGS, REMOVAL_FLAGS, SELECTION_FLAGS } from "../flags.js";
import type { EditedSave } from "../rows.js";
import type { SaveComponent } from "./component.js";

export async function patchSaveFile(
  save: Save,
  request: Request,
  destination: Destination,
  component?: SaveComponent,
): Promise<Edit> {
  const { options } = request;
  const isRows = component?.isPaths === false;
  if (!isRows) requireEdit(options, { ...PATH_EDIT_FLAGS, ...REMOVAL_FLAGS });
  refuseOtherEnding(save, destination);
  const removal = options.firstOf(REMOVAL_FLAGS);
  const edited = await (isRows
    ? component.putRows()
    : removal
      ? remove(save, request, removal)
      : editPaths(save, request));
  return { report: edited.report, files: await editedFiles(save, edited.save, request, destination) };
}

export function refuseOtherEnding(save: Save, { output }: Destination): void {
  if (output === undefined || !(save.package ? /\.(SaveGame|Map)Data$/i : /\.cok$/i).test(output)) return;
  const kind = save.package ? "a package" : "a bare stream";
  throw new PathpackError("usage", `the input is ${kind}, and the output will be too`, {
    hint: "give the output the same ending",
  });
}

async function editPaths(save: Save, request: Request): Promise<EditedSave> {
  const { options, host } = request;
  const readAsComponent = async (file: InputFile): Promise<GivenRows> =>
    (await (await import("./component.js")).namedComponent(save, request, PATH_ELEMENT)).textRows(file);
  const result = await patchSave(save, {
    ...(await editsFrom(request, save.context, readAsComponent)),
    select: await selectionIn(save, options),
    repath: options.of(CS2_FLAGS).repath,
    repair: options.of(CS2_FLAGS).repair,
    progress: host.progress("Editing paths"),
  });
  return { save: result.save, report: describePatch(result, host) };
}

async function remove(save: Save, { options, host }: Request, flag: string): Promise<EditedSave> {
  // Passing over a selection would remove more than was meant, and --allow-loss should consent to one thing at a time.
  const other = options.firstOf({ ...SELECTION_FLAGS, ...PATH_EDIT_FLAGS });
  if (other) {
    throw new PathpackError("usage", `${flag} works on the whole save, and cannot be given with ${other}`);
  }
  const { removeComponent: components, removeMod: mods, allowLoss } = options.of(CS2_FLAGS);
  const { save: smaller, removed, notes } = await removeFromSave(save, { components, mods, allowLoss });
  for (const note of notes) host.note(note);
  return { save: smaller, report: removed.map((data) => `removed ${describeRemoved(data)}`) };
}

/** What to write for an edit of `save`: in place nothing unless it changed, and otherwise a copy. */
export async function editedFiles(
  save: Save,
  edited: Save,
  { inputs, options }: Request,
  { output }: Destination,
): Promise<OutputFile[]> {
  if (output === undefined) return edited === save ? [] : saveFiles(inputs[0].path, edited, true);
  const files = await saveFiles(output, edited, options.of(CS2_FLAGS).keepIds);
  // Standard output has no place beside it for the package's id.
  return output === "-" ? files.slice(-1) : files;
}

/** The files of a save. Unless it keeps its ids, a package gets fresh ones and a `.cid` beside it. */
export async function saveFiles(path: string, save: Save, keepIds: boolean): Promise<OutputFile[]> {
  const copy = keepIds ? { save, packageId: undefined } : await withFreshIds(save);
  const id = copy.packageId === undefined ? [] : [{ path: `${path}.cid`, content: copy.packageId }];
  return [...id, { path, content: chunksOf(copy.save.source) }];
}
