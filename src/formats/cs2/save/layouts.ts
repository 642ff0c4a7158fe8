// The layouts that a command reads a save with: those of --layouts, then the installed game's and mods', then the built-in ones.

import type { Installation } from "../../../base/installation.js";
import type { LayoutLibrary } from "../../../layout/library.js";
import { isGameAssembly } from "../../../layout/type-name.js";
import type { ComponentType } from "../../../save/ecs/tables.js";
import { type InstalledLayouts, installedLayouts, storedTypes } from "../../../save/mods/installed.js";
import type { Save } from "../../../save/save.js";
import { isNewerThanCatalogue } from "../../../save/unread.js";
import { libraryFor } from "../../csharp/library.js";
import { gapOfProblem } from "../../csharp/problems.js";
import type { Request } from "../../format.js";
import { flagsOf } from "../flags.js";

export interface SaveLayouts extends Pick<InstalledLayouts, "library" | "game" | "mods"> {
  readonly installation?: Installation;
}

/** `needed` is the types whose data the command reads. `given` spares loading --layouts again. */
export async function layoutsOfSave(
  save: Save,
  request: Request,
  needed: "game" | "all" | readonly ComponentType[],
  given?: LayoutLibrary,
): Promise<SaveLayouts> {
  const { inputs, host } = request;
  const layouts = given ?? (await libraryFor(request, save));
  const types =
    typeof needed === "object"
      ? needed
      : storedTypes(save).filter(({ assembly }) => needed === "all" || isGameAssembly(assembly));
  const isWanted = isNewerThanCatalogue(save) || types.some(({ assembly }) => !isGameAssembly(assembly));
  const [{ path }] = inputs;
  const installation =
    isWanted && !flagsOf(request).noInstalled ? await host.installation?.(path === "-" ? undefined : path) : undefined;
  if (!installation) return { library: layouts, mods: new Map() };

  const { library, game, mods, problems } = await installedLayouts(save, installation, { layouts, types });
  if (game) {
    const age = game.isOlder ? ", which is older than this save" : "";
    host.note(`using the layouts of the installed game${game.build ? ` ${game.build}` : ""}${age}: ${game.path}`);
  }
  for (const [assembly, { origin, isDisabled, path }] of mods)
    host.note(`using the layouts of ${assembly}, ${origin}${isDisabled ? ", which is disabled" : ""}: ${path}`);
  for (const problem of problems) host.coverage.add(gapOfProblem(problem, false));
  return { library, game, mods, installation };
}
