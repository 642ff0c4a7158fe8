import { attempt, PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { decodeRecords } from "../../layout/from-binary.js";
import type { LayoutOf } from "../../layout/inferred.js";
import { shapeOf } from "../../layout/resolve.js";
import type { Context } from "../../serialization/context.js";
import { knownStride } from "../stream/stride-filter.js";
import { type Block, placeOf, unpackBlock } from "./blocks.js";
import { EnabledRows } from "./enabled-rows.js";
import type { ComponentProblem } from "./problems.js";

/** A block whose records all have one size, so that any entity's can be found without parsing. */
export class FixedRecords<V = unknown> {
  readonly rows: EnabledRows;
  readonly mask: Uint8Array | undefined;
  readonly data: Uint8Array;
  readonly recordSize: number;
  private records: V[] | undefined;

  private constructor(
    block: Block,
    private readonly layout: LayoutOf<V>,
    private readonly context: Context,
  ) {
    const recordSize = shapeOf(layout, context).minSize;
    this.recordSize = recordSize;
    const { shape, mask, data } = unpackBlock(block, knownStride(block.type.name, context.version));
    this.rows = new EnabledRows(block.archetype, mask);
    this.mask = mask;
    // A copy, so that the archetype's whole buffer need not stay in memory.
    this.data = new Uint8Array(data);
    if (shape === "record" && data.length === this.rows.count * recordSize) return;
    throw new PathpackError("size-mismatch", "the component has an unexpected size", {
      expected: `${plural(this.rows.count, "record")} of ${recordSize} bytes`,
      found: plural(data.length, "byte"),
      hint: "a newer game or a mod may have changed its layout",
    });
  }

  /** Undefined if the component is absent, or is unreadable and was added to `problems`. */
  static find<V>(
    blocks: readonly Block[],
    layout: LayoutOf<V>,
    context: Context,
    problems: ComponentProblem[],
  ): FixedRecords<V> | undefined {
    const component = layout.name;
    const block = blocks.find(({ type }) => type.name === component);
    if (!block) return undefined;
    const records = attempt(() => new FixedRecords(block, layout, context));
    if (records instanceof FixedRecords) return records;
    problems.push({ component, error: records.with(placeOf(block)) });
    return undefined;
  }

  /** All are decoded when the first is asked for. */
  recordOf(entity: number): V | undefined {
    this.records ??= decodeRecords(this.layout, this.data, this.context);
    return this.records[this.rows.positionOf(entity)];
  }

  /** A view of the entity's record. */
  bytesOf(entity: number): Uint8Array | undefined {
    const start = this.rows.positionOf(entity) * this.recordSize;
    return start < 0 ? undefined : this.data.subarray(start, start + this.recordSize);
  }
}
