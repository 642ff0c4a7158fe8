// Curves are stored through the stride filter. Were our reading of that wrong, they would scatter far off any map.

import { formatCount } from "../../base/wording.js";
import type { LayoutLibrary } from "../../layout/library.js";
import type { Block } from "../ecs/blocks.js";
import { blockColumns } from "../ecs/layout-block.js";
import { hasComponent } from "../ecs/tables.js";
import { checkBlockRows } from "../limits.js";
import { CURVE, LANE } from "../paths/names.js";
import type { Save } from "../save.js";
import type { Outcome } from "./outcomes.js";

// In metres from the middle. Mods enlarge the map to 229 km across, and outside connections lie a little beyond it.
const MAP_REACH = 131_072;
const MAX_HEIGHT = 14_336;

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
    const { columns } = blockColumns(this.save, block, layout);
    const isOff = new Uint8Array(columns.length);
    for (const path of Object.keys(columns.columns))
      markBeyond(columns.column<Float32Array>(path), path.endsWith(".y") ? MAX_HEIGHT : MAP_REACH, isOff);
    for (let lane = 0; lane < isOff.length; lane++) this.onMap += 1 - isOff[lane];
  }

  outcome(): Outcome {
    const lanes = this.save.archetypesWith(LANE).filter((archetype) => hasComponent(archetype, CURVE));
    const total = lanes.reduce((sum, { entityCount }) => sum + entityCount, 0);
    return [this.onMap === total, `${formatCount(this.onMap)} of ${formatCount(total)} lie on the map`];
  }
}

function markBeyond(values: Float32Array, reach: number, isOff: Uint8Array): void {
  for (let at = 0; at < values.length; at++) if (!(Math.abs(values[at]) <= reach)) isOff[at] = 1;
}
