import type { PathChange } from "../../../pathfind/edit/edit.js";
import type { Checked } from "../../../pathfind/edit/select.js";
import type { Block } from "../../ecs/blocks.js";
import { badEndsIn, withoutBadEnds } from "../ends.js";
import { ownerKindOf } from "../owners.js";
import type { SavePaths } from "../paths.js";
import type { PathSelection } from "../select.js";

/**
 * Sets the bad origins and destinations of one archetype to none, in `contents`. An entity with a path counts if that
 * is among `selected`, and one without if the selection asks for nothing that only a path can have.
 */
export function mendEnds(
  paths: SavePaths,
  blocks: readonly Block[],
  selected: readonly number[],
  { entities, findings, owners, buffers, targets }: Checked<PathSelection>,
  contents: Map<string, Uint8Array>,
): PathChange[] {
  return blocks.flatMap((block) => {
    const bad = badEndsIn(paths.save, block);
    if (bad.length === 0) return [];
    const selectedBuffers = new Set(selected);
    const needsNoPath =
      !buffers &&
      !targets &&
      findings?.has("target-out-of-range") !== false &&
      owners?.has(ownerKindOf(block.archetype)) !== false;
    const ends = bad.filter(({ entity }) => {
      const buffer = paths.bufferOf(entity);
      return buffer < 0 ? needsNoPath && entities?.has(entity) !== false : selectedBuffers.has(buffer);
    });
    if (ends.length === 0) return [];
    const { name } = block.type;
    const content = contents.get(name) ?? block.content;
    contents.set(name, withoutBadEnds(paths.save, { ...block, content }, new Set(ends.map(({ entity }) => entity))));
    return ends.map(({ entity, field, target }) => ({
      entity,
      description: `${name.split(".").at(-1)} ${field} ${target} -> none`,
    }));
  });
}
