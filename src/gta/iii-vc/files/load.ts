// Finds the files that the game would load, in its order: by its level lists, and with Mod Loader's replacements.

import type { BytesLike } from "../../../base/arguments.js";
import { checkLimit } from "../../../base/byte-source.js";
import { attempt, PathpackError } from "../../../base/errors.js";
import { baseName, displayName, folderOf, inFile, joinPath } from "../../../base/file-names.js";
import type { Finding } from "../../../base/finding.js";
import type { Host, Input, InputFile } from "../../../base/host.js";
import { plural } from "../../../base/wording.js";
import { decodeText, peekText } from "../../../text/decode-text.js";
import { MAX_LINES, readExactText } from "../../exact-text.js";
import { finding, ReadLog } from "../findings.js";
import type { GroupGame } from "../group.js";
import { isLevelList, LEVEL_LIST_NAME, MAP_FILE_NAME, OBJECT_DATA_NAME } from "../signatures.js";
import { MAX_PLACED_GROUPS } from "../world/world.js";
import { logEncoding, type PathSectionFile, readPathSections } from "./read-file.js";
import { endOf, splitWords } from "./words.js";

/** pathpack's own limits, over all the files of one input. */
export const GROUP_INPUT_LIMITS = {
  "input-size": 64 << 20,
  "input-lines": MAX_LINES,
  "input-groups": MAX_PLACED_GROUPS,
};
export type InputLimits = typeof GROUP_INPUT_LIMITS;

/** Gathers the files of an input, in load order. */
export class GroupLoader {
  readonly files: PathSectionFile[] = [];
  /** About the level lists. */
  readonly findings: Finding[] = [];
  readonly dynamicModels = new Set<string>();
  /** By the name of a level list. */
  game: GroupGame | undefined;
  /** Whether a listed .ide is missing. */
  incomplete = false;
  private readonly finder: FileFinder;
  private readonly mods: ModFiles;
  /** By real path, since one file has many spellings, above all on Windows. */
  private readonly byPath = new Map<string, PathSectionFile>();
  /** Those that were named, and that no level list has listed so far. */
  private readonly unlisted = new Set<PathSectionFile>();
  private readonly lists = new Set<string>();
  private readonly replaced = new Set<string>();
  private size = 0;
  private lines = 0;

  constructor(
    private readonly host: Host,
    private readonly limits: InputLimits,
    inputs: readonly Input[],
  ) {
    this.mods = new ModFiles(inputs);
    this.finder = new FileFinder(host);
  }

  async add(input: Input): Promise<void> {
    if (input.isFolder) return this.addFolder(input);
    const [file] = input.files;
    const [name, text] = [baseName(file.path), peekText(await file.read(0, 1 << 16))];
    if (OBJECT_DATA_NAME.test(name)) await this.addObjectData(file);
    else if (isLevelList(name, text)) await this.addLevel(file);
    else await this.addUnlisted(file);
  }

  private async addFolder({ path, files }: Input): Promise<void> {
    const named = (pattern: RegExp): InputFile[] => files.filter((file) => pattern.test(baseName(file.path)));
    const lists = named(LEVEL_LIST_NAME);
    const own = lists.filter((file) => !this.mods.has(file));
    const [list, second] = own.length > 0 ? own : lists;
    if (second) {
      const hint = `name one of them, such as ${list.path} or ${second.path}`;
      throw new PathpackError("ambiguous", "this folder holds several level lists", { file: path, hint });
    }
    if (list) await this.addLevel(list);
    const unread: InputFile[] = [];
    for (const file of named(MAP_FILE_NAME))
      if (!(await this.isRead(this.mods.replacementOf(file.path) ?? file))) unread.push(file);
    if (!list) {
      for (const file of unread) await this.addUnlisted(file);
      for (const file of named(OBJECT_DATA_NAME)) await this.addObjectData(file);
    } else if (unread.length > 0) {
      this.host.note(
        `${list.path} does not list ${plural(unread.length, "file")} of this folder, such as ${unread[0].path}; left out`,
      );
    }
  }

