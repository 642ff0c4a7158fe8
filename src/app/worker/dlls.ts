// The game's and the mods' DLLs among the files that the user gave. They are read, and never run.

import CRC32 from "crc-32";
import { attempt, PathpackError } from "../../base/errors.js";
import { baseName, folderOf } from "../../base/file-names.js";
import type { Installation } from "../../base/installation.js";
import { GAME_ASSEMBLY } from "../../csharp/assembly/game.js";
import { ASSEMBLY_LIMITS, identifyAssembly, importAssemblies } from "../../csharp/assembly/index.js";
import { isGameAssembly } from "../../layout/type-name.js";
import { PLAYSET_CONFIG, rankedModFolders, SUBSCRIBED_FOLDER } from "../../save/mods/mod-folders.js";
import { type ChosenFile, isDllName, type JobStep, type KnownDll, modifiedAt, type Tasks } from "../protocol.js";

/** Whatever saves data names one of these. */
const ENGINE = [GAME_ASSEMBLY, "Colossal.Core"];

/** Copies of one assembly come in the order that the game prefers them, and loose ones newest first. */
export async function learntDlls(
  files: readonly ChosenFile[],
  onStep: (step: JobStep) => void,
): ReturnType<Tasks["learn"]> {
  const candidates = files.filter(isDllName).sort((a, b) => modifiedAt(b.content) - modifiedAt(a.content));
  const found = [];
  const damaged: string[] = [];
  for (const [done, file] of candidates.entries()) {
    onStep({ label: "Reading DLLs", share: done / candidates.length });
    if (file.content.size > ASSEMBLY_LIMITS.fileSize) {
      if (candidates.length === 1) damaged.push(`${file.path} is larger than any DLL of the game or of a mod`);
      continue;
    }
    const bytes = await bytesOfBlob(file.content);
    const identity = attempt(() => identifyAssembly(bytes));
    if (identity instanceof PathpackError) damaged.push(identity.with({ file: file.path }).message);
    else if (identity) found.push({ ...file, ...identity, folder: modFolderOf(file.path) });
  }
  // The other libraries of the game's own folder are no mods, though some of them use its engine.
  const gameFolders = found
    .filter(({ name, path }) => name === GAME_ASSEMBLY && /Managed$/i.test(folderOf(path)))
    .map(({ folder }) => folder);
  const foreign = found.filter(({ name, folder }) => !isGameAssembly(name) && !gameFolders.includes(folder));
  const mods = foreign.filter(({ references }) => references.some((name) => ENGINE.includes(name)));
  const kept = found.filter(
    (dll) =>
      dll.name === GAME_ASSEMBLY ||
      mods.includes(dll) ||
      (foreign.includes(dll) &&
        mods.some(({ folder, references }) => folder === dll.folder && references.includes(dll.name))),
  );

  const folders = [...new Set(kept.map(({ folder }) => folder))];
  const isSubscribed = (folder: string): boolean => SUBSCRIBED_FOLDER.test(baseName(folder));
  const playsets = (await files.find(({ path }) => baseName(path) === PLAYSET_CONFIG)?.content.text()) ?? "";
  const dlls = new Map<string, KnownDll>();
  for (const { path: folder, origin, isDisabled } of rankedModFolders(
    folders.filter((each) => !isSubscribed(each)),
    folders.filter(isSubscribed),
    playsets,
  )) {
    for (const { path: given, content, name: assembly } of kept.filter((dll) => dll.folder === folder)) {
      const bytes = await bytesOfBlob(content);
      // Two releases have one name, and many mods ship the same library, so a copy goes by its content.
      const path = `dll-${(CRC32.buf(bytes) >>> 0).toString(16)}/${baseName(given)}`;
      const modified = modifiedAt(content);
      const game =
        assembly === GAME_ASSEMBLY ? (await importAssemblies([{ path, bytes }], { only: [] })).game : undefined;
      const known = { path, assembly, modified, isDisabled, build: game?.version?.label };
      const described = isSubscribed(folder)
        ? origin
        : `${given} of ${new Date(modified).toLocaleDateString(undefined, { dateStyle: "medium" })}`;
      // A copy of the bytes, since the browser lets go of a file that the game updates.
      if (!dlls.has(path)) dlls.set(path, { ...known, origin: described, content: new Blob([bytes]) });
    }
  }
  return { dlls: [...dlls.values()], damaged };
}

export function installationOf(dlls: readonly KnownDll[]): Installation {
  const copiesOf = (name: string): KnownDll[] => dlls.filter(({ assembly }) => assembly === name);
  return {
    gameDll: copiesOf(GAME_ASSEMBLY)[0]?.path,
    copiesOf,
    read: (path) => bytesOfBlob(dlls.find((dll) => dll.path === path)?.content ?? new Blob()),
  };
}

/** The subscribed mod's folder that a file is in, or else the file's own. */
function modFolderOf(path: string): string {
  const steps = path.split("/").slice(0, -1);
  const depth = steps.findIndex((step) => SUBSCRIBED_FOLDER.test(step));
  return steps.slice(0, depth < 0 ? undefined : depth + 1).join("/");
}

async function bytesOfBlob(content: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await content.arrayBuffer());
}
