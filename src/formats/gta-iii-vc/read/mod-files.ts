// Mod Loader gives the game a mod's file in place of the game's own of that name, wherever either lies.

import { baseName } from "../../../base/file-names.js";
import type { Input, InputFile } from "../../format.js";

const MOD_FOLDER = /^(.*[\\/])?modloader[\\/]([^\\/]+[\\/])?/i;

/** A mod is a folder in `modloader`, or any folder after the first input. Of two mods, the later wins. */
export class ModFiles {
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
