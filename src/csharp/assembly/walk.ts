// Following the jumps of a method. All branches are followed at once, so each block is entered with the union of the
// paths that lead to it.

import { withDetails } from "../../base/errors.js";
import { damaged } from "../../dotnet/cursor.js";
import type { Instruction, OffsetRange, TryClause } from "../../dotnet/instructions.js";
import type { TypeSignature } from "../../dotnet/signatures.js";
import type { SourcePlace } from "../../layout/definition.js";
import { followLoop, passesOf } from "../run/loops.js";
import type { Cell, Location } from "../run/operand.js";
import { literal, noteCondition } from "../run/operators.js";
import { cannotFollow, type Run } from "../run/run.js";
import { isTrue, opaqueGuard } from "../symbolic/compare.js";
import { leaf, same, variablesOf } from "../symbolic/decision.js";
import { ALWAYS, and, assuming, casesOf, type Guard, isNever, NEVER, or, without } from "../symbolic/guards.js";
import { computedFrom, constantOf, type Symbolic } from "../symbolic/values.js";
import { isReference, typeOfDeclaration } from "../types/types.js";
import { Activation, type CompiledCode, type Increment, type Invocation, MethodVariable } from "./activation.js";
import type { CompiledType } from "./declarations.js";
import { type CodeBlock, type Flow, type FlowPiece, isInRange, type LoopPiece } from "./flow.js";
import { COMPARISONS, compared, isCase, negated, tested } from "./numbers.js";
import { perform } from "./operations.js";
import { coerced, isSameLocation, joined, type StackValue } from "./stack-value.js";

/** A method, decoded. */
export interface MethodBody {
  readonly flow: Flow;
  readonly locals: readonly TypeSignature[];
  /** The arguments that it assigns to, or takes the address of. */
  readonly changedArguments: ReadonlySet<number>;
}

interface Arrival {
  readonly live: Guard;
  readonly stack: readonly StackValue[];
}

/** What one pass of a loop showed of its test. */
interface LoopTest {
  /** Whether there is another pass. */
  readonly goesOn: StackValue;
  /** Whether every pass comes to it, before it reads or writes. */
  readonly isFirst: boolean;
}

/** Where `ret` and `endfinally` lead. */
const END = -1;
/** A call counts as this many levels of source against `RUN_LIMITS.depth`. */
const CALL_DEPTH = 5;

export function followMethod(
  invocation: Invocation,
  body: MethodBody,
  run: Run,
  code: CompiledCode,
): StackValue | undefined {
  const activation = new Activation(run, code, invocation);
  run.spend(() => activation.place, CALL_DEPTH);
  try {
    const returns = bindVariables(invocation, body, activation);
    const end = new Walk(activation, body.flow, returns).follow(undefined, []).get(END);
    run.live = end?.live ?? NEVER;
    run.depth -= CALL_DEPTH;
    const [result] = end?.stack ?? [];
    if (!result || result.isAddress || isReference(result.type)) return result;
    return { value: result.value, type: result.type, text: result.text };
  } catch (error) {
    throw withDetails(error, activation.place);
  }
}

/** Gives the type of the result, unless that is `void`. */
function bindVariables(
  { method, self, arguments: given }: Invocation,
  body: MethodBody,
  activation: Activation,
): CompiledType | undefined {
  const { metadata, code, run } = activation;
  const { parameters, returns, hasThis } = metadata.methodAt(method.token);
  if (hasThis !== (self !== undefined) || parameters.length !== given.length)
    throw damaged("a call does not fit its method");
  const names = metadata.parameterNamesOf(method.token);
  const isPointer = ({ kind }: TypeSignature): boolean => kind === "ref" || kind === "pointer";
  const bind = (variable: MethodVariable, item: StackValue): void => {
    activation.arguments.push(variable);
    activation.storeVariable(variable, item);
  };
  if (self) {
    // An object's address is what a generic call gives for it.
    const isAddress = method.owner.kind === "struct";
    bind(new MethodVariable(self.type ?? typeOfDeclaration(method.owner), true), {
      ...self,
      isAddress,
      isBoxed: false,
    });
  }
  for (const [at, signature] of parameters.entries()) {
    const type = code.types.of(signature, activation);
    const isShared = isReference(type) && given[at].location && !body.changedArguments.has(activation.arguments.length);
    const { value, location, isAddress, buffer, isBoxed } = given[at];
    const variable = new MethodVariable(type, isPointer(signature) || Boolean(isShared), {
      cell: { name: names.get(at) },
      path: [],
    });
    bind(variable, { value, type: given[at].type ?? type, location, isAddress, buffer, isBoxed, text: given[at].text });
  }
  for (const signature of body.locals) {
    run.spend(() => activation.place);
    activation.locals.push(new MethodVariable(code.types.of(signature, activation), isPointer(signature)));
  }
  const type = code.types.of(returns, activation);
  return type.name === "void" ? undefined : type;
}

