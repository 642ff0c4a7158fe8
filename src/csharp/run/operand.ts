// What an expression gives: a value, and where it is kept.

import type { Constant } from "../symbolic/decision.js";
import type { Guard } from "../symbolic/guards.js";
import type { Symbolic } from "../symbolic/values.js";
import type { CSharpType } from "../types/types.js";

/** A variable. It has no value until it is first assigned. */
export interface Cell {
  readonly name?: string;
  value?: Symbolic;
}

export interface Location {
  readonly cell: Cell;
  readonly path: readonly string[];
}

export interface Operand {
  readonly value: Symbolic;
  readonly type?: CSharpType;
  readonly location?: Location;
  /** For a constant expression: its value. The compiler gives that more conversions than a variable has. */
  readonly literal?: Constant;
  /** For a property with code of its own. */
  readonly setter?: (value: Operand) => void;
  /** For `base`, whose members are not overridden. */
  readonly isBase?: boolean;
  /** For a name that is no variable, and so may be a type or a namespace. */
  readonly dotted?: string;
}

export interface CodeVariable {
  location: Location;
  /** For a `ref` local: when its declaration is reached. */
  readonly declaredWhen?: Guard;
  /** For a `const` local. */
  readonly literal?: Constant;
  readonly type?: CSharpType;
}

export interface Argument extends Operand {
  readonly name?: string;
  readonly passing?: "ref" | "out";
  /** Gives an `out var` its type. */
  readonly declare?: (type: CSharpType | undefined) => void;
}