  private async addLevel(list: InputFile): Promise<void> {
    const name = baseName(list.path);
    if (LEVEL_LIST_NAME.test(name)) this.game ??= /^gta3/i.test(name) ? "iii" : "vc";
    const [defaults, objects] = [
      await this.finder.below(folderOf(list.path), ["default.dat"]),
      await this.finder.below(folderOf(list.path), ["object.dat"]),
    ];
    if (defaults && name.toLowerCase() !== "default.dat") await this.addListed(await this.host.open(defaults));
    await this.addListed(list);
    if (objects) await this.addObjectData(await this.host.open(objects));
  }

  private async addListed(original: InputFile): Promise<void> {
    const list = await this.modded(original);
    const realPath = await this.host.realPath(list.path);
    if (this.lists.has(realPath)) return;
    this.lists.add(realPath);
    const name = displayName(list.path);
    const { entries, findings } = await this.read(list, (bytes) => readLevelList(bytes, name));
    this.findings.push(...findings);
    for (const { role, path, line } of entries) {
      const found = (await this.finder.listed(original.path, path)) ?? this.mods.replacementOf(path)?.path;
      if (found) await this.addMapFile(await this.modded(await this.host.open(found)), role);
      else this.findings.push(finding("missing-file", { file: name, line }, `${path} is listed, but missing`));
      if (!found && role === "ide") this.incomplete = true;
    }
  }

  private async addUnlisted(source: InputFile): Promise<void> {
    const file = await this.modded(source);
    if (!(await this.isRead(file))) await this.addMapFile(file);
  }

  /** The file that the game would load in its place. */
  private async modded(file: InputFile): Promise<InputFile> {
    const other = this.mods.replacementOf(file.path);
    if (!other || (await this.host.realPath(other.path)) === (await this.host.realPath(file.path))) return file;
    if (!this.replaced.has(file.path)) this.host.note(`${other.path} replaces ${file.path}, as under Mod Loader`);
    this.replaced.add(file.path);
    return other;
  }

  private async isRead({ path }: InputFile): Promise<boolean> {
    return this.byPath.has(await this.host.realPath(path));
  }

  /** `role` comes from a level list. A file that is listed twice is loaded twice, as in the game. */
  private async addMapFile(source: InputFile, role?: "ide" | "ipl"): Promise<void> {
    const options = {
      name: displayName(source.path),
      role,
      recover: true,
      maxLines: this.limits["input-lines"] - this.lines,
    };
    const realPath = await this.host.realPath(source.path);
    const file = await this.read(source, (bytes) => this.byPath.get(realPath) ?? readPathSections(bytes, options));
    this.lines += file.text.lines.length;
    this.byPath.set(realPath, file);
    if (!role) this.unlisted.add(file);
    else if (this.unlisted.delete(file)) this.files.splice(this.files.indexOf(file), 1);
    this.files.push(file);
  }

  private async addObjectData(file: InputFile): Promise<void> {
    for (const name of await this.read(await this.modded(file), readDynamicModels)) this.dynamicModels.add(name);
  }

  private read<T>(file: InputFile, parse: (bytes: Uint8Array) => T): Promise<T> {
    this.size += file.size;
    return inFile(file.path, async () => {
      checkLimit("the input", this.size, { name: "input-size", bytes: this.limits["input-size"] });
      return parse(await file.read(0, file.size));
    });
  }
}

// Mod Loader gives the game a mod's file in place of the game's own of that name, wherever either lies.

const MOD_FOLDER = /^(.*[\\/])?modloader[\\/]([^\\/]+[\\/])?/i;

/** A mod is a folder in `modloader`, or any folder after the first input. Of two mods, the later wins. */
class ModFiles {
  private readonly mods = new Map<string, string>();
  private readonly byName = new Map<string, InputFile>();

  constructor(inputs: readonly Input[]) {
    for (const [index, { path, isFolder, files }] of inputs.entries()) {
      for (const file of files) {
        const mod = MOD_FOLDER.exec(file.path)?.[0] ?? (isFolder && index > 0 ? path : undefined);
        if (mod === undefined) continue;
        this.mods.set(file.path, mod);
        this.byName.set(baseName(file.path).toLowerCase(), file);
      }
    }
  }

