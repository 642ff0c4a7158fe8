// Where the game and a player's data lie. Any place may be absent or closed to us, which only means that it is not the one.

import { closeSync, type Dirent, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";

export interface Machine {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly home: string;
  /** Such as `C:\`. Empty except on Windows. */
  readonly drives: readonly string[];
}

export interface Places {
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

export function thisMachine(): Machine {
  const drives = process.platform === "win32" ? [..."CDEFGH"].map((letter) => `${letter}:\\`) : [];
  return { env: process.env, home: homedir(), drives };
}

/** The folder above the save with a `Player.log` comes first, since that is the game that wrote the save. */
export function findPlaces(savePath: string | undefined, { env, home, drives }: Machine): Places {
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

export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

export function foldersIn(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => (entry.isFile() ? [] : join(folder, entry.name)));
}

/** As much of the file as fits into `buffer`. Empty if it cannot be read. */
export function startOf(path: string, buffer: Uint8Array): Uint8Array {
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
export function textOf(path: string): string {
  return new TextDecoder().decode(startOf(path, Buffer.allocUnsafe(MOST_TEXT)));
}
