// Yes-or-no formulas over numbered bits, as binary decision diagrams. Formulas that agree for all bits are the same
// number, so one that can never hold is `FALSE`, however it was put together.

import { PathpackError } from "../../base/errors.js";

export type Formula = number;
export const FALSE: Formula = 0;
export const TRUE: Formula = 1;

/** The bits of one unsigned number. The highest is `first`, and the lower ones follow. */
export interface BitRange {
  readonly first: number;
  readonly width: number;
}

/** About a second's work, and a depth that fits the stack. */
const LIMITS = { steps: 500_000, depth: 2500 };

interface Decision {
  readonly bit: number;
  readonly ifSet: Formula;
  readonly ifClear: Formula;
}

export class Formulas {
  private readonly decisions = [FALSE, TRUE].map((end): Decision => ({ bit: Infinity, ifSet: end, ifClear: end }));
  private readonly byParts = new Map<string, Formula>();
  private readonly results = new Map<string, Formula>();
  private readonly mentioned = new Set<number>();
  private bitCount = 0;

  newBits(width: number): BitRange {
    this.bitCount += width;
    return { first: this.bitCount - width, width };
  }

  /** Whether any formula so far depends on these bits. */
  mentions({ first, width }: BitRange): boolean {
    for (let bit = first; bit < first + width; bit++) if (this.mentioned.has(bit)) return true;
    return false;
  }

  not(formula: Formula): Formula {
    return this.choose(formula, FALSE, TRUE);
  }

  all(formulas: readonly Formula[]): Formula {
    return formulas.reduceRight((rest, formula) => this.choose(formula, rest, FALSE), TRUE);
  }

  any(formulas: readonly Formula[]): Formula {
    return formulas.reduceRight((rest, formula) => this.choose(formula, TRUE, rest), FALSE);
  }

  and(a: Formula, b: Formula): Formula {
    return this.choose(a, b, FALSE);
  }

  butNot(a: Formula, b: Formula): Formula {
    return this.choose(b, FALSE, a);
  }

  anyBitOf(bits: BitRange, mask: bigint): Formula {
    return this.lowestFirst(bits, mask, FALSE, (isSet, lower) => [isSet ? TRUE : lower, lower]);
  }

  equals(bits: BitRange, number: bigint): Formula {
    return this.lowestFirst(bits, number, TRUE, (isSet, lower) => (isSet ? [lower, FALSE] : [FALSE, lower]));
  }

  between(bits: BitRange, least: bigint, most: bigint): Formula {
    return this.and(
      this.lowestFirst(bits, least, TRUE, (isSet, lower) => (isSet ? [lower, FALSE] : [TRUE, lower])),
      this.lowestFirst(bits, most, TRUE, (isSet, lower) => (isSet ? [lower, TRUE] : [FALSE, lower])),
    );
  }

  /** The least number that these bits can hold while the formula does. */
  leastIn(bits: BitRange, formula: Formula): bigint {
    let [number, rest] = [0n, formula];
    for (let bit = 1n << BigInt(bits.width - 1); bit > 0; bit >>= 1n) {
      const ifClear = this.butNot(rest, this.anyBitOf(bits, bit));
      if (ifClear === FALSE) number |= bit;
      else rest = ifClear;
    }
    return number;
  }

  private lowestFirst(
    { first, width }: BitRange,
    number: bigint,
    start: Formula,
    branches: (isSet: boolean, lower: Formula) => [ifSet: Formula, ifClear: Formula],
  ): Formula {
    let formula = start;
    for (let place = 0; place < width; place++) {
      formula = this.decide(first + width - 1 - place, ...branches(((number >> BigInt(place)) & 1n) === 1n, formula));
    }
    return formula;
  }

  private decide(bit: number, ifSet: Formula, ifClear: Formula): Formula {
    if (ifSet === ifClear) return ifSet;
    const key = `${bit} ${ifSet} ${ifClear}`;
    const known = this.byParts.get(key);
    if (known !== undefined) return known;
    this.mentioned.add(bit);
    this.byParts.set(key, this.decisions.length);
    return this.decisions.push({ bit, ifSet, ifClear }) - 1;
  }

  private choose(test: Formula, then: Formula, otherwise: Formula, depth = 0): Formula {
    if (test === TRUE || then === otherwise) return then;
    if (test === FALSE) return otherwise;
    if (then === TRUE && otherwise === FALSE) return test;
    const key = `${test} ${then} ${otherwise}`;
    const known = this.results.get(key);
    if (known !== undefined) return known;
    if (depth > LIMITS.depth || this.results.size + this.decisions.length > LIMITS.steps)
      throw new PathpackError("limit", "its conditions combine in too many ways");
    const parts = [test, then, otherwise];
    const bit = Math.min(...parts.map((part) => this.decisions[part].bit));
    const given = (side: "ifSet" | "ifClear"): Formula => {
      const [a, b, c] = parts.map((part) => (this.decisions[part].bit === bit ? this.decisions[part][side] : part));
      return this.choose(a, b, c, depth + 1);
    };
    const result = this.decide(bit, given("ifSet"), given("ifClear"));
    this.results.set(key, result);
    return result;
  }
}
