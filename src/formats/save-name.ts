import { PathpackError } from "../base/errors.js";

export const SAVE_NAME = /\.(cok|SaveGameData|MapData)$/i;

/** `encode rows.csv -o city.cok --force` would replace a city with a few path buffers. */
export function refuseSaveName(output: string): void {
  if (!SAVE_NAME.test(output)) return;
  throw new PathpackError("usage", "this does not write a save, but the output is named like a save", {
    hint: "to put rows into a save: pathpack patch SAVE --paths ROWS -o OUT",
  });
}
