// Which components and systems differ between two saves, apart from the paths. It needs no layout, since it goes by bytes.

import { plural } from "../base/wording.js";
import type { Block } from "./ecs/blocks.js";
import { type Archetype, type ComponentType, hasComponent } from "./ecs/tables.js";
import { PATH_ELEMENT, PATH_INFORMATION, PATH_OWNER, ROUTE_PATH_SYSTEM } from "./paths/names.js";
import { queuedSegments } from "./paths/route-queue.js";
import type { Save } from "./save.js";
import { areStoredAlike } from "./stream/stream.js";

export type BlockDifference = {
  kind: "added" | "removed" | "changed";
  /** The same as `kind`. */
  rule: string;
  component: string;
  message: string;
};

const COMPARED_WITH_PATHS = [PATH_ELEMENT, PATH_OWNER, PATH_INFORMATION];

/** For each type of a save, which entities have it and a checksum of their bytes. Two saves are never held at once. */
export class BlockDigest {
  readonly parts = new Map<string, string[]>();

  constructor(readonly save: Save) {}

  /** An archetype may be left out where both saves store it alike. */
  add(archetype: Archetype, blocks: readonly Block[]): void {
    const { firstEntity, entityCount, components } = archetype;
    const hasPaths = hasComponent(archetype, PATH_ELEMENT);
    for (const type of entityCount > 0 ? components : []) {
      if (hasPaths && COMPARED_WITH_PATHS.includes(type.name)) continue;
      const content = blocks.find((block) => block.type === type)?.content ?? new Uint8Array(0);
      const part = [firstEntity, entityCount, type.kind, content.length, this.save.codecs.crc32(content, 0)].join();
      if (!this.parts.get(type.name)?.push(part)) this.parts.set(type.name, [part]);
    }
  }

  async read(archetypes: readonly Archetype[]): Promise<this> {
    for (const archetype of archetypes) this.add(archetype, await this.save.readBlocks(archetype));
    return this;
  }
}

/** The digests hold the archetypes of entities. The systems are added here. */
export async function diffBlocks(a: BlockDigest, b: BlockDigest): Promise<BlockDifference[]> {
  const alike = await systemsStoredAlike(a.save, b.save);
  for (const digest of [a, b]) await digest.read(digest.save.systemArchetypes.filter((one) => !alike.has(one)));
  const areQueuesCompared = (await queuedSegments(a.save)) && (await queuedSegments(b.save));
  const [before, after] = [a, b].map(({ save }) => new Map(save.types.map((type) => [type.name, type])));
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((component) => {
    const found = (kind: BlockDifference["kind"], what: string): BlockDifference[] => [
      { kind, rule: kind, component, message: `${component}: ${what}` },
    ];
    const [old, now] = [before.get(component), after.get(component)];
    if (old && !now) return found("removed", `only in the first save (${describeUse(a.save, old)})`);
    if (now && !old) return found("added", `only in the second save (${describeUse(b.save, now)})`);
    const isSame = `${a.parts.get(component)}` === `${b.parts.get(component)}`;
    if (isSame || (component === ROUTE_PATH_SYSTEM && areQueuesCompared)) return [];
    return found("changed", old?.isSystem ? "this system's data differs" : "its entities or their data differ");
  });
}

/** Of both saves. The terrain alone can be half of a save, so these are neither held nor decompressed. */
async function systemsStoredAlike(a: Save, b: Save): Promise<Set<Archetype>> {
  const keyOf = ({ components }: Archetype): string => components.map(({ name }) => name).join();
  const others = new Map(b.systemArchetypes.map((archetype) => [keyOf(archetype), archetype]));
  const alike = new Set<Archetype>();
  for (const own of a.systemArchetypes) {
    const other = others.get(keyOf(own));
    if (other && (await areStoredAlike([a.stream, a.bufferOf(own)], [b.stream, b.bufferOf(other)])))
      alike.add(own).add(other);
  }
  return alike;
}

function describeUse(save: Save, { name, isSystem }: ComponentType): string {
  const entities = save.archetypesWith(name).reduce((sum, { entityCount }) => sum + entityCount, 0);
  return isSystem ? "a system" : plural(entities, "entity", "entities");
}
