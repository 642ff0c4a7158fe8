// Layouts from the game and the mods that a player has installed, and which of a mod's revisions wrote a save.

import { checkMembers, checkOptions } from "../../base/arguments.js";
import { attempt, PathpackError } from "../../base/errors.js";
import type { Installation, ModCopy } from "../../base/installation.js";
import type { AssemblyFile, GameFacts, ImportedAssemblies, ImportProblem } from "../../csharp/assembly/index.js";
import { withDroppedFlags } from "../../layout/catalogue/load.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { LayoutLibrary } from "../../layout/library.js";
import { isGameAssembly } from "../../layout/type-name.js";
import { BlockScan } from "../check/scan.js";
import { ComponentKind, type ComponentType } from "../ecs/tables.js";
import { gameLayouts } from "../game-layouts.js";
import { PATH_ELEMENT } from "../paths/names.js";
import { SavePaths } from "../paths/paths.js";
import { checkSaveArgument, type Save } from "../save.js";
import { isNewerThanCatalogue, markAsOlder } from "../unread.js";

export interface InstalledOptions {
  /** Its own layouts win over those that are found. Default: the game's. */
  layouts?: LayoutLibrary;
  /** The types whose layouts are wanted. Default: all that the save has data of. */
  types?: readonly ComponentType[];
  /** Whether to read `Game.dll`. Default: if the save is newer than the built-in layouts. */
  game?: boolean;
}

export interface InstalledLayouts {
  readonly library: LayoutLibrary;
  /** Where `Game.dll` was read. `isOlder` says that a later game wrote the save. */
  readonly game?: { readonly path: string; readonly build?: string; readonly isOlder: boolean };
  /** The copy that was read of each mod, by assembly name. */
  readonly mods: ReadonlyMap<string, ModCopy>;
  /** Why a wanted type still has no layout, or a file could not be read. */
  readonly problems: readonly ImportProblem[];
}

/**
 * Adds layouts for a save from the DLLs of an installation. They are read, and never run.
 *
 * @example
 * const { library } = await installedLayouts(save, findInstallation(path));
 * const findings = await checkSave(save, { deep: true, layouts: library });
 */
export async function installedLayouts(
  save: Save,
  installation: Installation,
  options: InstalledOptions = {},
): Promise<InstalledLayouts> {
  checkSaveArgument(save);
  checkMembers(
    installation,
    { copiesOf: "function", read: "function" },
    "the result of findInstallation",
    "installation",
  );
  checkOptions(options, { layouts: LayoutLibrary, types: "array", game: "boolean" });
  const {
    layouts: given = await gameLayouts(),
    types = storedTypes(save),
    game: wantsGame = isNewerThanCatalogue(save),
  } = options;
  const wanted = types.filter((type) => hasData(type) && !given.own.includes(given.layoutFor(type) as ComponentLayout));
  const reader = new InstalledDlls(installation);
  const [own, older]: ComponentLayout[][] = [[], []];
  const problems: ImportProblem[] = [];

  let game: InstalledLayouts["game"];
  const ofGame = wanted.filter(({ assembly, name }) => isGameAssembly(assembly) && name !== PATH_ELEMENT);
  if (wantsGame && installation.gameDll && ofGame.length > 0) {
    const imported = await reader.follow([installation.gameDll], ofGame);
    const isOlder = isOlderThan(imported.game, save);
    (isOlder ? older : own).push(...fromGameDll(imported.layouts));
    problems.push(...imported.problems.filter(({ component }) => component === undefined));
    if (imported.assemblies.length > 0)
      game = { path: installation.gameDll, build: imported.game?.build ?? imported.game?.version?.label, isOlder };
  }
  markAsOlder(older);

  const mods = new Map<string, ModCopy>();
  for (const assembly of new Set(
    wanted.flatMap(({ assembly }) => (assembly && !isGameAssembly(assembly) ? assembly : [])),
  )) {
    const [copy] = installation.copiesOf(assembly);
    if (!copy) continue;
    const imported = await reader.followMod(
      copy,
      wanted.filter((type) => type.assembly === assembly),
    );
    mods.set(assembly, copy);
    own.push(...imported.layouts);
    problems.push(...imported.problems);
  }
  return { library: new LayoutLibrary([...own, ...given.own], [...given.game, ...older]), game, mods, problems };
}

