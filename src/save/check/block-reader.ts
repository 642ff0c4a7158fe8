import { attempt, PathpackError } from "../../base/errors.js";
import { ColumnSlots } from "../../layout/columns/columns.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { shapeOf, strideOf } from "../../layout/resolve.js";
import type { Block } from "../ecs/blocks.js";
import { blockColumns } from "../ecs/layout-block.js";
import { isDamage } from "../ecs/problems.js";
import { ComponentKind, type ComponentType } from "../ecs/tables.js";
import { type Reference, referencesIn, type TargetRange } from "../inspect/references.js";
import { checkBlockRows } from "../limits.js";
import type { Save } from "../save.js";
import { hasNothingToReport, type PlainRecord, plainRecordOf } from "./plain-records.js";

/** What is worked out once for each type, since a city has tens of thousands of blocks. */
export interface TypePlan {
  readonly layout: ComponentLayout;
  readonly hasEntities: boolean;
  /** Set where any bytes of the right size fit, so that a block needs no decoding. */
  readonly plain: PlainRecord | undefined;
}

/** Reads the blocks of any types through their layouts, no further than the question needs. */
export class BlockReader {
  private readonly plans = new Map<ComponentType, TypePlan | undefined>();

  constructor(
    private readonly save: Save,
    private readonly layouts: LayoutLibrary,
  ) {}

  /** Undefined for a type with data and no layout. */
  planOf(type: ComponentType): TypePlan | undefined {
    if (!this.plans.has(type)) this.plans.set(type, this.newPlan(type));
    return this.plans.get(type);
  }

  /** The error if the block does not fit; otherwise its references in `range`, if one is given. */
  read(block: Block, plan: TypePlan, range?: TargetRange): Iterable<Reference> | PathpackError {
    const wanted = plan.hasEntities ? range : undefined;
    if (plan.plain && hasNothingToReport(block, plan.plain, wanted)) return [];
    checkBlockRows(this.save, block);
    const read = attempt(() => blockColumns(this.save, block, plan.layout, { only: wanted ? "entities" : [] }));
    if (!(read instanceof PathpackError)) return wanted ? referencesIn(read.rows, read.columns, wanted) : [];
    if (isDamage(read)) return read;
    throw read;
  }

  private newPlan(type: ComponentType): TypePlan | undefined {
    if (type.kind & ComponentKind.Empty)
      return { layout: { name: "Empty", fields: [] }, hasEntities: false, plain: undefined };
    const layout = this.layouts.layoutFor(type);
    // The game skips what a type once saved and no longer does, so the catalogue cannot say what that was.
    if (!layout || layout.kind === "empty") return undefined;
    const { context } = this.save;
    const node = shapeOf(layout, context);
    const hasEntities = new ColumnSlots(node, "entities").columns.length > 0;
    return { layout, hasEntities, plain: plainRecordOf(type, node, strideOf(layout, context)) };
  }
}
