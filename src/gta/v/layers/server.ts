// Which resources a FiveM server starts, by its server.cfg and their manifests. spec/gta-v.md has the source of each rule.

import type { Gap } from "../../../base/coverage.js";
import { PathpackError } from "../../../base/errors.js";
import { baseName, folderOf, joinPath } from "../../../base/file-names.js";
import type { Host } from "../../../base/host.js";
import { peekText } from "../../../text/decode-text.js";

export const MANIFEST_NAMES = ["fxmanifest.lua", "__resource.lua"];
const MAX_TEXT_SIZE = 1 << 22;
/** Files that run one another twice over would take exponential time. */
const MOST_EXECS = 1000;

export interface Server {
  /** The real paths of the resources that it starts. Undefined if a part of its configuration cannot be read. */
  readonly started: ReadonlySet<string> | undefined;
}

interface Resource {
  readonly name: string;
  readonly folder: string;
  readonly categories: readonly string[];
  readonly dependencies: readonly string[];
  readonly provides: readonly string[];
}

export const isCategory = (name: string): boolean => /^\[.*\]$/s.test(name);
export const isResourcesFolder = (folder: string): boolean => baseName(folder).toLowerCase() === "resources";

/** The later of two resources wins a square. A player's game sorts whole paths by bytes, so a slash follows each name. */
export function compareResourceNames(a: string, b: string): number {
  const [first, second] = [a, b].map((name) => new TextEncoder().encode(`${name}/`));
  const at = first.findIndex((byte, index) => byte !== second[index]);
  return at < 0 ? 0 : first[at] - second[at];
}

/** Undefined if there is no server.cfg beside this `resources` folder. */
export async function readServer(resourcesFolder: string, host: Host): Promise<Server | undefined> {
  const root = folderOf(resourcesFolder);
  const config = await fileIn(root, ["server.cfg"], host);
  if (config === undefined) return undefined;
  const resources = await scanResources(resourcesFolder, host);
  const running = new RunningResources(resources);
  let [execs, isKnown] = [0, true];
  const run = async (path: string, from: string, callers: readonly string[]): Promise<void> => {
    if (callers.includes(path)) return;
    const text = execs++ < MOST_EXECS ? await textAt(path, host) : undefined;
    if (text === undefined) {
      if (isKnown) host.coverage.add(unreadConfig(path, from));
      isKnown = false;
      return;
    }
    for (const [command, argument] of commandsOf(text)) {
      if (command !== "exec") running.obey(command, argument);
      else await run(execPath(argument, root, resources), path, [...callers, path]);
    }
  };
  await run(config, root, []);
  const folders = [...running.started].map(({ folder }) => host.realPath(folder));
  return { started: isKnown ? new Set(await Promise.all(folders)) : undefined };
}

function unreadConfig(path: string, from: string): Gap {
  const [name, caller] = [path, from].map(baseName);
  const message = `${name}, from ${caller}, cannot be read, so every resource counts as started`;
  return { rule: "unreadable", name: path, message, remedy: "restore the file, or delete its exec line", asked: false };
}

/** From the server's folder, or as `@resource/file.cfg`. */
function execPath(argument: string, root: string, resources: ReadonlyMap<string, Resource>): string {
  const path = argument.replaceAll("\\", "/");
  const [, name, inner] = /^@([^/]+)\/(.*)$/.exec(path) ?? [];
  const resource = resources.get(name);
  return /^([a-z]:)?\//i.test(path) ? path : resource ? joinPath(resource.folder, inner) : joinPath(root, path);
}

/** The commands that have one argument. As in the server, a semicolon starts a new command even within a comment. */
export function* commandsOf(text: string): Generator<[command: string, argument: string]> {
  for (const [line] of text.matchAll(/(?:"[^"\r\n]*"?|[^";\r\n]+)+/g)) {
    const words: string[] = [];
    for (const [word, quoted] of line.matchAll(/"([^"]*)"?|[^\s"]+/g)) {
      if (quoted === undefined && /^(#|\/\/|\/\*)/.test(word)) break;
      words.push(quoted ?? word);
    }
    if (words.length === 2) yield [words[0].toLowerCase(), words[1]];
  }
}

const LUA_TOKEN = /(--)?\[(=*)\[([\s\S]*?)(?:\]\2\]|$)|--.*|"((?:\\.|[^"\\\n])*)"?|'((?:\\.|[^'\\\n])*)'?|\w+|[{}]/g;