class Walk {
  readonly run: Run;
  /** By the offsets that are still ahead. */
  #arrivals = new Map<number, Arrival>();
  readonly #tries = new Map<TryClause, { live: Guard; throws: Guard }>();
  /** For the block that tests the innermost loop. */
  #test?: LoopPiece["test"] & { note(goesOn: StackValue): void };

  constructor(
    readonly activation: Activation,
    readonly flow: Flow,
    readonly returns: CompiledType | undefined,
  ) {
    this.run = activation.run;
  }

  /** Follows the method, or one of its handlers. Gives the paths that leave it. */
  follow(handler: OffsetRange | undefined, stack: readonly StackValue[]): Map<number, Arrival> {
    this.run.spend(() => this.activation.place, 1);
    const exits = this.#apart(this.flow.planOf(handler), handler?.start ?? 0, stack);
    this.run.depth--;
    return exits;
  }

  #apart(pieces: readonly FlowPiece[], entry: number, stack: readonly StackValue[]): Map<number, Arrival> {
    const outer = this.#arrivals;
    const own = new Map([[entry, { live: this.run.live, stack }]]);
    this.#arrivals = own;
    for (const piece of pieces) {
      if (piece.kind === "handler" && piece.clause.kind === "catch") {
        this.#catch(piece.clause);
        continue;
      }
      const arrival = own.get(piece.offset);
      own.delete(piece.offset);
      if (!arrival || isNever(arrival.live)) continue;
      this.run.live = arrival.live;
      this.activation.stack = [...arrival.stack];
      if (piece.kind === "loop") this.#loop(piece, arrival.stack);
      else if (piece.kind === "handler") this.#finally(piece.clause, arrival.stack[0]);
      else this.#block(piece);
    }
    this.#arrivals = outer;
    return own;
  }

  #arrive(offset: number, live: Guard, stack: readonly StackValue[] = this.activation.stack): void {
    if (isNever(live)) return;
    const earlier = this.#arrivals.get(offset);
    if (earlier && earlier.stack.length !== stack.length)
      throw damaged("two paths of a method meet with different stacks");
    const both = earlier ? or(earlier.live, live) : live;
    const items = stack.map((item, at) =>
      earlier ? joined(earlier.live, earlier.stack[at], item, both, this.activation) : item,
    );
    this.#arrivals.set(offset, { live: both, stack: items });
  }

  #block(block: CodeBlock): void {
    const { activation, run } = this;
    for (const clause of this.flow.clauses) {
      if (clause.guarded.start === block.offset) this.#tries.set(clause, { live: run.live, throws: run.throws });
    }
    const placeOf = (): SourcePlace => activation.place;
    for (const instruction of block.instructions) {
      run.spend(placeOf);
      // A call that always throws has ended this path.
      if (isNever(run.live)) return;
      if (instruction.targets || /^(ret|(re)?throw|endfinally)$/.test(instruction.name)) {
        this.#jump(instruction, block);
        return;
      }
      perform(instruction, activation);
    }
    this.#arrive(block.next, run.live);
  }

  #jump({ name, offset, targets = [] }: Instruction, block: CodeBlock): void {
    const { activation, run, returns } = this;
    const [target] = targets;
    if (name === "br") this.#arrive(target, run.live);
    else if (name === "ret") this.#arrive(END, run.live, returns ? [coerced(activation.pop(), returns, run)] : []);
    else if (name === "endfinally") this.#arrive(END, run.live, []);
    else if (name.endsWith("throw")) {
      // What is not refused hangs on code that is not followed. The caller goes on as if the check had passed.
      run.refuse();
      this.#arrive(END, run.live, returns ? [{ value: computedFrom(), type: returns }] : []);
    } else if (name === "leave") {
      this.#leave(offset, target, run.live);
    } else if (name === "switch") {
      const item = activation.pop();
      this.#branch(
        targets.map((own, at) => [own, isCase(item, BigInt(at))]),
        block.next,
        item,
      );
    } else {
      const jumps = conditionOfJump(name, activation);
      const test = this.#test?.block === block ? this.#test : undefined;
      if (test) {
        test.note(test.stays === target ? jumps : negated(jumps));
        this.#arrive(test.stays, run.live);
      } else this.#branch([[target, isTrue(assuming(jumps.value, run.live))]], block.next, jumps);
    }
  }

  #branch(cases: readonly [target: number, when: Guard][], otherwise: number, { text }: StackValue): void {
    const { run, activation } = this;
    const ways = new Map<number, Guard>();
    let rest = run.live;
    for (const [target, when] of [...cases, [otherwise, ALWAYS] as const]) {
      run.spend(() => activation.place);
      noteCondition(when, run, () => ({ place: activation.place, text: text ?? "a comparison" }));
      ways.set(target, or(ways.get(target) ?? NEVER, and(rest, when)));
      rest = without(rest, when);
    }
    // A check that is not followed is taken to pass, so that the fields after it do not hang on it.
    const passing = [...ways.keys()].find((target) => !this.flow.doomed.has(target));
    for (const [target, live] of ways) {
      const isUndecided = this.flow.doomed.has(target) && variablesOf(live).some(({ kind }) => kind === "opaque");
      this.#arrive(isUndecided ? (passing ?? target) : target, live);
    }
  }

  /** A path that must pass a `finally` first takes its target along. */
  #leave(from: number, target: number, live: Guard): void {
    const isLeft = ({ kind, guarded }: TryClause): boolean =>
      kind === "finally" && isInRange(guarded, from) && !isInRange(guarded, target);
    const handler = this.flow.clauses.find(isLeft)?.handler;
    this.#arrive(handler?.start ?? target, live, handler ? [literal(BigInt(target), "int")] : []);
  }

  #finally({ handler }: TryClause, targets: StackValue | undefined): void {
    if (!targets) throw damaged("a method jumps into a finally");
    const live = this.follow(handler, []).get(END)?.live ?? NEVER;
    for (const [when, target] of casesOf(targets.value, live))
      this.#leave(handler.start, Number(constantOf(leaf(target))), when);
  }

  /** A layout describes the records that read without an exception, but for those that the code itself throws. */
  #catch(clause: TryClause): void {
    const { run, activation } = this;
    const entered = this.#tries.get(clause);
    if (!entered) return;
    this.#tries.delete(clause);
    const exception = [{ value: computedFrom() }];
    const changed = new Map<Cell, Symbolic | undefined>();
    const { length } = run.transfers;
    run.changes.push(changed);
    try {
      run.live = and(entered.live, opaqueGuard());
      this.follow(clause.handler, exception);
    } finally {
      run.changes.pop();
    }
    if (run.transfers.length > length) throw cannotFollow(activation, "what is stored depends on an exception");
    for (const [cell, before] of changed) cell.value = before;

    run.live = without(run.throws, entered.throws);
    run.throws = entered.throws;
    for (const [offset, { live, stack }] of this.follow(clause.handler, exception)) this.#arrive(offset, live, stack);
  }

  #loop(loop: LoopPiece, stack: readonly StackValue[]): void {
    const { run, activation } = this;
    const tests: LoopTest[] = [];
    let exits = new Map<number, Arrival>();
    let increments: readonly Increment[] = [];
    const pass = (): boolean => {
      const [outer, { live }, { length }] = [this.#test, run, run.transfers];
      const note = (goesOn: StackValue): void =>
        void tests.push({ goesOn, isFirst: same(run.live, live) && run.transfers.length === length });
      const before = activation.increments.length;
      this.#test = loop.test && { ...loop.test, note };
      exits = this.#apart(loop.pieces, loop.offset, stack);
      this.#test = outer;
      run.live = exits.get(loop.offset)?.live ?? NEVER;
      exits.delete(loop.offset);
      increments = activation.increments.splice(before).filter(({ when }) => isNever(without(run.live, when)));
      return exits.size === 0;
    };
    const count = (stores: readonly Location[]): Symbolic | undefined => {
      const [first, last] = [tests[0], tests[tests.length - 1]];
      if (!first?.isFirst || !last.isFirst) return undefined;
      return first.goesOn.elements ?? countedPasses(first.goesOn, last.goesOn, increments, stores);
    };
    followLoop({ pass, count }, activation);
    const done = run.live;
    for (const [offset, exit] of exits) this.#arrive(offset, exit.live, exit.stack);
    if (loop.exit !== undefined) this.#arrive(loop.exit, done, stack);
  }
}

