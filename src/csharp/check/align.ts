// Feeds what `Serialize` writes to `Deserialize`, for all values of the members at once.

import { bitWidthOf, isInteger } from "../../layout/scalars.js";
import { newest } from "../fields/fate.js";
import { memberOf } from "../fields/slots.js";
import type { Loop, Trace } from "../run/trace.js";
import { operate } from "../symbolic/arithmetic.js";
import { compare, functionOf } from "../symbolic/compare.js";
import { type Decision, leaf, leavesOf, map, type Origin, originKey, settle } from "../symbolic/decision.js";
import {
  ALWAYS,
  and,
  assuming,
  atLeast,
  casesOf,
  choose,
  type Guard,
  isNever,
  NEVER,
  or,
  without,
} from "../symbolic/guards.js";
import {
  constant,
  constantOf,
  DEFAULT,
  originsOf,
  type Possibility,
  partOf,
  type Symbolic,
  unknown,
} from "../symbolic/values.js";
import { isEnum, primitiveOf } from "../types/types.js";
import { type Item, isSameMember, unrolled } from "./items.js";

/** The first place where the two part ways. A side is missing if it has ended. */
export interface Mismatch {
  readonly when: Guard;
  readonly write?: Item;
  readonly read?: Item;
  readonly writes: readonly Item[];
  readonly reads: readonly Item[];
  readonly isCount?: boolean;
  /** The two may still agree, as after a value of an unknown type, which may be a whole record. */
  readonly isDoubtful?: boolean;
}

export class Alignment {
  readonly mismatches: Mismatch[] = [];
  /** Integers that are written signed and read unsigned, or the reverse, and still keep their value. */
  readonly otherSigns: [write: Item, read: Item][] = [];
  /** What each read is given, by its id, and the `Write` that gave it. */
  readonly given = new Map<number, { value: Symbolic; write: Item }>();
  /** When no mismatch has come yet. */
  #alive: Guard = ALWAYS;
  #hasAssumed = false;

  /** `unrolls` is as in `itemsOf`. `forced` gives reads another value than the one that is written. */
  constructor(
    private readonly unrolls: boolean,
    private readonly forced: ReadonlyMap<number, bigint> = new Map(),
  ) {}

