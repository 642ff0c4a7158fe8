// All records of a shape at once: each value that one can hold, in order, with a formula for when it is stored.

import type { FieldName } from "../../base/errors.js";
import type { ScalarType } from "../definition.js";
import { isInteger, SCALARS, wrapInteger } from "../scalars.js";
import {
  type Count,
  type FieldReference,
  type FieldTest,
  holds,
  MOST_VALUES,
  type Node,
  numberOf,
  type StructNode,
  type Test,
  tooManyValues,
} from "../shape.js";
import { bitsOfDouble, bitsOfFloat, doubleOfBits, type Float, floatOfBits, isRecord, type Value } from "../value.js";
import { type BitRange, FALSE, type Formula, Formulas, TRUE } from "./formulas.js";
import { BYTE, placeBelow, type RecordPlace, recordSlotAt, type Slot, THE_VALUE } from "./records.js";

export interface StoredBits {
  readonly type: ScalarType;
  readonly bits: BitRange;
}

/** What a field holds while `when` does. Where none of a field's cases holds, the record lacks the field. */
export type Case = { readonly when: Formula } & (
  | StoredBits
  | { readonly constant: Value }
  | { readonly fields: Fields }
);
type Fields = Map<string, Case[]>;

export interface ValueStep extends StoredBits {
  readonly kind: "value";
  readonly when: Formula;
  readonly slot: Slot;
  /** Whoever takes the step may put other bits in its place, before asking for the next step. */
  sources: { readonly when: Formula; readonly bits: BitRange }[];
}

/** A list whose count is stored has the steps of one item, which stands for all. `end` closes it, or a block. */
export type ReadStep =
  | ValueStep
  | { readonly kind: "list"; readonly when: Formula; readonly path: string; readonly count: (Case & StoredBits)[] }
  | { readonly kind: "end" | "refusal"; readonly when: Formula };

interface At extends Omit<RecordPlace, "scope"> {
  readonly when: Formula;
  /** The fields so far of each open struct, innermost first. */
  readonly structs: readonly Fields[];
}

type Steps = Generator<ReadStep, Case[]>;

export class Unfolding {
  readonly logic = new Formulas();
  private readonly texts: string[];
  private visits = 0;

  /** A string is taken to be one of those that `tests` name, or one just behind it, which covers every outcome. */
  constructor(tests: readonly FieldTest[]) {
    const named = tests.flatMap((test) => ("value" in test && typeof test.value === "string" ? [test.value] : []));
    this.texts = [...new Set(["", ...named].flatMap((text) => [text, `${text}\0`]))].sort();
  }

  /** Each step is worked out only when it is asked for. */
  *stepsOf(root: StructNode): Generator<ReadStep, undefined> {
    this.visits = 0;
    for (const step of this.visit(root, { steps: [], when: TRUE, structs: [] })) if (step.when !== FALSE) yield step;
  }

  /** For a test whose only field is this value. */
  passes(value: StoredBits, test: Test): Formula {
    return this.formulaOf(test, [new Map([[THE_VALUE.path[0], [{ ...value, when: TRUE }]]])]);
  }

  valueOf(type: ScalarType, raw: bigint): Value {
    if (isInteger(type) || type === "entity") return wrapInteger(type === "entity" ? "i32" : type, raw);
    if (type === "f32") return floatOfBits(Number(raw));
    if (type === "f64") return doubleOfBits(raw);
    if (type === "bool") return raw !== 0n;
    if (type === "char") return String.fromCharCode(Number(raw));
    return this.texts[Math.min(Number(raw), this.texts.length - 1)];
  }

  /** The bits of a small whole number, in this type. */
  rawOf({ type, bits }: StoredBits, number: number): bigint {
    if (type === "f32") return BigInt(bitsOfFloat(number as Float) >>> 0);
    return type === "f64" ? (bitsOfDouble(number as Float) as bigint) : BigInt.asUintN(bits.width, BigInt(number));
  }