/** The strings that follow one of these words in a manifest, alone or in a table. The Lua is not run. */
export function manifestEntries(text: string, keys: readonly string[]): string[] {
  const entries: string[] = [];
  let [isWanted, depth] = [false, 0];
  for (const [token, , , long, double, single] of text.matchAll(LUA_TOKEN)) {
    if (token.startsWith("--")) continue;
    const value = long ?? double ?? single;
    if (value !== undefined && isWanted) entries.push(value);
    depth = Math.max(0, depth + Number(token === "{") - Number(token === "}"));
    if (depth === 0) isWanted = keys.includes(token);
  }
  return entries;
}

/** By name. Only categories are looked into, and of two resources with one name the shallower counts. */
async function scanResources(top: string, host: Host): Promise<Map<string, Resource>> {
  const resources = new Map<string, Resource>();
  const seen = new Set<string>();
  const queue = [{ folder: top, categories: [] as string[] }];
  for (const { folder: parent, categories } of queue) {
    const real = await host.realPath(parent);
    if (seen.has(real)) continue;
    seen.add(real);
    for (const name of (await host.list(parent))?.sort() ?? []) {
      const folder = joinPath(parent, name);
      if (isCategory(name)) queue.push({ folder, categories: [...categories, name] });
      if (isCategory(name) || name.startsWith(".") || resources.has(name) || !(await host.list(folder))) continue;
      const manifest = await fileIn(folder, MANIFEST_NAMES, host);
      const text = (manifest && (await textAt(manifest, host))) ?? "";
      const dependencies = manifestEntries(text, ["dependency", "dependencies"]);
      resources.set(name, {
        name,
        folder,
        categories,
        dependencies,
        provides: manifestEntries(text, ["provide", "provides"]),
      });
    }
  }
  return resources;
}

class RunningResources {
  readonly started = new Set<Resource>();
  private readonly dependants = new Map<Resource, Set<Resource>>();

  constructor(private readonly resources: ReadonlyMap<string, Resource>) {}

  obey(command: string, argument: string): void {
    if (!["ensure", "start", "stop", "restart"].includes(command)) return;
    const inCategory = [...this.resources.values()].filter(({ categories }) => categories.includes(argument));
    for (const name of isCategory(argument) ? inCategory.map((resource) => resource.name) : [argument]) {
      const resource = this.named(name);
      if (!resource || (command === "restart" && (isCategory(argument) || !this.started.has(resource)))) continue;
      if (command === "stop" || command === "restart") this.stop(resource);
      if (command !== "stop") this.start(resource);
    }
  }

  /** Another resource stands in if it provides the name, and either runs already or is the only choice. */
  private named(name: string): Resource | undefined {
    const own = this.resources.get(name);
    if (own && this.started.has(own)) return own;
    const standsIn = (other: Resource): boolean => other.provides.includes(name) && (!own || this.started.has(other));
    return [...this.resources.values()].find(standsIn) ?? own;
  }

  /** A dependency that is not found may be one of the server's built-in resources, so it stops nothing. */
  private start(first: Resource): void {
    const starting = new Set([first]);
    for (const resource of starting) {
      this.started.add(resource);
      for (const needed of resource.dependencies.flatMap((name) => this.named(name) ?? [])) {
        this.dependants.set(needed, (this.dependants.get(needed) ?? new Set()).add(resource));
        starting.add(needed);
      }
    }
  }

  private stop(first: Resource): void {
    const stopping = new Set([first]);
    for (const resource of stopping) {
      this.started.delete(resource);
      for (const dependant of this.dependants.get(resource) ?? []) stopping.add(dependant);
    }
  }
}

/** The path of the first of these names that the folder has, in any letter case. */
export async function fileIn(folder: string, names: readonly string[], host: Host): Promise<string | undefined> {
  const present = (await host.list(folder)) ?? [];
  const spellings = (name: string): string[] => present.filter((own) => own.toLowerCase() === name.toLowerCase());
  const [found] = names.flatMap((name) => (present.includes(name) ? [name] : spellings(name)));
  return found && joinPath(folder, found);
}

/** Only names matter here, so bytes of another code page in a server's title are no reason to fail. */
async function textAt(path: string, host: Host): Promise<string | undefined> {
  try {
    const found = await fileIn(folderOf(path), [baseName(path)], host);
    const file = found === undefined ? undefined : await host.open(found);
    return file && file.size <= MAX_TEXT_SIZE ? peekText(await file.read(0, file.size)) : undefined;
  } catch (error) {
    if (error instanceof PathpackError) return undefined;
    throw error;
  }
}
