// From flags to a selection of paths and a patch, and from its result to a report, for saves and raw files alike.

import { PathpackError } from "../../base/errors.js";
import { inFile } from "../../base/file-names.js";
import type { InputFile } from "../../base/host.js";
import { plural } from "../../base/wording.js";
import type { GivenRows } from "../../layout/rows/given-rows.js";
import type { BufferSelection, ElementEdits } from "../../pathfind/edit/edit.js";
import type { PatchReport } from "../../pathfind/edit/patch.js";
import { decodePathBuffers } from "../../pathfind/raw/codec.js";
import { type ParsedRows, parsePathRows } from "../../pathfind/text/paths-from-text.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { matchingPaths, type PathSelection, resolveSelection } from "../../save/paths/select.js";
import type { Save } from "../../save/save.js";
import type { Context } from "../../serialization/context.js";
import type { Host, Request } from "../format.js";
import { badValue, type FlagTable, type Options, optionName } from "../options.js";
import { CS2_FLAGS, flagsOf } from "./flags.js";
import { isComponentShaped, rowsFileOf } from "./rows.js";

/** `readAsComponent` reads the file of rows through the layout. */
export async function editsFrom(
  request: Request,
  context: Pick<Context, "version">,
  readAsComponent: (file: InputFile) => Promise<GivenRows>,
): Promise<ElementEdits & { rows?: ParsedRows }> {
  const { host } = request;
  const { setFlags, clearFlags, retarget = [], canonicalize, allowLoss, rows, paths } = flagsOf(request);
  const twice = retarget.find(([from], index) => retarget.findIndex(([other]) => other === from) < index);
  if (twice) throw badValue("retarget", twice.join("="), "each OLD once");
  const rowsIn = async (file: InputFile): Promise<ParsedRows> =>
    (await isComponentShaped(file, rows !== undefined))
      ? pathsInRows(await readAsComponent(file), context)
      : inFile(file.path, () => parsePathRows(file, { progress: host.progress("Reading rows") }));
  const given = (rows ?? paths) === undefined ? undefined : await rowsIn(await rowsFileOf(request));
  return { setFlags, clearFlags, retarget: new Map(retarget), canonicalize, allowLoss, rows: given };
}

export function* describePatch({ changes, notes }: PatchReport, host: Host): Generator<string> {
  for (const note of notes) host.note(note);
  for (const { entity, buffer, description } of changes) {
    yield `${entity === undefined ? `buffer ${buffer}` : `entity ${entity}`}: ${description}`;
  }
  const paths = new Set(changes.map(({ entity, buffer }) => entity ?? buffer)).size;
  yield paths === 0 ? "nothing changed" : `${plural(paths, "path")} changed`;
}

function pathsInRows(rows: GivenRows, { version }: Pick<Context, "version">): ParsedRows {
  const labels = Array.from(rows.numbers, (given, row) => {
    const { save, hasEntity, isNumbered, hasData } = rows.labelAt(row);
    const [line, number] = [rows.lines[row], isNumbered ? given : undefined];
    if (!hasData) throw new PathpackError("refused", "a path cannot be disabled", { line });
    return hasEntity ? { line, save, entity: number } : { line, save, buffer: number };
  });
  const isSheet = rows.find(({ isFromSheet }) => isFromSheet) !== undefined;
  return { buffers: decodePathBuffers(rows.data, { version }), labels, isSheet };
}

/** The same, with a road, a line or a stop among the targets standing for its lanes or waypoints too. */
export async function selectionIn(save: Save, options: Options): Promise<PathSelection> {
  const selection = selectionFrom(options);
  if (!selection.targets) return selection;
  const { partsOfPlaces } = await import("../../save/transit/parts-of-places.js");
  return { ...selection, targets: [...selection.targets, ...(await partsOfPlaces(save, selection.targets))] };
}

/** The numbers of the buffers that the flags select. */
export async function selectedPaths(paths: SavePaths, options: Options): Promise<number[]> {
  return matchingPaths(paths, await resolveSelection(paths.save, await selectionIn(paths.save, options), paths));
}

/** `edits` are those that this kind of input takes. */
export function requireEdit(options: Options, edits: FlagTable): void {
  if (options.firstOf(edits)) return;
  const expected = Object.values(edits)
    .map((flag) => `--${optionName(flag)}`)
    .join(", ");
  throw new PathpackError("usage", "no edit was given", { expected });
}

export function bufferSelectionFrom(options: Options): BufferSelection {
  const { buffer, finding, target } = options.of(CS2_FLAGS);
  return { buffers: buffer, findings: finding, targets: target };
}

export function selectionFrom(options: Options): PathSelection {
  const { entity, owner } = options.of(CS2_FLAGS);
  return { ...bufferSelectionFrom(options), entities: entity, owners: owner };
}