/** By the label alone, since builds of one release differ in their day. */
export function isOlderThan(game: GameFacts | undefined, { version }: Save): boolean {
  return (game?.version ?? version).packed >> 32n < version.packed >> 32n;
}

/** The built-in PathElement stays, since it also knows which codes the game never writes. */
export function fromGameDll(layouts: readonly ComponentLayout[]): ComponentLayout[] {
  return layouts.filter(({ name }) => name !== PATH_ELEMENT).map(withDroppedFlags);
}

/** The first copy of a mod, other than `inUse`, that has a layout for each of `misfits` and reads all of the mod's data. */
export async function revisionThatFits(
  save: Save,
  installation: Installation,
  misfits: readonly ComponentType[],
  inUse?: ModCopy,
): Promise<ModCopy | undefined> {
  const [{ assembly = "" }] = misfits;
  const types = storedTypes(save).filter((type) => type.assembly === assembly && hasData(type));
  const reader = new InstalledDlls(installation);
  for (const copy of installation.copiesOf(assembly).filter(({ path }) => path !== inUse?.path)) {
    const layouts = new LayoutLibrary((await reader.followMod(copy, types)).layouts);
    if (!misfits.every((type) => layouts.layoutFor(type))) continue;
    const scan = await BlockScan.run(new SavePaths(save), { layouts, depth: "sizes", only: types });
    if (scan.misfits.length + scan.unreadable.length === 0) return copy;
  }
  return undefined;
}

/** Those that an entity has, and the systems. A save also lists types that nothing uses. */
export function storedTypes({ archetypes, systemArchetypes }: Save): ComponentType[] {
  const types = new Set<ComponentType>();
  for (const { components } of [...archetypes, ...systemArchetypes]) for (const type of components) types.add(type);
  return [...types];
}

function hasData({ kind }: ComponentType): boolean {
  return !(kind & ComponentKind.Empty);
}

class InstalledDlls {
  /** Every mod needs `Game.dll`, so it is read once. */
  private game: Promise<Uint8Array> | undefined;

  constructor(private readonly installation: Installation) {}

  async follow(paths: readonly string[], types: readonly ComponentType[]): Promise<ImportedAssemblies> {
    const { importAssemblies } = await import("../../csharp/assembly/index.js");
    const files: AssemblyFile[] = [];
    for (const path of paths) files.push({ path, bytes: await this.read(path) });
    return importAssemblies(files, { only: types.map(({ qualifiedName }) => qualifiedName) });
  }

  /** With the libraries that it uses, those of its own revision first, since its types may be declared there. */
  async followMod(copy: ModCopy, types: readonly ComponentType[]): Promise<ImportedAssemblies> {
    const { identifyAssembly } = await import("../../csharp/assembly/index.js");
    const { installation } = this;
    const paths = new Set([copy.path]);
    for (const path of paths) {
      const bytes = await this.read(path);
      const identity = attempt(() => identifyAssembly(bytes));
      for (const name of identity instanceof PathpackError ? [] : (identity?.references ?? [])) {
        const copies = isGameAssembly(name) || name === types[0].assembly ? [] : installation.copiesOf(name);
        const used = copies.find(({ origin }) => origin === copy.origin) ?? copies[0];
        if (used) paths.add(used.path);
      }
    }
    return this.follow([...paths, ...(installation.gameDll ? [installation.gameDll] : [])], types);
  }

  private read(path: string): Promise<Uint8Array> {
    if (path !== this.installation.gameDll) return this.installation.read(path);
    this.game ??= this.installation.read(path);
    return this.game;
  }
}
