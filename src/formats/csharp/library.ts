import { LayoutLibrary } from "../../layout/library.js";
import { gameLayouts } from "../../save/game-layouts.js";
import { fromGameDll, isOlderThan } from "../../save/mods/installed.js";
import type { Save } from "../../save/save.js";
import { CS2_FLAGS } from "../cs2/flags.js";
import type { Request } from "../format.js";
import { gapOfProblem } from "./problems.js";

/** The layouts of `--layouts`, over the game's. What their source does not yield is a limit of the result. */
export async function libraryFor(
  { options, host }: Pick<Request, "options" | "host">,
  save?: Save,
): Promise<LayoutLibrary> {
  const { layouts: paths = [] } = options.of(CS2_FLAGS);
  const game = await gameLayouts();
  if (paths.length === 0) return game;
  const { layouts, problems, game: build } = await (await import("./load.js")).loadLayouts(paths, host, options);
  // Of Game.dll, only what the save has data of is missed, and that is said where it is read.
  const isOfGameDll = (name = ""): boolean => build !== undefined && name.startsWith("Game.");
  for (const problem of problems.filter(({ component }) => !isOfGameDll(component)))
    host.coverage.add(gapOfProblem(problem, false));
  if (layouts.length === 0) host.note(`there is no layout of a component in ${paths.join(", ")}`);
  const ofGame = fromGameDll(layouts.filter(({ name }) => isOfGameDll(name)));
  const others = layouts.filter(({ name }) => !isOfGameDll(name));
  // What does not fit an earlier game's layouts is no damage, since the save's game may have changed them.
  if (save && isOlderThan(build, save)) return new LayoutLibrary(others, [...game.game, ...ofGame]);
  return new LayoutLibrary([...ofGame, ...others], game.game);
}
