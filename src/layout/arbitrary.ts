// Random records of any layout. `pathpack/fuzz` exports this, so that `pathpack/layout` need not load fast-check.

import fc, { type Arbitrary } from "fast-check";
import { attempt, PathpackError } from "../base/errors.js";
import { Context, type ContextOptions } from "../serialization/context.js";
import type { IntegerType } from "./definition.js";
import type { LayoutOf } from "./inferred.js";
import { withPlainNaNs } from "./plain-nans.js";
import { shapeOf } from "./resolve.js";
import { fitInteger, rangeOf } from "./scalars.js";
import {
  buildRecord,
  type Count,
  comparisonsOf,
  holds,
  MOST_VALUES,
  type Node,
  numberOf,
  type ScalarNode,
  type Scope,
  type StructNode,
  tooManyValues,
  valueAt,
} from "./shape.js";
import { doubleOfBits, floatOfBits, type RecordValue, type Value } from "./value.js";

export interface ArbitraryOptions extends ContextOptions {
  /** The record's own version. Default: any that the layout tells apart, up to today's. */
  ownVersion?: number;
  /** Entity fields are below this, or none. Default: 1,000. */
  entityCount?: number;
}

const MOST_ITEMS = 4;
const ATTEMPTS = 50;
/** One in four is a value at which code tends to go wrong. */
const weighted = <T>(any: Arbitrary<T>, edges: T[]): Arbitrary<T> =>
  fc.oneof({ arbitrary: fc.constantFrom(...edges), weight: 1 }, { arbitrary: any, weight: 3 });

const UNIT = weighted(fc.integer({ min: 0x20, max: 0x7e }), [0x61, 0, 0xe9, 0x20ac, 0xd83d, 0xffff]).map((unit) =>
  String.fromCharCode(unit),
);
const FLOAT = weighted(
  fc.integer({ min: 0, max: 0xffffffff }),
  [0, 0x3f800000, 0x80000000, 0x7f800000, 0x7fa00001, 1],
).map(floatOfBits);
const OTHER_SCALARS = {
  bool: fc.boolean(),
  char: UNIT,
  string: fc.string({ unit: UNIT, maxLength: 6 }),
  f32: FLOAT,
  f64: weighted(fc.bigInt(0n, 2n ** 64n - 1n), [0n, 0x3ffn << 52n, 1n << 63n, (0x7ffn << 52n) + 1n]).map(doubleOfBits),
};

/**
 * Valid records for the context, on both sides of every condition. They shrink.
 * @example fc.assert(fc.property(arbitraryOf(Toll), (toll) => toBinary(Toll, toll).length >= 9))
 */
export function arbitraryOf<V = RecordValue>(layout: LayoutOf<V>, options: ArbitraryOptions = {}): Arbitrary<V> {
  const root = shapeOf(layout, new Context(options));
  const records = new Records(root, options);
  let failures = 0;
  // The box is frozen, since fast-check would otherwise add a key of its own to the record.
  const boxes = fc.gen().map((draw) => Object.freeze({ record: attempt(() => records.recordOf(draw)) }));
  const valid = boxes.filter(({ record }) => {
    failures = record instanceof Error ? failures + 1 : 0;
    if (failures > ATTEMPTS || (record instanceof PathpackError && record.code === "limit")) throw record;
    return failures === 0;
  });
  return valid.map(({ record }) => withPlainNaNs(root, record as Value));
}

class Records {
  /** By a field's own name, the values that conditions compare it with. */
  private readonly landmarks = new Map<string, (number | bigint | string)[]>();
  private readonly counts = new Set<string>();
  /** `fc.gen` knows an arbitrary by the function that builds it, and searches through the arguments that one has had. */
  private readonly scalars = new Map<ScalarNode, () => Arbitrary<Value>>();
  /** The fields and items of the present record. */
  private valueCount = 0;

  constructor(
    private readonly root: StructNode,
    private readonly options: ArbitraryOptions,
  ) {
    this.survey(root);
  }

  recordOf(draw: fc.GeneratorValue): Value {
    this.valueCount = 0;
    return this.valueOf(this.root, draw);
  }

