// Values are copied from variable to variable. The copies of an object or a collection must change together.

import { and, type Guard, isNever, without } from "../symbolic/guards.js";
import type { Location } from "./operand.js";

interface Pair {
  readonly places: readonly [Location, Location];
  /** When the two hold the same object. */
  when: Guard;
}

export class Aliases {
  #pairs: Pair[] = [];

  add(copy: Location, original: Location, when: Guard): void {
    if (!isWithin(copy, original) && !isWithin(original, copy)) this.#pairs.push({ places: [copy, original], when });
  }

  /** All that an assignment changes, its own target first. A variable that is assigned as a whole leaves its pair. */
  assigned(target: Location, live: Guard): [when: Guard, changed: Location][] {
    for (const pair of this.#pairs) {
      if (pair.places.some((place) => isWithin(place, target))) pair.when = without(pair.when, live);
    }
    this.#pairs = this.#pairs.filter(({ when }) => !isNever(when));
    const changes: [Guard, Location][] = [[live, target]];
    const left = new Set(this.#pairs);
    for (const [when, changed] of changes) {
      for (const pair of left) {
        const side = pair.places.findIndex((place) => isWithin(changed, place) && !isWithin(place, changed));
        if (side < 0) continue;
        left.delete(pair);
        const { cell, path } = pair.places[1 - side];
        const part = changed.path.slice(pair.places[side].path.length);
        changes.push([and(when, pair.when), { cell, path: [...path, ...part] }]);
      }
    }
    return changes;
  }
}

function isWithin(part: Location, whole: Location): boolean {
  return part.cell === whole.cell && whole.path.every((name, at) => name === part.path[at]);
}
