import { PathpackError } from "../../base/errors.js";
import { listSome, quote } from "../../base/wording.js";
import type { EnumType, FlagsType, IntegerType } from "../definition.js";
import { doesNotFit, fitInteger, widthOf, wrapInteger } from "./scalars.js";

const WHOLE_NUMBER = /^(-?\d{1,20}|0x[0-9a-f]{1,16})$/i;

/** Undefined for other text. */
export function parseWhole(text: string): bigint | undefined {
  return WHOLE_NUMBER.test(text) ? BigInt(text) : undefined;
}

/** The names of an enum's numbers or of a flag set's bits, both ways. A number with no name stays a number. */
export class Names {
  readonly isFlags: boolean;
  readonly numbers: ReadonlyMap<string, number | bigint>;
  private readonly type: IntegerType;
  private readonly byNumber = new Map<number | bigint, string>();
  private readonly byLowerCase = new Map<string, number | bigint>();

  constructor(type: EnumType | FlagsType) {
    this.isFlags = "flags" in type;
    this.type = type.as;
    const entries = Object.entries("flags" in type ? type.flags : type.enum);
    this.numbers = new Map(entries.map(([name, number]) => [name, wrapInteger(type.as, BigInt(number))]));
    for (const [name, number] of [...this.numbers].reverse()) {
      this.byNumber.set(number, name);
      this.byLowerCase.set(name.toLowerCase(), number);
    }
  }

  nameOf(number: number | bigint): string | undefined {
    return this.byNumber.get(number);
  }

  /** Lowest bit first. Bits that have no name come last, as one hex number. */
  flagsOf(number: number | bigint): string[] {
    const names: string[] = [];
    let unnamed = 0n;
    for (let rest = BigInt.asUintN(widthOf(this.type), BigInt(number)); rest !== 0n; rest &= rest - 1n) {
      const bit = rest & -rest;
      const name = this.byNumber.get(wrapInteger(this.type, bit));
      if (name) names.push(name);
      else unnamed |= bit;
    }
    return unnamed === 0n ? names : [...names, `0x${unnamed.toString(16)}`];
  }

  /** A name in any case, or a number. For flags, any number of those, in a list or split by `|`, commas or spaces. */
  parse(text: string | readonly unknown[]): number | bigint {
    if (typeof text !== "string" && !Array.isArray(text)) throw doesNotFit(text, "a name or a number");
    if (!this.isFlags) return this.parseWord(typeof text === "string" ? text.trim() : text);
    const words = typeof text === "string" ? text.split(/[\s|,;+]+/).filter(Boolean) : text;
    const bits = words.reduce<bigint>((all, word) => all | BigInt(this.parseWord(word)), 0n);
    return wrapInteger(this.type, bits);
  }

  private parseWord(word: unknown): number | bigint {
    if (typeof word !== "string" && typeof word !== "number") throw doesNotFit(word, "a name or a number");
    const text = String(word);
    const named = this.numbers.get(text) ?? this.byLowerCase.get(text.toLowerCase());
    if (named !== undefined) return named;
    if (this.isFlags && text.toLowerCase() === "none") return 0;
    const number = parseWhole(text.replace(/\.0+$/, ""));
    if (number === undefined) {
      const expected = `a number, or one of ${listSome([...this.numbers.keys()], 40)}`;
      throw new PathpackError("syntax", `unknown ${this.isFlags ? "flag" : "name"}`, { expected, found: quote(text) });
    }
    // The top bit of signed flags is written as a positive hex number.
    const isBits = this.isFlags && number >> BigInt(widthOf(this.type)) === 0n;
    const fitting = isBits ? wrapInteger(this.type, number) : fitInteger(this.type, number);
    if (fitting === undefined) throw doesNotFit(text, this.type);
    return fitting;
  }
}
