import type { WorldExternal, WorldJoin } from "./graph.js";

const JOIN_DISTANCE = 1;

/**
 * Pairs each external with the nearest earlier one that is still waiting, by the larger of |dx| and |dy|.
 * Two in one square of the join distance would have paired, so a grid of such squares holds at most one in each.
 */
export function joinExternals(externals: readonly WorldExternal[]): { joins: WorldJoin[]; open: WorldExternal[] } {
  const waiting = new Map<number, Map<number, number>>();
  const paired = new Uint8Array(externals.length);
  const joins: WorldJoin[] = [];
  externals.forEach((later, index) => {
    const { x, y, z } = later.position;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    let best = -1;
    let bestGap = JOIN_DISTANCE;
    for (let dx = -1; dx <= 1; dx++) {
      const rows = waiting.get(column + dx);
      for (let dy = -1; rows && dy <= 1; dy++) {
        const candidate = rows.get(row + dy);
        if (candidate === undefined || paired[candidate]) continue;
        const { position } = externals[candidate];
        const gap = Math.max(Math.abs(position.x - x), Math.abs(position.y - y));
        if (gap < bestGap || (gap === bestGap && candidate < best)) [best, bestGap] = [candidate, gap];
      }
    }
    if (best < 0) {
      waiting.set(column, (waiting.get(column) ?? new Map<number, number>()).set(row, index));
      return;
    }
    paired[best] = paired[index] = 1;
    const { position } = externals[best];
    const midpoint = { x: (position.x + x) / 2, y: (position.y + y) / 2, z: (position.z + z) / 2 };
    joins.push({ earlier: externals[best], later, midpoint });
  });
  return { joins, open: externals.filter((_, index) => !paired[index]) };
}
