import { checkArgument, listOf } from "../base/arguments.js";
import { PathpackError } from "../base/errors.js";
import { quote } from "../base/wording.js";

/** Names for the bits of a flags field, both ways. */
export class FlagSet<Name extends string> {
  /** Every named bit. */
  readonly all: number;
  private readonly entries: [Name, number][];

  constructor(
    values: Readonly<Record<Name, number>>,
    /** The largest value that the field can hold. */
    private readonly max: number,
  ) {
    checkArgument(values, "object", "values");
    listOf(Object.values(values), "integer", "values");
    checkArgument(max, "count", "max");
    this.entries = Object.entries(values) as [Name, number][];
    this.all = this.entries.reduce((all, [, bit]) => all | bit, 0);
  }

  /** Lowest bit first. Bits that have no name come last, as one hex number. */
  names(flags: number): string[] {
    checkArgument(flags, "integer", "flags");
    const names: string[] = this.entries.filter(([, bit]) => (flags & bit) !== 0).map(([name]) => name);
    const unnamed = flags & ~this.all;
    return unnamed === 0 ? names : [...names, `0x${unnamed.toString(16)}`];
  }

  /** Takes a number, a list, or text with names (in any case) or numbers split by `|`, commas, `+` or spaces. */
  parse(flags: string | number | readonly (string | number)[]): number {
    if (typeof flags === "number") return this.checked(flags);
    if (typeof flags !== "string") {
      return listOf(flags, "any", "flags").reduce<number>((all, flag) => all | this.parse(flag), 0);
    }
    return flags.split(/[\s|,;+]+/).reduce((all, word) => all | this.parseWord(word), 0);
  }

  private parseWord(word: string): number {
    const lower = word.toLowerCase();
    if (lower === "" || lower === "none") return 0;
    if (/^(-?\d+(\.0+)?|0x[0-9a-f]+)$/.test(lower)) return this.checked(Number(lower));
    const entry = this.entries.find(([name]) => name.toLowerCase() === lower);
    if (entry) return entry[1];
    const expected = `one of ${this.entries.map(([name]) => name).join(", ")}`;
    throw new PathpackError("syntax", "unknown flag", { expected, found: quote(word) });
  }

  private checked(flags: number): number {
    if (Number.isInteger(flags) && flags >= 0 && flags <= this.max) return flags;
    throw new PathpackError("out-of-range", "the flags do not fit", {
      expected: `0 to ${this.max}`,
      found: `${flags}`,
    });
  }
}

/** For people to read: the names joined by `|`, or "none". */
export function describeFlags(flagSet: FlagSet<string>, flags: number): string {
  return flagSet.names(flags).join("|") || "none";
}
