// The state of following one call of a compiled method: its variables and its stack.

import { damaged } from "../../dotnet/cursor.js";
import type { Metadata } from "../../dotnet/metadata.js";
import type { Token } from "../../dotnet/tables.js";
import type { SourcePlace } from "../../layout/definition.js";
import type { Location, Operand } from "../run/operand.js";
import { cannotFollow, type Run, type Site } from "../run/run.js";
import { assign } from "../run/variables.js";
import { and, assuming, type Guard, isNever, without } from "../symbolic/guards.js";
import { computedFrom, DEFAULT, type Symbolic } from "../symbolic/values.js";
import { type CSharpType, integerOf, isReference } from "../types/types.js";
import type { CompiledTypes, SignatureScope } from "./compiled-types.js";
import type { CompiledMethod, CompiledType } from "./declarations.js";
import { coerced, created, current, isSameLocation, joined, type StackValue } from "./stack-value.js";

export interface Invocation {
  readonly method: CompiledMethod;
  readonly self?: StackValue;
  readonly arguments: readonly StackValue[];
  readonly typeArguments: readonly CompiledType[];
}

/** What all runs over one set of assemblies share. */
export interface CompiledCode {
  readonly types: CompiledTypes;
  invoke(invocation: Invocation, run: Run): StackValue | undefined;
  /** Whether it is worth following a helper that has nothing to do with the stream. */
  isShort(method: CompiledMethod): boolean;
  /** A static field. It has a location only while its type's static constructor is being followed. */
  staticField(owner: CompiledType, name: string, type: CompiledType, run: Run): Operand;
}

interface Assigned {
  readonly item: StackValue;
  readonly when: Guard;
  /** What the variable held afterwards. While it still does, all that is known of the item holds for it. */
  readonly held?: Symbolic;
}

export class MethodVariable {
  #assigned: Assigned[] = [];

  constructor(
    readonly type: CSharpType,
    /** For one that holds an address, and for an object that the caller still sees. */
    readonly isAlias: boolean,
    readonly location: Location = { cell: {}, path: [] },
  ) {}

  load(site: Site): StackValue {
    const { live } = site.run;
    const { location, type } = this;
    const reaching = this.#assigned.filter(({ when }) => !isNever(and(when, live)));
    const last = reaching.findLastIndex(({ when }) => isNever(without(live, when)));
    if (this.isAlias) {
      const [first, ...later] = reaching.slice(Math.max(last, 0));
      if (!first) return { value: computedFrom(), type, isAddress: true };
      return later.reduce((earlier, { when, item }) => joined(when, item, earlier, live, site), first.item);
    }
    const counts = integerOf(type) && { location, by: 0n };
    const known = reaching[last]?.held === location.cell.value ? reaching[last]?.item : undefined;
    const value = assuming(location.cell.value ?? DEFAULT, live);
    return { ...known, value, type: known?.type ?? type, location, counts: known?.counts ?? counts };
  }

  /** After the value is in its cell. */
  noteAssigned(item: StackValue, when: Guard): void {
    const others = this.isAlias ? this.#assigned.filter((other) => !isNever(without(other.when, when))) : [];
    this.#assigned = [...others, { item, when, held: this.location.cell.value }];
  }
}

/** A variable that was set to itself plus a constant. */
export interface Increment {
  readonly location: Location;
  readonly by: bigint;
  readonly when: Guard;
}

export class Activation implements Site, SignatureScope {
  readonly place: SourcePlace;
  readonly metadata: Metadata;
  readonly typeArguments: readonly CompiledType[];
  readonly methodArguments: readonly CompiledType[];
  readonly self?: StackValue;
  readonly isConstructor: boolean;
  readonly arguments: MethodVariable[] = [];
  readonly locals: MethodVariable[] = [];
  stack: StackValue[] = [];
  increments: Increment[] = [];
  /** The type that a `constrained` prefix names for the call after it. */
  constraint?: CompiledType;

  constructor(
    readonly run: Run,
    readonly code: CompiledCode,
    { method, self, typeArguments }: Invocation,
  ) {
    const { owner } = method;
    this.place = owner.placeOf(method);
    this.metadata = owner.metadata;
    this.typeArguments = owner.typeArguments;
    this.methodArguments = typeArguments;
    this.self = self;
    this.isConstructor = method.name === ".ctor";
  }

  typeAt(token: Token): CompiledType {
    return this.code.types.of(this.metadata.typeAt(token), this);
  }

  push(item: StackValue): void {
    this.stack.push(item);
  }

  pop(): StackValue {
    const item = this.stack.pop();
    if (!item) throw damaged("a method takes more from its stack than is there");
    return current(item);
  }

  /** In the order in which they were pushed. */
  popSeveral(count: number): StackValue[] {
    return Array.from({ length: count }, () => this.pop()).reverse();
  }

  variable(kind: "arguments" | "locals", index: number): MethodVariable {
    const variable = this[kind][index];
    if (!variable) throw damaged("a method uses a variable that it does not have");
    return variable;
  }

  /** `item` has the type of `target`. */
  store(target: Operand, item: StackValue): void {
    const { location } = target;
    if (item.isAddress) throw cannotFollow(this, "an address that is kept in a field is not followed");
    if (location && item.counts && isSameLocation(item.counts.location, location)) {
      this.increments.push({ ...item.counts, when: this.run.live });
    }
    // An object that is still on the stack stays the one that it was.
    const isReplaced = (other: StackValue): boolean =>
      !other.isAddress && isReference(other.type) && isSameLocation(other.location, location);
    this.stack = this.stack.map((other) => (isReplaced(other) ? created(current(other).value, other.type) : other));
    assign(target, item, this);
  }

  storeVariable(variable: MethodVariable, given: StackValue): void {
    const item = coerced(given, variable.type);
    if (!variable.isAlias) this.store({ ...variable, value: DEFAULT }, item);
    variable.noteAssigned(item, this.run.live);
  }
}
