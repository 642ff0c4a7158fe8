import { printable } from "./wording.js";

/** Stable: programs may switch on these. */
export type ErrorCode =
  | "truncated"
  | "bad-count"
  | "left-over"
  | "bad-delta-code"
  | "bad-string"
  | "size-mismatch"
  | "out-of-range"
  | "bad-version"
  | "ambiguous"
  | "loss"
  | "limit"
  | "corrupt"
  | "bad-checksum"
  | "syntax"
  | "not-a-save"
  | "not-found"
  | "unsupported"
  | "refused"
  | "check-failed"
  | "usage"
  | "io";

/** A step in a field path: a name, or a position in a list. */
export type FieldName = string | number;

/** An option that would help, by its name in the library. `limit` is the manual's name for a limit that it raises. */
export interface OptionAdvice {
  option: string;
  value?: string | number;
  limit?: string;
}
export type SpellOption = (advice: OptionAdvice) => string;
/** A hint that names options. Whoever shows it chooses their spelling, since the command has flags for them. */
export type Advice = (spell: SpellOption) => string;

export interface ErrorDetails {
  file?: string;
  /** What `offset` counts from, where that is not the start of the input. */
  within?: string;
  offset?: number;
  line?: number;
  row?: number;
  entity?: number;
  /** The field, such as `buffers[3].elements[2].flags`. */
  path?: string;
  /** The same field as data, such as `["buffers", 3, "elements", 2, "flags"]`. `path` follows from it. */
  steps?: readonly FieldName[];
  expected?: string;
  found?: string;
  /** The likely cause, or what to do. */
  hint?: string;
  /** In place of `hint`, which follows from it. */
  advice?: Advice;
}

/** The one error type. Its message is safe to print on a terminal; its fields hold the text as found. */
export class PathpackError extends Error implements ErrorDetails {
  override readonly name = "PathpackError";
  declare readonly file?: string;
  declare readonly within?: string;
  declare readonly offset?: number;
  declare readonly line?: number;
  declare readonly row?: number;
  declare readonly entity?: number;
  declare readonly path?: string;
  declare readonly steps?: readonly FieldName[];
  declare readonly expected?: string;
  declare readonly found?: string;
  declare readonly hint?: string;
  readonly #details: ErrorDetails;

  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    details: ErrorDetails = {},
  ) {
    const { advice, ...shown } = details;
    if (advice) shown.hint = advice(spellOption);
    if (shown.steps) shown.path = formatPath(shown.steps);
    super(shortened(printable(compose(reason, shown))));
    this.#details = details;
    Object.assign(this, shown);
  }

  /** A copy with what an outer layer knows. Details that are already set are more precise, and stay. */
  with(details: ErrorDetails): PathpackError {
    const known = Object.entries(this.#details).filter(([, value]) => value !== undefined);
    const added = { ...details };
    if (this.hint !== undefined) delete added.advice;
    if (this.path !== undefined) delete added.steps;
    return new PathpackError(this.code, this.reason, { ...added, ...Object.fromEntries(known) });
  }

  /** A copy with these details in place of its own. @internal */
  amended(details: ErrorDetails, reason = this.reason): PathpackError {
    const advice = "hint" in details ? undefined : this.#details.advice;
    return new PathpackError(this.code, reason, { ...this.#details, advice, ...details });
  }

  /** A copy whose field path starts with these steps. */
  below(...outer: FieldName[]): PathpackError {
    const inner = this.steps ?? (this.path ? [this.path] : []);
    return this.amended({ steps: [...outer, ...inner] });
  }

  /** A copy whose hint spells options in another way. */
  respelt(spell: SpellOption): PathpackError {
    const { advice } = this.#details;
    return advice ? this.amended({ hint: advice(spell) }) : this;
  }
}

export function formatPath(steps: readonly FieldName[]): string {
  return steps.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");
}

export const spellOption: SpellOption = ({ option, value }) =>
  `the option ${option}${value === undefined ? "" : `: ${JSON.stringify(value)}`}`;

export function raiseLimit(advice: Required<OptionAdvice>): Advice {
  return (spell) => `if it is genuine, raise the limit with ${spell(advice)}`;
}

export const ALLOW_LOSS: Advice = (spell) => `${spell({ option: "allowLoss" })} drops them`;

/** For `catch` blocks: adds details to our own error, and lets any other through unchanged. */
export function withDetails(error: unknown, details: ErrorDetails): unknown {
  return error instanceof PathpackError ? error.with(details) : error;
}

/** Runs `action`, and adds these details to an error that it throws or that its promise is rejected with. */
export function located<T>(details: ErrorDetails, action: () => T): T {
  const rethrow = (error: unknown): never => {
    throw withDetails(error, details);
  };
  try {
    const result = action();
    return result instanceof Promise ? (result.catch(rethrow) as T) : result;
  } catch (error) {
    return rethrow(error);
  }
}

/** The result of `action`, or the PathpackError that it threw. */
export function attempt<T>(action: () => T): T | PathpackError {
  try {
    return action();
  } catch (error) {
    if (error instanceof PathpackError) return error;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A name from a file can have any length. The end stays, because it says what to do. */
function shortened(message: string): string {
  return message.length <= 1500 ? message : `${message.slice(0, 750)} ... ${message.slice(-750)}`;
}

function compose(reason: string, details: ErrorDetails): string {
  const { file, within, offset, line, row, entity, path, expected, found, hint } = details;
  const place = [
    line && `line ${line}`,
    offset !== undefined ? `byte ${offset}${within ? ` of ${within}` : ""}` : within,
    row !== undefined && `row ${row}`,
    entity !== undefined && `entity ${entity}`,
    path,
  ].filter(Boolean);
  const contrast = [expected && `expected ${expected}`, found && `found ${found}`].filter(Boolean);
  const head = [file, place.join(", "), reason].filter(Boolean).join(": ");
  return `${head}${contrast.length > 0 ? ` (${contrast.join(", ")})` : ""}${hint ? `; ${hint}` : ""}`;
}

/** Runs `action`, and puts these steps in front of the field path of an error that it throws. */
export function atField<T>(steps: readonly FieldName[], action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof PathpackError ? error.below(...steps) : error;
  }
}
