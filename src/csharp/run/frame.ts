// The state of following a method. All branches are followed at once: `live` says when the current line is reached.

import { PathpackError } from "../../base/errors.js";
import type { FieldType, SourcePlace } from "../../layout/definition.js";
import { type Declaration, placeOf, type Scope } from "../source/declarations.js";
import type { Node } from "../source/syntax.js";
import { type CSharpType, isReference, primitiveOf, type TypeBindings, type Types } from "../source/types.js";
import { effort, leaf, leavesOf, variablesOf } from "../symbolic/decision.js";
import { ALWAYS, and, assuming, type Guard, isNever, NEVER, or, without } from "../symbolic/guards.js";
import { computedFrom, partOf, type Symbolic, unknown, withPart } from "../symbolic/values.js";
import { Aliases } from "./aliases.js";
import type { Cell, Location, Operand, Variable } from "./operand.js";
import type { Step, Transfer } from "./trace.js";
import { noteDeciding, noteUses } from "./uses.js";

/** What all runs over one source share. */
export interface Interpreter {
  readonly types: Types;
  evaluate(node: Node, frame: Frame, expected?: CSharpType): Operand;
  execute(node: Node, frame: Frame): void;
  /** How `Read` and `Write` store this type, if they take it. */
  storedTypeOf(type: CSharpType): FieldType | undefined;
  /** See `Transfer.changedParts`. */
  changedPartsOf(type: CSharpType): readonly string[];
  /** See nested.ts. */
  isFollowedInPlace(type: CSharpType): boolean;
}

export const RUN_LIMITS = { nodes: 200_000, depth: 200, loops: 6, cases: 256, branches: 1_000_000 };

export class Run {
  live: Guard = ALWAYS;
  throws: Guard = NEVER;
  /** The list that steps go to, after those of the loops and blocks around it. */
  open: Step[][] = [[]];
  readonly transfers: Transfer[] = [];
  /** The variables assigned within each open loop, with the values that they had before. */
  readonly changes: Map<Cell, Symbolic | undefined>[] = [];
  /** Every assignment so far. */
  readonly stores: Location[] = [];
  readonly aliases = new Aliases();
  readonly conditions = new Map<string, { place: SourcePlace; text: string }>();
  readonly effortBefore = effort.branches;
  nodes = 0;
  depth = 0;

  constructor(
    readonly interpreter: Interpreter,
    readonly self: Cell,
    readonly verb?: "Read" | "Write",
  ) {}

  add(step: Step): void {
    this.open[this.open.length - 1].push(step);
  }

  /** Follows both sides of a branch, and joins them. */
  branch(condition: Guard, then: () => void, otherwise?: () => void): void {
    const rest = without(this.live, condition);
    this.live = and(this.live, condition);
    if (!isNever(this.live)) then();
    const afterThen = this.live;
    this.live = rest;
    if (!isNever(rest)) otherwise?.();
    this.live = or(afterThen, this.live);
  }

  /** Ends the current path, and says when it was taken. */
  leave(): Guard {
    const { live } = this;
    this.live = NEVER;
    return live;
  }

  /** A `throw`. A check that is not followed is taken to pass, so that the fields after it do not hang on it. */
  refuse(): void {
    if (!variablesOf(this.live).some(({ kind }) => kind === "opaque")) this.throws = or(this.throws, this.leave());
  }

  store({ location, type }: Variable, value: Symbolic): void {
    this.stores.push(location);
    for (const [when, alias] of this.aliases.assigned(location, this.live)) this.#put(alias, type, value, when);
  }

  #put({ cell, path }: Location, type: CSharpType | undefined, value: Symbolic, when: Guard): void {
    for (const changed of this.changes) if (!changed.has(cell)) changed.set(cell, cell.value);
    // C# lets nothing use a variable where it is unassigned, so its first value may stand for all paths.
    const isFirst = !cell.value && path.length === 0;
    cell.value = isFirst ? value : withPart(cell.value ?? value, path, value, when);
    // Such as a number that many bools are packed into.
    if (this.verb === "Write" && cell.value.on && cell.value.size > RUN_LIMITS.cases)
      cell.value = leaf(unknown(...leavesOf(cell.value)));
    if (cell !== this.self || this.verb !== "Read") return;
    noteDeciding(when, this.transfers);
    noteUses(assuming(value, when), { path, type }, this.transfers, this.interpreter.types);
  }
}

/** One call of a method. */
export class Frame {
  locals = new Map<string, Variable>();
  readonly localFunctions = new Map<string, Node>();
  readonly returns: [when: Guard, result: Operand | undefined][] = [];
  breaks: Guard = NEVER;
  continues: Guard = NEVER;
  /** When each label that is still ahead is jumped to. */
  readonly jumps = new Map<string, Guard>();

  constructor(
    readonly run: Run,
    readonly scope: Scope,
    readonly owner: Declaration,
    readonly self?: Operand,
    readonly bindings?: TypeBindings,
  ) {}

  get types(): Types {
    return this.run.interpreter.types;
  }

  typeOf(node: Node | null): CSharpType | undefined {
    return node ? this.types.of(node, this.scope, this.bindings) : undefined;
  }

  evaluate(node: Node, expected?: CSharpType): Operand {
    this.#enter(node);
    const result = this.run.interpreter.evaluate(node, this, expected);
    this.run.depth--;
    return isConverted(result.type, expected) ? { value: computedFrom(result.value), type: expected } : result;
  }

  execute(node: Node): void {
    if (isNever(this.run.live)) return;
    this.#enter(node);
    this.run.interpreter.execute(node, this);
    this.run.depth--;
  }

  declare(name: string, type: CSharpType | undefined, value?: Symbolic): Variable {
    const variable = { location: { cell: { name, value }, path: [] }, type };
    if (name !== "_") this.locals.set(name, variable);
    return variable;
  }

  /** A field, a property without code, or an element. */
  part(whole: Operand, name: string): Operand {
    const type = this.types.ofPart(whole.type, name);
    const location = whole.location && { ...whole.location, path: [...whole.location.path, name] };
    return { type, location, value: partOf(whole.value, name, primitiveOf(type)) };
  }

  placeOf(node: Node): SourcePlace {
    return placeOf({ node, scope: this.scope });
  }

  cannotFollow(node: Node, reason: string): PathpackError {
    return new PathpackError("unsupported", reason, this.placeOf(node));
  }

  #enter(node: Node): void {
    if (effort.branches - this.run.effortBefore > RUN_LIMITS.branches) {
      throw new PathpackError("limit", "its conditions combine in too many ways to follow", this.placeOf(node));
    }
    if (++this.run.nodes > RUN_LIMITS.nodes || ++this.run.depth > RUN_LIMITS.depth) {
      const reason = this.run.depth > RUN_LIMITS.depth ? "calls itself, or is nested too deeply" : "is too long";
      throw new PathpackError("limit", `the code ${reason} to follow`, this.placeOf(node));
    }
  }
}

/** By an operator that a struct defines, which is not followed. */
function isConverted(from: CSharpType | undefined, to: CSharpType | undefined): boolean {
  if (!from || !to || from.name === to.name || from.name === "null" || isReference(to)) return false;
  return [from, to].some(({ name, declaration }) => declaration?.kind === "struct" || name === "Color32");
}
