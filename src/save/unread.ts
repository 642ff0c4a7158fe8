// What could not be read of a save, as gaps of a result: each with its likely cause and what would mend it.

import type { Gap } from "../base/coverage.js";
import { type SpellOption, spellOption } from "../base/errors.js";
import { plural } from "../base/wording.js";
import { CATALOGUE_BUILD } from "../layout/catalogue/load.js";
import type { ComponentLayout } from "../layout/definition.js";
import { formatTagsOf } from "../layout/format-tags.js";
import type { LayoutLibrary } from "../layout/library.js";
import { isGameAssembly } from "../layout/type-name.js";
import { Version } from "../serialization/version.js";
import type { ComponentProblem } from "./ecs/blocks.js";
import type { ComponentType } from "./ecs/tables.js";
import { gameLayouts } from "./game-layouts.js";
import type { Save } from "./save.js";

export interface GapOptions {
  /** Whether the user asked for what depends on it. */
  readonly asked: boolean;
  /** Those that it was read with. Default: the game's. */
  readonly layouts?: LayoutLibrary;
  readonly spell?: SpellOption;
}

/** By its version, or by a format tag that the catalogue's build lacks. Any layout may then have changed. */
export function isNewerThanCatalogue({ version, header }: Save): boolean {
  const known = formatTagsOf(CATALOGUE_BUILD);
  return version > Version.parse(CATALOGUE_BUILD) || (header.formatTags ?? []).some((tag) => !known.includes(tag));
}

/** By their fields, which a copy of a layout with another assembly shares. */
const olderLayouts = new WeakSet<ComponentLayout["fields"]>();

/** For layouts that nobody chose, from an earlier game than the save's. They are trusted no more than the catalogue. */
export function markAsOlder(layouts: readonly ComponentLayout[]): void {
  for (const { fields } of layouts) olderLayouts.add(fields);
}

export async function isNewerThanLayout(save: Save, layout: ComponentLayout): Promise<boolean> {
  if (!isNewerThanCatalogue(save)) return false;
  markAsOlder((await gameLayouts()).game);
  return olderLayouts.has(layout.fields);
}

export function adviseGameDll(spell: SpellOption): string {
  return `give Game.dll, from Cities2_Data/Managed in the game's folder, with ${spell({ option: "layouts" })}`;
}

/** One for each component or system, however many of its blocks do not fit. */
export function misfitGaps(save: Save, problems: readonly ComponentProblem[], options: GapOptions): Gap[] {
  const { asked, layouts, spell = spellOption } = options;
  return [...new Set(problems.map(({ component }) => component))].map((name) => {
    const [{ error }, ...others] = problems.filter(({ component }) => component === name);
    const type = save.types.find((candidate) => candidate.name === name);
    const layout = type && layouts?.layoutFor(type);
    const blocks = others.length > 0 ? `${plural(others.length + 1, "block")} of ${name} do` : `${name} does`;
    let remedy = "the save may be damaged, so try a backup or an autosave";
    if (layout && layouts?.own.includes(layout))
      remedy = `give the release that wrote this data with ${spell({ option: "layouts" })}`;
    else if (isNewerThanCatalogue(save) && layouts?.own.some(({ assembly }) => assembly === "Game"))
      remedy = `its code in Game.dll could not be followed, so give a layout file with ${spell({ option: "layouts" })}`;
    else if (isNewerThanCatalogue(save))
      remedy = `this save is newer than ${CATALOGUE_BUILD}, whose layouts are built in; ${adviseGameDll(spell)}`;
    const message = `${blocks} not fit the layout: ${error.respelt(spell).message}`;
    return { rule: "does-not-fit", name, message, remedy, asked };
  });
}

export function noLayoutGap(
  { name, assembly, isSystem }: ComponentType,
  { asked, spell = spellOption }: GapOptions,
  bytes?: number,
): Gap {
  const isGames = isGameAssembly(assembly);
  const size = bytes === undefined ? "" : ` (${plural(bytes, "byte")})`;
  const message = `there is no layout for ${name}${isGames ? "" : ` of the mod ${assembly}`}${size}`;
  // Such as the terrain and the cell maps, whose code cannot be followed in any build.
  if (isGames && isSystem) return { rule: "no-layout", name, message, asked };
  const remedy = isGames ? adviseGameDll(spell) : `give the mod's DLL or source with ${spell({ option: "layouts" })}`;
  return { rule: "no-layout", name, message, remedy, asked };
}
