// Which of a mod's folders the game loads. The command finds them on the disk, and the page among the files it is given.

import * as v from "valibot";
import { baseName } from "../../base/file-names.js";
import type { ModCopy } from "../../base/installation.js";

export const PLAYSET_CONFIG = "playset_config.json";
/** The name of a subscribed mod's folder: its number and its revision. */
export const SUBSCRIBED_FOLDER = /^(\d+)_(\d+)$/;

const Id = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const PlaysetMod = v.object({ sourceId: Id, isEnabled: v.optional(v.boolean(), true), sourceVersion: v.nullish(Id) });
const PlaysetConfig = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    activePlaysetId: Id,
    playsets: v.array(v.object({ id: Id, mods: v.nullish(v.array(v.fallback(v.nullable(PlaysetMod), null)), []) })),
  }),
);

/** A local copy first, then the active playset's revision, then the highest. `playsets` is the text of PLAYSET_CONFIG. */
export function rankedModFolders(local: readonly string[], subscribed: readonly string[], playsets: string): ModCopy[] {
  const config = v.safeParse(PlaysetConfig, playsets);
  const active = config.success
    ? config.output.playsets.find(({ id }) => id === config.output.activePlaysetId)
    : undefined;
  const ranked = subscribed.flatMap((path) => {
    const [, id, revision] = SUBSCRIBED_FOLDER.exec(baseName(path)) ?? [];
    if (!id) return [];
    const entry = active?.mods.find((mod) => mod?.sourceId === id);
    const isDisabled = active !== undefined && !entry?.isEnabled;
    const rank = [Number(!isDisabled), Number(entry?.sourceVersion === revision), Number(revision)];
    return { copy: { path, origin: `revision ${revision} of mod ${id}`, isDisabled }, rank };
  });
  ranked.sort((a, b) => a.rank.map((own, at) => b.rank[at] - own).find(Boolean) ?? 0);
  return [
    ...local.map((path) => ({ path, origin: "a local mod", isDisabled: false })),
    ...ranked.map(({ copy }) => copy),
  ];
}