  private *visit(node: Node, at: At): Steps {
    if (++this.visits > MOST_VALUES) throw tooManyValues();
    if (at.when === FALSE) return [];
    switch (node.kind) {
      case "scalar":
        return yield* this.value(recordSlotAt(at, node.type, { names: node.names }), at);
      case "bits":
        return (yield* this.value(recordSlotAt(at, node.type, { bits: node }), at)).map(({ when, bits }) => {
          const parts = node.parts.map(({ name, shift, width, node: { type } }): [string, Case[]] => [
            name,
            [{ when: TRUE, type, bits: { first: bits.first + bits.width - shift - width, width } }],
          ]);
          return { when, fields: new Map(parts) };
        });
      case "list":
      case "bytes":
        return yield* this.list(node.count, node.kind === "list" ? node.item : BYTE, at);
      case "struct":
        return yield* this.struct(node, at);
      case "block": {
        yield* this.value(recordSlotAt(placeBelow(at, "size"), "i32", { role: "size" }), at);
        const inner = yield* this.visit(node.inner, at);
        yield { kind: "end", when: at.when };
        return inner;
      }
    }
  }

  private *value(slot: Slot, { when }: At): Generator<ReadStep, (Case & StoredBits)[]> {
    const { type } = slot;
    const width =
      type === "string" ? 32 - Math.clz32(this.texts.length) : type === "char" ? 16 : 8 * SCALARS[type].size;
    const bits = this.logic.newBits(width);
    const step: ValueStep = { kind: "value", when, slot, type, bits, sources: [{ when, bits }] };
    yield step;
    return step.sources.map((source) => ({ ...source, type }));
  }

  private *struct(node: StructNode, outer: At): Steps {
    const { logic } = this;
    const fields: Fields = new Map();
    const structs = [fields, ...outer.structs];
    for (const { name, node: inner, test, substitutes, expect, field } of node.members) {
      const earlier = fields.get(name) ?? [];
      const taken = logic.any(earlier.map(({ when }) => when));
      const when = logic.and(outer.when, this.formulaOf(test, structs));
      yield { kind: "refusal", when: logic.and(when, taken) };
      const holder = node.ownVersion?.field === name ? node : undefined;
      const at = { ...placeBelow(outer, name), when, structs, holder, source: field.source ?? outer.source };
      const cases = [...earlier, ...(yield* this.visit(inner, at))];
      let absent = logic.butNot(logic.butNot(outer.when, when), taken);
      for (const { test: applies, readsAs } of substitutes) {
        const chosen = logic.and(absent, this.formulaOf(applies, structs));
        absent = logic.butNot(absent, chosen);
        if (readsAs === "computed") continue;
        const values = "copy" in readsAs ? this.casesAt(readsAs.copy, structs) : [{ ...readsAs, when: TRUE }];
        cases.push(...this.within(chosen, values));
      }
      fields.set(name, cases);
      if (expect) yield { kind: "refusal", when: logic.butNot(when, this.formulaOf(expect.test, structs)) };
    }
    return [{ when: outer.when, fields }];
  }

  private *list(count: Count, item: Node, at: At): Steps {
    let cases: Case[];
    if (typeof count === "number") cases = [{ when: at.when, constant: count }];
    else if (typeof count === "object") cases = this.within(at.when, this.casesAt(count, at.structs));
    else cases = yield* this.value(recordSlotAt(placeBelow(at, "count"), count, { role: "count" }), at);

    for (const each of cases) {
      const length = "constant" in each ? Number(numberOf(each.constant)) : 0;
      if (length < 0) yield { kind: "refusal", when: each.when };
      for (let index = 0; index < length; index++) yield* this.item(item, { ...at, when: each.when }, index);
    }
    const stored = cases.filter((each) => "bits" in each);
    const countIs = (is: "<" | ">", value: number): Formula =>
      this.holdsOn(stored, { reference: THE_VALUE, is, value });
    yield { kind: "refusal", when: this.logic.any([countIs("<", 0), countIs(">", 2 ** 31 - 1)]) };
    const when = countIs(">", 0);
    yield { kind: "list", when, path: recordSlotAt(at, "u8").path, count: stored };
    yield* this.item(item, { ...at, when }, 0);
    yield { kind: "end", when };
    return [{ when: at.when, fields: new Map() }];
  }

  /** An item must take a byte. */
  private *item(node: Node, at: At, index: FieldName): Generator<ReadStep> {
    let isEmpty = at.when;
    for (const step of this.visit(node, placeBelow(at, index))) {
      yield step;
      if (step.kind === "value") isEmpty = this.logic.butNot(isEmpty, step.when);
    }
    yield { kind: "refusal", when: isEmpty };
  }

