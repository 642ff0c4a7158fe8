import { baseName, folderOf, joinPath } from "../../../base/file-names.js";
import type { Host } from "../../format.js";

/** Finds files as Windows would, whatever the letter case on disk. */
export class FileFinder {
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
