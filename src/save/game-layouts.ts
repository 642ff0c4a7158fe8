import { loadCatalogue } from "../layout/catalogue/load.js";
import { LayoutLibrary } from "../layout/library.js";
import { PathElementLayout } from "../pathfind/components/layouts.js";

let library: Promise<LayoutLibrary> | undefined;

/** The layouts of all the game's components. The catalogue is loaded at the first call. */
export function gameLayouts(): Promise<LayoutLibrary> {
  library ??= loadCatalogue().then(({ layouts }) => new LayoutLibrary([], [...layouts, PathElementLayout]));
  return library;
}