  has({ path }: InputFile): boolean {
    return this.mods.has(path);
  }

  /** Another mod's file of this name, if there is one. */
  replacementOf(path: string): InputFile | undefined {
    const file = this.byName.get(baseName(path).toLowerCase());
    return file && this.mods.get(file.path) !== this.mods.get(path) ? file : undefined;
  }
}

/** Finds files as Windows would, whatever the letter case on disk. */
class FileFinder {
  private readonly listings = new Map<string, Map<string, string[]> | undefined>();

  constructor(private readonly host: Host) {}

  /** A path from a level list, which starts at the game's folder. */
  async listed(listPath: string, path: string): Promise<string | undefined> {
    const folder = folderOf(listPath);
    const steps = path.split(/[\\/]/).filter((step) => step !== "" && step !== ".");
    // The list lives in `data`, whatever a copy of that folder is called; or else in the game's folder itself.
    const inData = steps[0]?.toLowerCase() === "data" ? await this.below(folder, steps.slice(1)) : undefined;
    const parent = /^\.{0,2}$/.test(baseName(folder)) ? joinPath(folder, "..") : folderOf(folder);
    return inData ?? (await this.below(folder, steps)) ?? this.below(parent, steps);
  }

  async below(folder: string, [step, ...rest]: readonly string[]): Promise<string | undefined> {
    if (step === undefined) return (await this.listing(folder)) ? undefined : folder;
    const names = (await this.listing(folder))?.get(step.toLowerCase()) ?? [];
    // Outside Windows, `data` and `DATA` can both exist.
    for (const name of names.toSorted((a, b) => Number(b === step) - Number(a === step))) {
      const found = await this.below(joinPath(folder, name), rest);
      if (found) return found;
    }
    return undefined;
  }

  private async listing(folder: string): Promise<Map<string, string[]> | undefined> {
    if (!this.listings.has(folder)) {
      const names = await this.host.list(folder);
      const byCase = new Map<string, string[]>();
      for (const name of names ?? []) byCase.set(name.toLowerCase(), [...(byCase.get(name.toLowerCase()) ?? []), name]);
      this.listings.set(folder, names && byCase);
    }
    return this.listings.get(folder);
  }
}

export interface LevelListEntry {
  readonly role: "ide" | "ipl";
  /** As written: from the game's folder, and in any letter case. */
  readonly path: string;
  readonly line: number;
}

/** The map files that a `gta3.dat`, `gta_vc.dat` or `default.dat` lists, in load order. */
export function readLevelList(
  bytes: BytesLike | string,
  name = "",
): { entries: LevelListEntry[]; findings: Finding[] } {
  const text = readExactText(bytes);
  const log = new ReadLog(name);
  logEncoding(text, log);
  const entries: LevelListEntry[] = [];
  for (const [index, content] of text.lines.entries()) {
    const [keyword] = splitWords(content, 1);
    const role = keyword?.text.toLowerCase();
    if (role !== "ide" && role !== "ipl" && role !== "exit") continue;
    const upper = role.toUpperCase();
    if (keyword.text !== upper) log.misread(index + 1, `"${keyword.text}" is not in capitals`, `write "${upper}"`);
    if (role === "exit") break;
    const rest = content.slice(endOf(keyword));
    const path = (text.encoding === "utf-8" ? decodeName(rest) : rest).split(/\s#/)[0].replaceAll(",", " ").trim();
    entries.push({ role, path, line: index + 1 });
  }
  return { entries, findings: log.findings };
}

/** The models in an `object.dat`, in lower case. They are movable objects, which carry no paths. */
export function readDynamicModels(bytes: BytesLike | string): Set<string> {
  const names = new Set<string>();
  for (const line of readExactText(bytes).lines) {
    const name = splitWords(line, 1)[0]?.text.toLowerCase();
    if (name?.startsWith("*")) break;
    if (name && !name.startsWith(";")) names.add(name);
  }
  return names;
}

/** A name that is not UTF-8 is in some code page, and stays a character a byte. */
function decodeName(text: string): string {
  const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
  const utf8 = attempt(() => decodeText(bytes));
  return typeof utf8 === "string" ? utf8 : text;
}
