// The state of following one call of a method in source.

import type { PathpackError } from "../../base/errors.js";
import type { SourcePlace } from "../../layout/definition.js";
import type { CodeVariable, Operand } from "../run/operand.js";
import { implicitly } from "../run/operators.js";
import { cannotFollow, type Run, type Site } from "../run/run.js";
import { type Guard, isNever, NEVER } from "../symbolic/guards.js";
import type { Symbolic } from "../symbolic/values.js";
import type { CSharpType } from "../types/types.js";
import { type NameScope, placeOf, type SourceDeclaration, type TypeBindings } from "./declarations.js";
import type { SourceTypes } from "./source-types.js";
import type { Node } from "./syntax.js";

/** What all runs over one source share. */
export interface SourceCode {
  readonly types: SourceTypes;
  evaluate(node: Node, frame: Frame, expected?: CSharpType): Operand;
  execute(node: Node, frame: Frame): void;
}

export type Caller = Pick<Frame, "run" | "code">;

export class Frame {
  readonly run: Run;
  readonly code: SourceCode;
  locals = new Map<string, CodeVariable>();
  readonly localFunctions = new Map<string, Node>();
  readonly returns: [when: Guard, result: Operand | undefined][] = [];
  breaks: Guard = NEVER;
  continues: Guard = NEVER;
  /** When each label that is still ahead is jumped to. */
  readonly jumps = new Map<string, Guard>();

  constructor(
    caller: Caller,
    readonly scope: NameScope,
    readonly owner: SourceDeclaration,
    readonly self?: Operand,
    readonly bindings?: TypeBindings,
  ) {
    this.run = caller.run;
    this.code = caller.code;
  }

  get types(): SourceTypes {
    return this.code.types;
  }

  typeOf(node: Node | null): CSharpType | undefined {
    return node ? this.types.of(node, this.scope, this.bindings) : undefined;
  }

  evaluate(node: Node, expected?: CSharpType): Operand {
    this.run.spend(() => this.placeOf(node), 1);
    const result = this.code.evaluate(node, this, expected);
    this.run.depth--;
    return implicitly(result, expected);
  }

  execute(node: Node): void {
    if (isNever(this.run.live)) return;
    this.run.spend(() => this.placeOf(node), 1);
    this.code.execute(node, this);
    this.run.depth--;
  }

  declare(name: string, type: CSharpType | undefined, value?: Symbolic): CodeVariable {
    const variable = { location: { cell: { name, value }, path: [] }, type };
    if (name !== "_") this.locals.set(name, variable);
    return variable;
  }

  at(node: Node): Site {
    return { run: this.run, place: this.placeOf(node) };
  }

  placeOf(node: Node): SourcePlace {
    return placeOf({ node, scope: this.scope });
  }

  cannotFollow(node: Node, reason: string): PathpackError {
    return cannotFollow(this.at(node), reason);
  }
}
