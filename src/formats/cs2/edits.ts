// From flags to a patch, and from its result to a report, for saves and raw files alike.

import { PathpackError, withDetails } from "../../base/errors.js";
import { displayName } from "../../base/file-names.js";
import { plural } from "../../base/wording.js";
import { pathElementFlagSet } from "../../pathfind/components/flags.js";
import type { ElementEdits } from "../../pathfind/edit/edit.js";
import type { PatchReport } from "../../pathfind/edit/patch.js";
import { type ParsedRows, parsePathRows } from "../../pathfind/text/paths-from-text.js";
import type { Host, Request } from "../format.js";
import { badValue, type Options } from "../options.js";
import { parseTarget } from "./selection.js";

const ELEMENT_FLAGS = ["set-flags", "clear-flags", "retarget", "paths", "canonicalize"];
export const PATH_EDIT_FLAGS = [...ELEMENT_FLAGS, "repath", "repair"];

/** `flags` are the edits that this kind of input takes. */
export function requireEdit(options: Options, flags: readonly string[] = ELEMENT_FLAGS): void {
  if (flags.some((name) => options.has(name))) return;
  throw new PathpackError("usage", "no edit was given", { expected: flags.map((name) => `--${name}`).join(", ") });
}

export async function editsFrom({ options, host }: Request): Promise<ElementEdits & { rows?: ParsedRows }> {
  const rowsPath = options.text("paths");
  return {
    setFlags: options.bits("set-flags", pathElementFlagSet),
    clearFlags: options.bits("clear-flags", pathElementFlagSet),
    retarget: retargetFrom(options),
    canonicalize: options.has("canonicalize"),
    allowLoss: options.has("allow-loss"),
    rows: rowsPath === undefined ? undefined : await readRowsFile(rowsPath, host),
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

async function readRowsFile(path: string, host: Host): Promise<ParsedRows> {
  try {
    return await parsePathRows(await host.open(path), { progress: host.progress("Reading rows") });
  } catch (error) {
    throw withDetails(error, { file: displayName(path) });
  }
}
