// What following one `Serialize` or `Deserialize` yields.

import type { FieldType, SourcePlace } from "../../layout/definition.js";
import type { Origin } from "../symbolic/decision.js";
import { variablesOf } from "../symbolic/decision.js";
import type { Guard } from "../symbolic/guards.js";
import { originsOf, type Possibility, type Symbolic } from "../symbolic/values.js";
import type { CSharpType } from "../types/types.js";

/** A member that a value which was read ends up in. */
export interface Use {
  readonly path: readonly string[];
  readonly type?: CSharpType;
  readonly value: Possibility;
}

interface Placed {
  readonly guard: Guard;
  readonly place: SourcePlace;
}

/** One call of `Read` or `Write`. */
export interface Transfer extends Placed {
  readonly kind: "transfer";
  readonly id: number;
  /** Undefined only for a `Write` of something whose type is not known. */
  readonly type?: FieldType;
  readonly value: Symbolic;
  /** The variable that it goes to, if that is no member of the record. */
  local?: string;
  readonly uses: Use[];
  castTo?: CSharpType;
  /** Whether it decides what a member gets, in a test or as an index. */
  decides?: boolean;
  /** Whether it, or something made of it, goes to an object, a static field or other code, which may keep it. */
  isHandedOn?: boolean;
  /** Whether only some of the values that are read are added to their collection. */
  isFiltered?: boolean;
  /** For a nested struct: the dotted paths of the fields that its members do not hold as they were read. */
  changedParts?: readonly string[];
}

export interface Loop extends Placed {
  readonly kind: "loop";
  readonly count: Possibility;
  readonly body: readonly Step[];
}

/** From `Begin` to `End`. */
export interface SizedBlock extends Placed {
  readonly kind: "block";
  readonly body: Step[];
}

export type Step = Transfer | Loop | SizedBlock;

export interface Trace {
  readonly place: SourcePlace;
  readonly steps: readonly Step[];
  /** `this` at the end. */
  readonly self: Symbolic;
  readonly throws: Guard;
  /** The conditions that could not be followed, by the keys of their variables. */
  readonly conditions: ReadonlyMap<string, { readonly place: SourcePlace; readonly text: string }>;
}

export function allSteps(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => (step.kind === "transfer" ? [step] : [step, ...allSteps(step.body)]));
}

export function allTransfers(steps: readonly Step[]): Transfer[] {
  return allSteps(steps).filter((step) => step.kind === "transfer");
}

/** The data that decides whether a step is taken, or how often. */
export function steeringOrigins(step: Step): Origin[] {
  const tested = variablesOf(step.guard).flatMap((variable) => (variable.kind === "data" ? [variable.origin] : []));
  return step.kind === "loop" ? [...tested, ...originsOf(step.count)] : tested;
}
