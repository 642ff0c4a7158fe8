// Sorts the files of an input into mods, by their names alone, and tells which of them a server would load.

import { baseName, folderOf, joinPath } from "../../../base/file-names.js";
import type { Host, Input, InputFile } from "../../../base/host.js";
import { squareNumberIn } from "../model/grid.js";
import { isArchiveName } from "../signatures.js";
import { compareResourceNames, isCategory, isResourcesFolder, MANIFEST_NAMES, readServer } from "./server.js";

/** The game has 259 squares. No mod that is not a whole map comes near this. */
export const MAP_SIZE = 100;

export interface ModHome {
  readonly folder: string;
  readonly name: string;
  /** Whether it has a manifest or a `stream` folder. Otherwise it is just the folder that some squares are in. */
  readonly isResource: boolean;
  /** Whether the input is this very mod, and not a folder in which it was found. */
  readonly isNamed: boolean;
}

export interface ModFiles extends ModHome {
  readonly files: InputFile[];
}

export interface SortedMods {
  /** Loose folders by path, then resources in the order in which they replace one another. */
  readonly live: ModFiles[];
  /** Resources that server.cfg does not start. */
  readonly idle: ModFiles[];
  /** Squares that no server would stream, even if it started every resource. */
  readonly dormant: InputFile[];
}

export const isStreamFolder = (folder: string): boolean => baseName(folder).toLowerCase() === "stream";

/** `files` are the input's squares and archives. */
export async function sortIntoMods(input: Input, files: readonly InputFile[], host: Host): Promise<SortedMods> {
  const resourceAt = resourceFinder(input);
  const servers = await serversOf(input, host);
  const [mods, dormant] = [new Map<string, ModFiles>(), [] as InputFile[]];
  const idle = new Set<ModFiles>();
  for (const file of files) {
    const folders = foldersDownTo(file.path, input);
    const at = resourceAt(folders);
    const server = servers.find(({ root }) => root === undefined || folders.includes(root));
    const isStreamed = at >= 0 && isStreamFolder(folders[at + 1] ?? "") && squareNumberIn(file.path) !== undefined;
    const isOnServer = !server?.root || folders.includes(server.resources);
    if (input.isFolder && (at >= 0 || server) && !(isStreamed && isOnServer)) {
      if (!isArchiveName(file.path)) dormant.push(file);
      continue;
    }
    const folder = folders.at(at) as string;
    const known = mods.get(folder);
    if (known?.files.push(file)) continue;
    const real = await host.realPath(folder);
    const name = baseName(/^\.{0,2}$/.test(baseName(folder)) ? real : folder);
    const mod = { folder, name, isResource: at >= 0, isNamed: folder === folders[0], files: [file] };
    mods.set(folder, mod);
    if (server?.started && !server.started.has(real)) idle.add(mod);
  }
  const inOrder = [...mods.values()].sort((a, b) =>
    a.isResource && b.isResource ? compareResourceNames(a.name, b.name) : Number(a.isResource) - Number(b.isResource),
  );
  return { live: inOrder.filter((mod) => !idle.has(mod)), idle: inOrder.filter((mod) => idle.has(mod)), dormant };
}

/** The position of the input that is the game's own map, or -1. For inputs that come in no order, as dropped ones do. */
export function mapAmong(inputs: readonly { readonly files: readonly { readonly path: string }[] }[]): number {
  const ranks = inputs.map(({ files }) => {
    const squares = files.filter(({ path }) => squareNumberIn(path) !== undefined);
    const count = new Set(squares.map(({ path }) => squareNumberIn(path))).size;
    const isLoose = !squares.some(({ path }) => path.split(/[\\/]/).some(isStreamFolder));
    const isOneFolder = new Set(squares.map(({ path }) => folderOf(path))).size === 1;
    return (count >= MAP_SIZE && isOneFolder) || (isLoose && count > 1) ? count : 0;
  });
  return ranks.some(Boolean) ? ranks.indexOf(Math.max(...ranks)) : -1;
}

/** From the input's own folder down to the file's. An input that is a `stream` folder starts at its resource. */
function foldersDownTo(path: string, { path: root, isFolder }: Input): string[] {
  const depth = (own: string): number => own.split(/[\\/]/).filter((step) => step !== "" && step !== ".").length;
  const folders = [folderOf(path)];
  for (let steps = isFolder ? depth(folders[0]) - depth(root) : 0; steps > 0; steps--)
    folders.unshift(folderOf(folders[0]));
  return isStreamFolder(folders[0]) ? [folderOf(folders[0]), ...folders] : folders;
}

/** Gives the position of the resource among a file's folders, or -1. A server does not look for one inside another. */
function resourceFinder(input: Input): (folders: readonly string[]) => number {
  const [withManifest, withStream] = [new Set<string>(), new Set<string>()];
  for (const { path } of input.files) {
    if (MANIFEST_NAMES.includes(baseName(path).toLowerCase())) withManifest.add(folderOf(path));
    if (/stream/i.test(path))
      for (const folder of foldersDownTo(path, input)) if (isStreamFolder(folder)) withStream.add(folderOf(folder));
  }
  const mayBeOne = (folder: string): boolean => !isCategory(baseName(folder)) && !isResourcesFolder(folder);
  return (folders) => {
    const [byManifest, byStream] = [withManifest, withStream].map((marked) =>
      folders.findIndex((folder) => marked.has(folder) && mayBeOne(folder)),
    );
    return byManifest >= 0 ? byManifest : byStream;
  };
}

interface FoundServer {
  /** The folder with server.cfg, unless that lies above the input. */
  readonly root?: string;
  readonly resources: string;
  readonly started: ReadonlySet<string> | undefined;
}

/** The server whose `resources` or category the input is; or else those that lie within it. */
async function serversOf(input: Input, host: Host): Promise<FoundServer[]> {
  if (!input.isFolder) return [];
  for (let folder of [input.path.replace(/(.)[\\/]+$/, "$1"), await host.realPath(input.path)]) {
    while (isCategory(baseName(folder))) folder = folderOf(folder);
    const server = isResourcesFolder(folder) ? await readServer(folder, host) : undefined;
    if (server) return [{ ...server, resources: folder }];
  }
  const servers: FoundServer[] = [];
  for (const { path } of input.files.filter((file) => baseName(file.path).toLowerCase() === "server.cfg")) {
    const root = folderOf(path);
    const name = (await host.list(root))?.find(isResourcesFolder);
    const server = name === undefined ? undefined : await readServer(joinPath(root, name), host);
    if (server) servers.push({ ...server, root, resources: joinPath(root, name as string) });
  }
  return servers;
}
