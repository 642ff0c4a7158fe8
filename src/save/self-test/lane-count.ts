// Curves are stored through the stride filter. Were our reading of that wrong, they would scatter far off any map.

import { viewOf } from "../../base/bytes.js";
import { formatCount } from "../../base/wording.js";
import type { LayoutLibrary } from "../../layout/library.js";
import type { Block } from "../ecs/blocks.js";
import { LayoutBlock } from "../ecs/layout-block.js";
import { hasComponent } from "../ecs/tables.js";
import { checkBlockRows } from "../limits.js";
import { CURVE, LANE } from "../paths/names.js";
import type { Save } from "../save.js";
import type { Outcome } from "./outcomes.js";

// In metres from the middle. Mods enlarge the map to 229 km across, and outside connections lie a little beyond it.
const MAP_REACH = 131_072;
const MAX_HEIGHT = 14_336;
// A curve is four points, each an x, a height and a z.
const POINT_SIZE = 12;
const CURVE_SIZE = 4 * POINT_SIZE;

export class LaneCount {
  private onMap = 0;

  constructor(
    private readonly save: Save,
    private readonly layouts: LayoutLibrary,
  ) {}

  /** Takes any block that fits its layout. */
  add(block: Block): void {
    const layout =
      block.type.name === CURVE && hasComponent(block.archetype, LANE) && this.layouts.layoutFor(block.type);
    if (!layout) return;
    checkBlockRows(this.save, block);
    this.onMap += countOnMap(viewOf(new LayoutBlock(this.save, block, layout).data));
  }

  outcome(): Outcome {
    const lanes = this.save.archetypesWith(LANE).filter((archetype) => hasComponent(archetype, CURVE));
    const total = lanes.reduce((sum, { entityCount }) => sum + entityCount, 0);
    return [this.onMap === total, `${formatCount(this.onMap)} of ${formatCount(total)} lie on the map`];
  }
}

function countOnMap(curves: DataView): number {
  let count = 0;
  for (let start = 0, end = curves.byteLength; start + CURVE_SIZE <= end; start += CURVE_SIZE) {
    let at = start;
    while (at < start + CURVE_SIZE && isOnMap(curves, at)) at += POINT_SIZE;
    if (at === start + CURVE_SIZE) count++;
  }
  return count;
}

function isOnMap(points: DataView, at: number): boolean {
  return (
    Math.abs(points.getFloat32(at, true)) <= MAP_REACH &&
    Math.abs(points.getFloat32(at + 4, true)) <= MAX_HEIGHT &&
    Math.abs(points.getFloat32(at + 8, true)) <= MAP_REACH
  );
}