  private valueOf(node: Node, draw: fc.GeneratorValue, scope?: Scope, name = "", struct?: StructNode): Value {
    const lengthOf = (count: Count): number => {
      const fixed = typeof count === "object" ? Number(numberOf(valueAt(count, scope))) : count;
      const length = typeof fixed === "string" ? draw(fc.nat, MOST_ITEMS) : fixed;
      this.count(length);
      return length;
    };
    switch (node.kind) {
      case "scalar": {
        const builder = this.scalars.get(node) ?? (() => this.scalarOf(node, name, struct));
        this.scalars.set(node, builder);
        return draw(builder);
      }
      case "bits":
        return Object.fromEntries(
          node.parts.map((part) => {
            const steers = this.landmarks.has(part.name) || this.counts.has(part.name);
            const number = draw(fc.nat, Math.min(2 ** part.width - 1, steers ? MOST_ITEMS : Infinity));
            return [part.name, part.node.type === "bool" ? number === 1 : number];
          }),
        );
      case "list":
        return Array.from({ length: lengthOf(node.count) }, () => this.valueOf(node.item, draw, scope));
      case "bytes":
        return Uint8Array.from({ length: lengthOf(node.count) }, () => draw(fc.nat, 255));
      case "block":
        return this.valueOf(node.inner, draw, scope, name);
      case "struct":
        return buildRecord(node, scope, ({ name: field, node: type, expect }, inner) => {
          this.count(1);
          for (let tries = 0; tries < ATTEMPTS; tries++) {
            const value = this.valueOf(type, draw, inner, field, node);
            if (!expect || holds(expect.test, { ...inner, record: { ...inner.record, [field]: value } })) return value;
          }
          throw new PathpackError("unsupported", "no value was found that the layout expects", { steps: [field] });
        });
    }
  }

  private count(values: number): void {
    this.valueCount += Math.max(0, values);
    if (this.valueCount > MOST_VALUES) throw tooManyValues();
  }

  private scalarOf({ type, names }: ScalarNode, name: string, struct: StructNode | undefined): Arbitrary<Value> {
    const landmarks = this.landmarks.get(name) ?? [];
    const around = (any: Arbitrary<Value>, marks: Value[]): Arbitrary<Value> =>
      marks.length > 0 ? fc.oneof(fc.constantFrom(...marks), any) : any;
    if (type === "entity") return weighted(fc.integer({ min: -1, max: (this.options.entityCount ?? 1000) - 1 }), [-1]);
    if (type in OTHER_SCALARS) {
      const marks =
        type === "bool"
          ? []
          : landmarks.filter((mark) => typeof mark === (type === "string" || type === "char" ? "string" : "number"));
      return around(
        OTHER_SCALARS[type as keyof typeof OTHER_SCALARS],
        type === "f32" ? marks.map((mark) => Math.fround(Number(mark))) : marks,
      );
    }
    const fitting = (numbers: readonly (number | bigint)[]): Value[] =>
      numbers.flatMap((number) => fitInteger(type as IntegerType, BigInt(number)) ?? []);
    const near = landmarks
      .filter((mark) => typeof mark === "bigint" || Number.isInteger(mark))
      .flatMap((mark) => [0n, -1n, 1n].map((step) => BigInt(mark) + step));
    if (struct?.ownVersion?.field === name) {
      const { current } = struct.ownVersion;
      const chosen = struct === this.root ? this.options.ownVersion : undefined;
      return fc.constantFrom(
        ...fitting(
          chosen === undefined ? [current, ...near.filter((version) => version >= 0 && version < current)] : [chosen],
        ),
      );
    }
    if (this.counts.has(name)) return fc.nat(MOST_ITEMS).map((count) => fitting([count])[0]);
    const [min, max] = rangeOf(type as IntegerType);
    const any = weighted(fc.bigInt(min, max), [0n, 1n, min, max]).map((number) => fitting([number])[0]);
    return around(any, fitting([...(near.length > 0 ? [0, ...near] : []), ...(names?.numbers.values() ?? [])]));
  }

  private survey(node: Node): void {
    if ("count" in node && typeof node.count === "object") this.counts.add(node.count.path.at(-1) as string);
    if (node.kind === "list" || node.kind === "block") this.survey(node.kind === "list" ? node.item : node.inner);
    for (const member of node.kind === "struct" ? node.members : []) {
      for (const test of comparisonsOf(member)) {
        const name = test.reference.path.at(-1) as string;
        this.landmarks.set(name, [...(this.landmarks.get(name) ?? []), "anyBit" in test ? test.anyBit : test.value]);
      }
      this.survey(member.node);
    }
  }
}
