import { PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import type { BlockReader } from "../check/block-reader.js";
import { isDamage } from "../ecs/problems.js";
import type { Archetype, ComponentType } from "../ecs/tables.js";
import type { Save } from "../save.js";

// A prefab can have millions.
const MOST_LISTED = 100_000;

/** A field of another entity that holds the inspected one. */
export interface Referrer {
  entity: number;
  component: string;
  field: string;
}

export interface Referrers {
  /** By entity; the first 100,000. */
  referredBy: Referrer[];
  referenceCount: number;
  /** Components that may refer to it too, but have no layout or do not fit theirs. */
  unsearched: string[];
}

/** Decompresses only the archetypes that have a component with an entity in it. */
export async function findReferrers(
  save: Save,
  target: number,
  reader: BlockReader,
  progress?: Progress,
): Promise<Referrers> {
  const referredBy: Referrer[] = [];
  const unsearched = new Set<ComponentType>();
  let referenceCount = 0;
  const referringIn = ({ components }: Archetype): ComponentType[] =>
    components.filter((type) => reader.planOf(type)?.hasEntities);
  for (const archetype of save.archetypes) {
    progress?.(archetype.index + 1, save.archetypes.length);
    for (const type of archetype.components) if (!reader.planOf(type)) unsearched.add(type);
    const referring = referringIn(archetype);
    if (referring.length === 0) continue;
    const blocks = await save.readBlocks(archetype).catch((error: unknown) => {
      if (!isDamage(error)) throw error;
      for (const type of referring) unsearched.add(type);
      return [];
    });
    for (const block of blocks) {
      const plan = reader.planOf(block.type);
      const found = plan?.hasEntities ? reader.read(block, plan, { low: target, high: target }) : [];
      if (found instanceof PathpackError) unsearched.add(block.type);
      else {
        for (const { entity, field } of found)
          if (referenceCount++ < MOST_LISTED) referredBy.push({ entity, component: block.type.name, field });
      }
    }
  }
  referredBy.sort((a, b) => a.entity - b.entity);
  return { referredBy, referenceCount, unsearched: [...unsearched].map(({ name }) => name).sort() };
}
