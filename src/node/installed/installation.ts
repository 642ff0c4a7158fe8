// The game and the mods on this machine. Nothing is written or run.

import { closeSync, type Dirent, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { checkArgument, checkMembers } from "../../base/arguments.js";
import { attempt, PathpackError } from "../../base/errors.js";
import type { Installation, ModCopy } from "../../base/installation.js";
import { ASSEMBLY_LIMITS, kindOfDll, Metadata } from "../../dotnet/index.js";
import { PLAYSET_CONFIG, rankedModFolders } from "../../save/mods/mod-folders.js";
import { ioError } from "../files/paths.js";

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

// Where the game and a player's data lie. Any place may be absent or closed to us, which only means that it is not the one.

interface Machine {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly home: string;
  /** Such as `C:\`. Empty except on Windows. */
  readonly drives: readonly string[];
}

interface Places {
  readonly gameDll: string | undefined;
  /** The folders of local mods. */
  readonly localMods: readonly string[];
  /** The folder `.cache/Mods`, with the subscribed mods and the playsets. */
  readonly modCache: string | undefined;
}

const USER_DATA = "AppData/LocalLow/Colossal Order/Cities Skylines II";
const IN_STEAM = "steamapps/common/Cities Skylines II";
const IN_PROTON = "steamapps/compatdata/949230/pfx/drive_c/users/steamuser";
const MANAGED = "Cities2_Data/Managed";
const MOST_TEXT = 2 ** 22;

function thisMachine(): Machine {
  const drives = process.platform === "win32" ? [..."CDEFGH"].map((letter) => `${letter}:\\`) : [];
  return { env: process.env, home: homedir(), drives };
}

/** The folder above the save with a `Player.log` comes first, since that is the game that wrote the save. */
function findPlaces(savePath: string | undefined, { env, home, drives }: Machine): Places {
  const bottles = foldersIn(join(home, "Library/Application Support/CrossOver/Bottles")).map((bottle) =>
    join(bottle, "drive_c"),
  );
  const libraries = [
    ...below([env["ProgramFiles(x86)"]], "Steam"),
    ...below([...drives, ...bottles], "Program Files (x86)/Steam"),
    ...[".local/share/Steam", ".steam/steam", ".var/app/com.valvesoftware.Steam/.local/share/Steam"].map((steam) =>
      join(home, steam),
    ),
  ].flatMap((steam) => [steam, ...otherLibrariesOf(steam)]);
  const profiles = [env.USERPROFILE, home, ...below(libraries, IN_PROTON), ...below(bottles, "users/crossover")];
  const aboveSave = foldersAbove(savePath).find((folder) => existsSync(join(folder, "Player.log")));
  const userData = [aboveSave, env.CSII_USERDATAPATH, ...below(profiles, USER_DATA)].find(exists);
  const installs = [
    env.CSII_INSTALLATIONPATH,
    ...below(libraries, IN_STEAM),
    ...below(drives, "XboxGames/Cities- Skylines II - PC Edition/Content"),
  ];
  const managed = [...(userData ? managedInLog(userData) : []), env.CSII_MANAGEDPATH, ...below(installs, MANAGED)];
  const modCache = [
    ...below([aboveSave], ".cache/Mods"),
    env.CSII_PDXMODSPATH,
    ...below([userData], ".cache/Mods"),
  ].find(exists);
  const localMods = [...below([userData], "Mods"), env.CSII_LOCALMODSPATH, ...below([modCache], "local")];
  return {
    gameDll: below(managed, "Game.dll").find(exists),
    localMods: [...new Set(localMods.filter(exists))],
    modCache,
  };
}

/** Under Proton and CrossOver the log has a Windows path, whose drive is a link in the Wine prefix above the user's data. */
function managedInLog(userData: string): string[] {
  const [, logged] = /^Mono path\[0\] = '(.+)'\s*$/m.exec(textOf(join(userData, "Player.log"))) ?? [];
  const path = logged?.replaceAll("\\", "/");
  // A log can come with somebody else's save, and must not make us connect to another computer.
  if (!path || path.startsWith("//")) return [];
  const [, drive, rest] = /^([a-z]):(\/.*)$/i.exec(path) ?? [];
  if (!drive || process.platform === "win32") return [path];
  const letter = drive.toLowerCase();
  const inPrefix = foldersAbove(userData).flatMap((prefix) => [
    join(prefix, "dosdevices", `${letter}:`, rest),
    join(prefix, `drive_${letter}`, rest),
  ]);
  return letter === "z" ? [...inPrefix, rest] : inPrefix;
}

function otherLibrariesOf(steam: string): string[] {
  const listed = textOf(join(steam, "steamapps/libraryfolders.vdf")).matchAll(/"path"\s+"([^"]+)"/g);
  return Array.from(listed, ([, path]) => path.replaceAll("\\\\", "\\"));
}

function foldersAbove(path: string | undefined): string[] {
  const folders: string[] = [];
  for (let at = path && resolve(path); at && dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
  return folders;
}

function below(folders: readonly (string | undefined)[], name: string): string[] {
  return folders.flatMap((folder) => (folder ? join(folder, name) : []));
}

function exists(path: string | undefined): path is string {
  return path !== undefined && existsSync(path);
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

function foldersIn(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => (entry.isFile() ? [] : join(folder, entry.name)));
}

/** As much of the file as fits into `buffer`. Empty if it cannot be read. */
function startOf(path: string, buffer: Uint8Array): Uint8Array {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return buffer.subarray(0, readSync(file, buffer));
  } catch {
    return buffer.subarray(0, 0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A log can have gigabytes, of which only the start matters. */
function textOf(path: string): string {
  return new TextDecoder().decode(startOf(path, Buffer.allocUnsafe(MOST_TEXT)));
}