  match(writes: readonly Item[], reads: readonly Item[], within: Guard = ALWAYS): void {
    const guards = writes.map((write) =>
      and(
        write.guard,
        isFilled(write, (count) => leaf(count)),
      ),
    );
    // The write that comes next, from each position on.
    const next: Decision<number>[] = [];
    next[writes.length] = leaf(writes.length);
    for (let at = writes.length - 1; at >= 0; at--) next[at] = choose(guards[at], leaf(at), next[at + 1]);

    let cursor = next[0];
    for (const read of this.#inTurn(reads)) {
      const reached = and(
        within,
        and(
          this.substitute(read.guard),
          isFilled(read, (count) => this.#valueOf(count)),
        ),
      );
      for (const [when, at] of casesOf(cursor, and(reached, this.#alive))) {
        const write = writes[at];
        const others = (): Others => ({
          writes: writes.filter((other) => other !== write && !isNever(and(other.guard, when))),
          reads: reads.filter((other) => other !== read && !isNever(and(this.substitute(other.guard), when))),
        });
        if (!write || !agree(write, read, others)) this.#fail({ when, write, read, writes, reads });
        else {
          this.#pair(write, read, { when, writes, reads });
          if (write.type !== undefined || read.isLastPart) cursor = choose(when, next[at + 1], cursor);
        }
      }
    }
    for (const [when, at] of casesOf(cursor, and(within, this.#alive))) {
      if (at < writes.length) this.#fail({ when, write: writes[at], writes, reads });
    }
  }

  /** A guard over what is read, as one over the members that were written. */
  substitute(guard: Guard): Guard {
    if (!guard.on) return guard;
    const { on, cuts } = guard;
    const value = on.kind === "data" ? this.#givenAt(on.origin) : undefined;
    const reaches = (cut: bigint): Guard => {
      if (!value || on.kind !== "data") return atLeast(on, cut);
      if (!on.test) return compare(value, ">=", leaf(constant(cut)));
      if ("is" in on.test)
        return compare(value, on.test.is, on.test.value === null ? DEFAULT : leaf(constant(on.test.value)));
      return compare(operate(value, "&", leaf(constant(on.test.anyBit)), undefined), "!=", leaf(constant(0n)));
    };
    const [first, ...rest] = guard.branches.map((branch) => this.substitute(branch));
    return rest.reduce((below, branch, index) => choose(reaches(cuts[index]), branch, below), first);
  }

  /** When `Deserialize` refuses, or `Serialize` does. */
  refusals(written: Trace, read: Trace): Guard {
    return or(settle(written.throws, newest("SaveGame")), this.substitute(settle(read.throws, newest("LoadGame"))));
  }

  /** A count that is written as a constant is known only once it has been read, so its loop is unrolled as it comes. */
  *#inTurn(reads: readonly Item[]): Generator<Item> {
    for (const read of reads) {
      const { step, body = [] } = read;
      const count = this.unrolls && step.kind === "loop" ? constantOf(this.#valueOf(step.count)) : undefined;
      yield* unrolled(body, count) ?? [read];
    }
  }

  #fail(mismatch: Mismatch): void {
    const { write, read } = mismatch;
    this.mismatches.push({ ...mismatch, isDoubtful: this.#hasAssumed || (write && read && isSpeltOut(write, read)) });
    this.#alive = without(this.#alive, mismatch.when);
  }

  #pair(write: Item, read: Item, context: Pick<Mismatch, "when" | "writes" | "reads">): void {
    const { when } = context;
    this.#hasAssumed ||= write.type === undefined;
    if (write.type !== undefined && write.type !== read.type && read.isLastPart && !read.isPassedOver)
      this.otherSigns.push([write, read]);
    if (write.step.kind === "transfer" && read.step.kind === "transfer" && read.isLastPart) {
      const whole = settle(write.step.value, newest("SaveGame"));
      const isAlike = write.type === undefined || (write.path.length === read.path.length && write.byte === read.byte);
      const value = isAlike || read.isPassedOver ? whole : leaf(unknown());
      const before = this.given.get(read.step.id)?.value;
      this.given.set(read.step.id, { value: before ? choose(when, value, before) : assuming(value, when), write });
    }
    if (write.step.kind === "loop" && read.step.kind === "loop" && this.#countsDiffer(write.step, read.step, when)) {
      this.#fail({ ...context, write, read, isCount: true });
    } else if (write.body && read.body) this.match(write.body, read.body, and(when, this.#countedPasses(write, read)));
  }

  /** A count that is computed may leave out the elements for which nothing is written. */
  #countedPasses({ body = [] }: Item, { step }: Item): Guard {
    const isComputed =
      step.kind === "loop" && leavesOf(this.#valueOf(step.count)).some(({ kind }) => kind === "unknown");
    return isComputed ? body.map(({ guard }) => guard).reduce(or, NEVER) : ALWAYS;
  }

  #givenAt({ read = -1, path, primitive }: Origin): Symbolic | undefined {
    const forced = this.forced.get(read);
    const whole = forced === undefined ? this.given.get(read)?.value : leaf(constant(forced));
    return whole && path.reduce((value, name) => partOf(value, name, primitive), whole);
  }

  #valueOf(count: Possibility): Symbolic {
    const [origin] = originsOf(count);
    const [at, input] = [functionOf(count), origin && this.#givenAt(origin)];
    if (!at || !input) return leaf(count);
    if (count.kind === "data" && count.mask === undefined) return input;
    return map(input, (value) => {
      const inner =
        value.kind === "constant" && typeof value.value === "bigint" ? () => value.value : functionOf(value);
      const composed = (number: bigint): ReturnType<typeof at> => {
        const middle = inner?.(number);
        return typeof middle === "bigint" ? at(middle) : undefined;
      };
      return { ...unknown(value), at: inner && composed };
    });
  }

  /** Only where both follow from the same member, or from none. */
  #countsDiffer(write: Loop, read: Loop, when: Guard): boolean {
    const sample = (count: Possibility): [source: string, result: unknown] => [
      originsOf(count).map(originKey).join(),
      count.kind === "constant" ? count.value : functionOf(count)?.(5n),
    ];
    const [source, written] = sample(write.count);
    return casesOf(this.#valueOf(read.count), when).some(([, count]) => {
      const [otherSource, expected] = sample(count);
      if (written === undefined || expected === undefined) return false;
      return source === otherSource && written !== expected;
    });
  }
}

/** A loop that runs no times moves no bytes. */
function isFilled({ step }: Item, evaluate: (count: Possibility) => Symbolic): Guard {
  return step.kind === "loop" ? compare(evaluate(step.count), ">", leaf(constant(0n))) : ALWAYS;
}

// Whether a `Read` is the one that a `Write` was meant for.

/** The other items of the same record. */
interface Others {
  readonly writes: readonly Item[];
  readonly reads: readonly Item[];
}

function agree(write: Item, read: Item, others: () => Others): boolean {
  if (read.isPassedOver && write.byte !== undefined) return true;
  if (write.type !== undefined && write.byte !== read.byte) return false;
  if (write.type === undefined ? read.body : write.type !== read.type && !isHarmlessSign(write, read)) return false;
  if (isSameMember(write, read) || (!write.member && !read.member)) return true;
  // Equal types can hide a slip, which then shows in a member that has its counterpart elsewhere.
  const { writes, reads } = others();
  const isReadElsewhere = reads.some((other) => isSameMember(write, other));
  const isWrittenElsewhere = writes.some((other) => isSameMember(other, read));
  if (write.isComputed || read.isComputed) return !isReadElsewhere || !isWrittenElsewhere;
  if (!write.member) {
    const isConstant = write.step.kind === "transfer" && constantOf(write.step.value) !== undefined;
    return !isConstant || !isWrittenElsewhere || reads.some((other) => isSameMember(read, other));
  }
  if (!read.member) return !isReadElsewhere || writes.some((other) => isSameMember(write, other));
  return !isReadElsewhere && !isWrittenElsewhere;
}

/** Whether one side takes apart what the other moves whole, so that only running them would tell if they agree. */
function isSpeltOut(write: Item, read: Item): boolean {
  if (write.type === "block") return read.type === "i32" && !read.member;
  const isWhole = ({ step, type }: Item): boolean =>
    step.kind === "transfer" && typeof step.type === "object" && type === step.type.name;
  return isWhole(write) !== isWhole(read) && write.member?.length !== read.member?.length && isSameMember(write, read);
}

function isHarmlessSign(write: Item, read: Item): boolean {
  if (!isInteger(write.type) || !isInteger(read.type) || bitWidthOf(write.type) !== bitWidthOf(read.type)) return false;
  const use = read.step.kind === "transfer" && read.path.length === 0 ? memberOf(read.step) : undefined;
  return use
    ? isEnum(use.type) || primitiveOf(use.type) === write.type
    : !write.member || write.member.at(-1) === "Length";
}
