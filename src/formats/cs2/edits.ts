// From flags to a selection of paths and a patch, and from its result to a report, for saves and raw files alike.

import { concatBytes } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import type { InputFile } from "../../base/host.js";
import { plural } from "../../base/wording.js";
import type { TextRow } from "../../layout/rows/rows-from-text.js";
import { pathElementFlagSet } from "../../pathfind/components/flags.js";
import type { BufferSelection, ElementEdits } from "../../pathfind/edit/edit.js";
import type { PatchReport } from "../../pathfind/edit/patch.js";
import { decodePathBuffers } from "../../pathfind/raw/codec.js";
import { PATH_RULES, type PathRule } from "../../pathfind/rules.js";
import { type ParsedRows, parsePathRows } from "../../pathfind/text/paths-from-text.js";
import { OWNER_KINDS } from "../../save/paths/names.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { matchingPaths, type PathSelection, resolveSelection } from "../../save/paths/select.js";
import type { Save } from "../../save/save.js";
import type { Context } from "../../serialization/context.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { Host, Request } from "../format.js";
import { badValue, type Options, parseInteger } from "../options.js";
import { inFile, isComponentShaped, rowsFileOf } from "./rows.js";

const ELEMENT_FLAGS = ["set-flags", "clear-flags", "retarget", "paths", "rows", "canonicalize"];
export const PATH_EDIT_FLAGS = [...ELEMENT_FLAGS, "repath", "repair"];

/** `flags` are the edits that this kind of input takes. */
export function requireEdit(options: Options, flags: readonly string[] = ELEMENT_FLAGS): void {
  if (flags.some((name) => options.has(name))) return;
  throw new PathpackError("usage", "no edit was given", { expected: flags.map((name) => `--${name}`).join(", ") });
}

/** `readAsComponent` reads the file of rows through the layout. */
export async function editsFrom(
  request: Request,
  context: Pick<Context, "version">,
  readAsComponent: (file: InputFile) => Promise<TextRow[]>,
): Promise<ElementEdits & { rows?: ParsedRows }> {
  const { options, host } = request;
  const rowsIn = async (file: InputFile): Promise<ParsedRows> =>
    (await isComponentShaped(file, options.has("rows")))
      ? pathsInRows(await readAsComponent(file), context)
      : inFile(file.path, () => parsePathRows(file, { progress: host.progress("Reading rows") }));
  return {
    setFlags: options.bits("set-flags", pathElementFlagSet),
    clearFlags: options.bits("clear-flags", pathElementFlagSet),
    retarget: retargetFrom(options),
    canonicalize: options.has("canonicalize"),
    allowLoss: options.has("allow-loss"),
    rows: options.has("rows") || options.has("paths") ? await rowsIn(await rowsFileOf(request)) : undefined,
  };
}

export function* describePatch({ changes, notes }: PatchReport, host: Host): Generator<string> {
  for (const note of notes) host.note(note);
  for (const { entity, buffer, description } of changes) {
    yield `${entity === undefined ? `buffer ${buffer}` : `entity ${entity}`}: ${description}`;
  }
  const paths = new Set(changes.map(({ entity, buffer }) => entity ?? buffer)).size;
  yield paths === 0 ? "nothing changed" : `${plural(paths, "path")} changed`;
}

function retargetFrom(options: Options): Map<number, number> {
  const retarget = new Map<number, number>();
  for (const pair of options.list("retarget") ?? []) {
    const targets = pair.split("=");
    if (targets.length !== 2) throw badValue("retarget", pair, "OLD=NEW");
    const [from, to] = targets.map((text) => parseTarget("retarget", text));
    if (retarget.has(from)) throw badValue("retarget", pair, "each OLD once");
    retarget.set(from, to);
  }
  return retarget;
}

function pathsInRows(rows: readonly TextRow[], { version }: Pick<Context, "version">): ParsedRows {
  const labels = rows.map(({ line, save, number, hasEntity, isNumbered, bytes }) => {
    if (!bytes) throw new PathpackError("refused", "a path cannot be disabled", { line });
    return { line, save, [hasEntity ? "entity" : "buffer"]: isNumbered ? number : undefined };
  });
  const buffers = decodePathBuffers(concatBytes(rows.flatMap(({ bytes }) => bytes ?? [])), { version });
  return { buffers, labels, isSheet: rows.some(({ isFromSheet }) => isFromSheet) };
}

export const SELECTION_FLAGS = ["entity", "owner", "target", "finding"];

export function selectionFrom(options: Options): PathSelection {
  return {
    ...bufferSelectionFrom(options),
    entities: options.list("entity")?.map((text) => parseInteger("entity", text)),
    owners: options.choices("owner", OWNER_KINDS),
  };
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

export function bufferSelectionFrom(options: Options): BufferSelection {
  return {
    buffers: options.list("buffer")?.map((text) => parseInteger("buffer", text)),
    findings: options.choices("finding", Object.keys(PATH_RULES) as PathRule[]),
    targets: options.list("target")?.map((text) => parseTarget("target", text)),
  };
}

export function parseTarget(option: string, text: string): number {
  return /^(none|null)$/i.test(text) ? NO_ENTITY : parseInteger(option, text, -(2 ** 31), 2 ** 31 - 1);
}
