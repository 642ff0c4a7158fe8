// The game and the mods on this machine. Start here; places.ts knows where to look. Nothing is written or run.

import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { checkArgument, checkMembers } from "../../base/arguments.js";
import { attempt, PathpackError } from "../../base/errors.js";
import type { Installation, ModCopy } from "../../base/installation.js";
import { ASSEMBLY_LIMITS, kindOfDll, Metadata } from "../../dotnet/index.js";
import { PLAYSET_CONFIG, rankedModFolders } from "../../save/mods/mod-folders.js";
import { ioError } from "../files/paths.js";
import { entriesIn, findPlaces, foldersIn, type Machine, type Places, startOf, textOf, thisMachine } from "./places.js";

const SUBSCRIBED = ["pdx_mods", "mods_subscribed"];
const MOST_NESTED = 3;
const HEAD_SIZE = 4096;

/**
 * Looks for the game and the mods: first above the save, then in the usual places.
 *
 * @example
 * const { library } = await installedLayouts(save, findInstallation("Saves/1234/City.cok"));
 */
export function findInstallation(savePath?: string, machine: Machine = thisMachine()): Installation {
  if (savePath !== undefined) checkArgument(savePath, "string", "savePath");
  checkMembers(machine, { env: "object", home: "string", drives: "array" }, "a machine's folders", "machine");
  const places = findPlaces(savePath, machine);
  let copies: Map<string, ModCopy[]> | undefined;
  return {
    gameDll: places.gameDll,
    copiesOf(assembly: string): readonly ModCopy[] {
      copies ??= copiesByAssembly(modFoldersOf(places));
      return copies.get(assembly) ?? [];
    },
    read: (path) => readFile(path).catch((error: unknown) => Promise.reject(ioError(error, path))),
  };
}

function modFoldersOf({ localMods, modCache }: Places): ModCopy[] {
  if (!modCache) return rankedModFolders(localMods, [], "");
  const subscribed = SUBSCRIBED.flatMap((name) => foldersIn(join(modCache, name)));
  return rankedModFolders(localMods, subscribed, textOf(join(modCache, PLAYSET_CONFIG)));
}

/** A file need not be named like its assembly, so each is opened. */
function copiesByAssembly(folders: readonly ModCopy[]): Map<string, ModCopy[]> {
  const copies = new Map<string, ModCopy[]>();
  const head = new Uint8Array(HEAD_SIZE);
  let buffer: Uint8Array | undefined;
  for (const { path: folder, origin, isDisabled } of folders) {
    for (const path of dllsBelow(folder, MOST_NESTED)) {
      if (kindOfDll(startOf(path, head)) === "native") continue;
      // One for all files. Only the pages that a file fills take memory.
      buffer ??= Buffer.allocUnsafeSlow(ASSEMBLY_LIMITS.fileSize);
      const bytes = startOf(path, buffer);
      const metadata = attempt(() => new Metadata(bytes));
      // A damaged one goes by its file's name, so that whoever needs it hears what is wrong.
      const name = metadata instanceof PathpackError ? basename(path).slice(0, -".dll".length) : metadata.name;
      copies.set(name, [...(copies.get(name) ?? []), { path, origin, isDisabled }]);
    }
  }
  return copies;
}

function dllsBelow(folder: string, depth: number): string[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".")) return [];
    if (/\.dll$/i.test(entry.name) && (entry.isFile() || entry.isSymbolicLink())) return [path];
    return depth > 0 && !entry.isFile() ? dllsBelow(path, depth - 1) : [];
  });
}