  private within(condition: Formula, cases: readonly Case[]): Case[] {
    const narrowed = cases.map((each) => ({ ...each, when: this.logic.and(condition, each.when) }));
    return narrowed.filter(({ when }) => when !== FALSE);
  }

  private casesAt({ up, path }: FieldReference, structs: readonly Fields[]): Case[] {
    const inside = (outer: Case, name: string): Case[] => {
      if ("fields" in outer) return this.within(outer.when, outer.fields.get(name) ?? []);
      const constant = "constant" in outer && isRecord(outer.constant) ? outer.constant[name] : undefined;
      return constant === undefined ? [] : [{ when: outer.when, constant }];
    };
    const start: Case[] = [{ when: TRUE, fields: structs[up] }];
    return path.reduce((cases, name) => cases.flatMap((outer) => inside(outer, name)), start);
  }

  private formulaOf(test: Test, structs: readonly Fields[]): Formula {
    const { logic } = this;
    if (typeof test === "boolean") return test ? TRUE : FALSE;
    if ("not" in test) return logic.not(this.formulaOf(test.not, structs));
    if ("all" in test) return logic.all(test.all.map((part) => this.formulaOf(part, structs)));
    if ("any" in test) return logic.any(test.any.map((part) => this.formulaOf(part, structs)));
    const cases = this.casesAt(test.reference, structs);
    const lacksField = holdsFor(test, undefined) ? logic.not(logic.any(cases.map(({ when }) => when))) : FALSE;
    return logic.any([lacksField, this.holdsOn(cases, test)]);
  }

  private holdsOn(cases: readonly Case[], test: FieldTest): Formula {
    const outcomeOf = (each: Case): Formula => {
      if ("bits" in each) return this.holdsOnBits(each, test);
      return "constant" in each && holdsFor(test, each.constant) ? TRUE : FALSE;
    };
    return this.logic.any(cases.map((each) => this.logic.and(each.when, outcomeOf(each))));
  }

  /** Asks `holds` itself, so that a test cannot mean one thing here and another in reading. */
  private holdsOnBits(value: StoredBits, test: FieldTest): Formula {
    const { logic } = this;
    const { type, bits } = value;
    const passes = (raw: bigint): boolean => holdsFor(test, this.valueOf(type, raw));
    if ("anyBit" in test) {
      const singles = Array.from({ length: bits.width }, (_, place) => 1n << BigInt(place));
      return logic.anyBitOf(
        bits,
        singles.filter(passes).reduce((mask, bit) => mask | bit, 0n),
      );
    }
    if (test.is === "==" || test.is === "!=") {
      const isEqual = logic.all((["<=", ">="] as const).map((is) => this.holdsOnBits(value, { ...test, is })));
      return test.is === "==" ? isEqual : logic.not(isEqual);
    }
    const parts = orderedRunsOf(value).map(([first, last]) => {
      const [atFirst, atLast] = [passes(first), passes(last)];
      if (atFirst === atLast) return atFirst ? logic.between(bits, first, last) : FALSE;
      let [low, high] = [first, last];
      while (high - low > 1n) {
        const middle = (low + high) / 2n;
        [low, high] = passes(middle) === atFirst ? [middle, high] : [low, middle];
      }
      return atFirst ? logic.between(bits, first, low) : logic.between(bits, high, last);
    });
    return logic.any(parts);
  }
}

function holdsFor(test: FieldTest, value: Value | undefined): boolean {
  return holds({ ...test, reference: THE_VALUE }, { record: { value } });
}

/** The runs of bit patterns in which a value only rises or only falls. No NaN is above or below anything. */
function orderedRunsOf({ type, bits }: StoredBits): [first: bigint, last: bigint][] {
  const sign = 1n << BigInt(bits.width - 1);
  if (!/^([if]\d|entity)/.test(type)) return [[0n, 2n * sign - 1n]];
  const last = type === "f32" ? 0x7f80_0000n : type === "f64" ? 0x7ffn << 52n : sign - 1n;
  return [0n, sign].map((first) => [first, first + last]);
}