function conditionOfJump(name: string, activation: Activation): StackValue {
  if (name === "brtrue") return tested(activation.pop());
  if (name === "brfalse") return negated(tested(activation.pop()));
  const [left, right] = activation.popSeveral(2);
  return compared(left, COMPARISONS[name.slice(1, 3)], right, name.endsWith(".un"));
}

/** The first pass shows where the counter starts. The last shows the bound after all that the loop changes. */
function countedPasses(
  first: StackValue,
  last: StackValue,
  increments: readonly Increment[],
  stores: readonly Location[],
): Symbolic | undefined {
  if (!first.comparison || !last.comparison) return undefined;
  const { operator } = last.comparison;
  for (const [side, otherSide] of [
    ["left", "right"],
    ["right", "left"],
  ] as const) {
    const location = last.comparison[side].counts?.location;
    const step = increments.find((increment) => isSameLocation(increment.location, location))?.by;
    const changes = stores.filter(
      ({ cell, path }) => cell === location?.cell && path.every((name, at) => name === location.path[at]),
    );
    if ((step !== 1n && step !== -1n) || changes.length !== 1) continue;
    const isRising = step === 1n;
    if (operator !== "!=" && operator[0] !== (isRising === (side === "left") ? "<" : ">")) continue;
    const isInclusive = operator === "<=" || operator === ">=";
    return passesOf(first.comparison[side].value, last.comparison[otherSide].value, { isRising, isInclusive });
  }
  return undefined;
}
