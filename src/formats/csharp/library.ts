import { loadCatalogue } from "../../layout/catalogue/load.js";
import { LayoutLibrary } from "../../layout/library.js";
import { PathElementLayout } from "../../pathfind/components/layouts.js";
import type { Request } from "../format.js";
import { gapOfProblem } from "./problems.js";

/** The layouts of `--layouts`, over the game's. What their source does not yield is a limit of the result. */
export async function libraryFor({ options, host }: Pick<Request, "options" | "host">): Promise<LayoutLibrary> {
  const paths = options.all("layouts");
  const own = paths.length > 0 ? await (await import("./load.js")).loadLayouts(paths, host, options) : undefined;
  for (const problem of own?.problems ?? []) host.coverage.add(gapOfProblem(problem, false));
  if (own?.layouts.length === 0) host.note(`there is no layout of a component in ${paths.join(", ")}`);
  // The built-in PathElement also knows which codes the game never writes.
  const game = (await loadCatalogue()).layouts.filter(({ name }) => name !== PathElementLayout.name);
  return new LayoutLibrary(own?.layouts, [...game, PathElementLayout]);
}
