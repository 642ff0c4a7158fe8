import { pathViewOf } from "../../pathfind/columnar/path-view.js";
import {
  diffFields,
  diffPath,
  informationFields,
  ownerFields,
  type PathDifference,
  placed,
} from "../../pathfind/edit/diff.js";
import type { Save } from "../save.js";
import type { PathDetails, SavePaths } from "./paths.js";
import { queuedSegments } from "./route-queue.js";

/** Compares paths and their state by entity, and the segments that await a new path. The layouts may differ. */
export async function diffSaves(a: SavePaths, b: SavePaths): Promise<Iterable<PathDifference>> {
  const [queueA, queueB] = [new Set(await queuedSegments(a.save)), new Set(await queuedSegments(b.save))];
  function* differences(): Generator<PathDifference> {
    const withPaths = [a, b].flatMap((side) =>
      Array.from({ length: side.length }, (_, buffer) => side.entityOf(buffer)),
    );
    const entities = Int32Array.from(withPaths.concat([...queueA, ...queueB])).sort();
    for (const entity of entities.filter((entity, index) => entity !== entities[index - 1])) {
      const [before, after] = [a, b].map((side) => {
        const buffer = side.bufferOf(entity);
        return buffer < 0 ? undefined : { details: side.detailsOf(buffer), elements: pathViewOf(side.buffers, buffer) };
      });
      if (before || after) yield* placed({ entity }, diffPath(before?.elements, after?.elements));
      if (before && after) yield* placed({ entity }, diffDetails(before.details, after.details));
      if (queueA.has(entity) === queueB.has(entity)) continue;
      const message = queueB.has(entity) ? "queued for a new path" : "no longer queued for a new path";
      yield* placed({ entity }, [{ kind: "changed", message }]);
    }
  }
  return differences();
}

/** Whether a number can mean the same entity in both: their archetypes have the same sizes and components. */
export function numberedAlike(a: Save, b: Save): boolean {
  const outline = ({ archetypes }: Save): string =>
    JSON.stringify(
      archetypes.map(({ entityCount, components }) => [entityCount, components.map(({ name }) => name).sort()]),
    );
  return outline(a) === outline(b);
}

export function diffDetails(a: PathDetails, b: PathDetails): PathDifference[] {
  const information = diffFields("", informationFields(a.information), informationFields(b.information));
  return [
    ...diffFields("owner", { owner: a.owner }, { owner: b.owner }),
    ...diffFields("PathOwner", ownerFields(a.pathOwner), ownerFields(b.pathOwner)),
    ...information.map((difference) => ({ ...difference, message: `PathInformation ${difference.message}` })),
  ];
}
