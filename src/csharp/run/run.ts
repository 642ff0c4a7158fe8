// The state of following a method. All branches are followed at once: `live` says when the current line is reached.

import { PathpackError } from "../../base/errors.js";
import type { FieldType, SourcePlace } from "../../layout/definition.js";
import { effort, leaf, leavesOf, variablesOf } from "../symbolic/decision.js";
import { ALWAYS, and, assuming, type Guard, isNever, NEVER, or, without } from "../symbolic/guards.js";
import { partOf, type Symbolic, unknown, withPart } from "../symbolic/values.js";
import { type CSharpType, type Declaration, primitiveOf, type Types } from "../types/types.js";
import type { Argument, Cell, CodeVariable, Location, Operand } from "./operand.js";
import type { Step, Transfer } from "./trace.js";
import { noteDeciding, noteUses } from "./uses.js";

/** A method whose code is at hand. */
export interface Method {
  readonly place: SourcePlace;
  readonly isOverridable: boolean;
  invoke(self: Operand, argument: Operand, run: Run): Operand;
}

/** What only the source or the assembly can tell. All else is the same for both. */
export interface FrontEnd {
  readonly types: Types;
  /** One of the methods of `ISerializable` and its kin, which all take one argument. Throws if it is not at hand. */
  methodOf(declaration: Declaration, name: string): Method;
  /** Follows what `new T()` does. */
  construct(self: Operand, run: Run): void;
  /** The members of an enum, without those whose values are not known. */
  enumMembersOf(declaration: Declaration, run: Run): [name: string, value: bigint][];
  /** From `FormerlySerializedAs`. */
  formerNamesOf(declaration: Declaration, run: Run): string[];
  /** Throws for a type whose declaration cannot be trusted, as after a syntax error. */
  refuseDoubtful?(declaration: Declaration): void;
}

/** What all runs of one import share. */
export interface Interpreter {
  readonly frontEnd: FrontEnd;
  readonly types: Types;
  /** How `Read` and `Write` store this type, if they take it. */
  storedTypeOf(type: CSharpType): FieldType | undefined;
  /** See `Transfer.changedParts`. */
  changedPartsOf(type: CSharpType): readonly string[];
  /** See `followInPlace`. */
  isFollowedInPlace(type: CSharpType): boolean;
}

/** The piece of code that is being followed. */
export interface Site {
  readonly run: Run;
  readonly place: SourcePlace;
}

export interface CallSite extends Site {
  readonly method: string;
  /** What stands before the dot. For a static method it has `dotted`. */
  readonly target?: Operand;
  readonly arguments: readonly Argument[];
  readonly typeArguments?: readonly (CSharpType | undefined)[];
}

export function cannotFollow({ place }: Site, reason: string): PathpackError {
  return new PathpackError("unsupported", reason, place);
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

  get types(): Types {
    return this.interpreter.types;
  }

  /** Counts a piece of code against the limits. The caller takes `deeper` off `depth` again when that code is done. */
  spend(placeOf: () => SourcePlace, deeper = 0): void {
    if (effort.branches - this.effortBefore > RUN_LIMITS.branches) {
      throw new PathpackError("limit", "its conditions combine in too many ways to follow", placeOf());
    }
    this.depth += deeper;
    if (++this.nodes > RUN_LIMITS.nodes || this.depth > RUN_LIMITS.depth) {
      const reason = this.depth > RUN_LIMITS.depth ? "calls itself, or is nested too deeply" : "is too long";
      throw new PathpackError("limit", `the code ${reason} to follow`, placeOf());
    }
  }

  /** A field, a property without code, or an element. */
  part(whole: Operand, name: string): Operand {
    const type = this.types.ofPart(whole.type, name);
    const location = whole.location && { ...whole.location, path: [...whole.location.path, name] };
    return { type, location, value: partOf(whole.value, name, primitiveOf(type)) };
  }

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

  store({ location, type }: CodeVariable, value: Symbolic): void {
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
    noteUses(assuming(value, when), { path, type }, this.transfers, this.types);
  }
}

// Values are copied from variable to variable. The copies of an object or a collection must change together.

interface Pair {
  readonly places: readonly [Location, Location];
  /** When the two hold the same object. */
  when: Guard;
}

class Aliases {
  #pairs: Pair[] = [];

  add(copy: Location, original: Location, when: Guard): void {
    if (!isWithin(copy, original) && !isWithin(original, copy)) this.#pairs.push({ places: [copy, original], when });
  }

  /** All that an assignment changes, its own target first. A variable that is assigned as a whole leaves its pair. */
  assigned(target: Location, live: Guard): [when: Guard, changed: Location][] {
    for (const pair of this.#pairs) {
      if (pair.places.some((place) => isWithin(place, target))) pair.when = without(pair.when, live);
    }
    this.#pairs = this.#pairs.filter(({ when }) => !isNever(when));
    const changes: [Guard, Location][] = [[live, target]];
    const left = new Set(this.#pairs);
    for (const [when, changed] of changes) {
      for (const pair of left) {
        const side = pair.places.findIndex((place) => isWithin(changed, place) && !isWithin(place, changed));
        if (side < 0) continue;
        left.delete(pair);
        const { cell, path } = pair.places[1 - side];
        const part = changed.path.slice(pair.places[side].path.length);
        changes.push([and(when, pair.when), { cell, path: [...path, ...part] }]);
      }
    }
    return changes;
  }
}

function isWithin(part: Location, whole: Location): boolean {
  return part.cell === whole.cell && whole.path.every((name, at) => name === part.path[at]);
}
