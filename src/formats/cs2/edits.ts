// From flags to a patch, and from its result to a report, for saves and raw files alike.

import { concatBytes } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import type { InputFile } from "../../base/host.js";
import { plural } from "../../base/wording.js";
import type { TextRow } from "../../layout/rows/rows-from-text.js";
import { pathElementFlagSet } from "../../pathfind/components/flags.js";
import type { ElementEdits } from "../../pathfind/edit/edit.js";
import type { PatchReport } from "../../pathfind/edit/patch.js";
import { decodePathBuffers } from "../../pathfind/raw/decode.js";
import { type ParsedRows, parsePathRows } from "../../pathfind/text/paths-from-text.js";
import type { Context } from "../../serialization/context.js";
import type { Host, Request } from "../format.js";
import { badValue, type Options } from "../options.js";
import { inFile, isComponentShaped, rowsFileOf } from "./rows.js";
import { parseTarget } from "./selection.js";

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
