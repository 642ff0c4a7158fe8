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
  expected?: string;
  found?: string;
  /** The likely cause, or what to do. */
  hint?: string;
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
  declare readonly expected?: string;
  declare readonly found?: string;
  declare readonly hint?: string;
  readonly #details: ErrorDetails;

  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    details: ErrorDetails = {},
  ) {
    super(shortened(printable(compose(reason, details))));
    this.#details = details;
    Object.assign(this, details);
  }

  /** A copy with what an outer layer knows. Details that are already set are more precise, and stay. */
  with(details: ErrorDetails): PathpackError {
    const known = Object.entries(this.#details).filter(([, value]) => value !== undefined);
    return new PathpackError(this.code, this.reason, { ...details, ...Object.fromEntries(known) });
  }
}

/** For `catch` blocks: adds details to our own error, and lets any other through unchanged. */
export function withDetails(error: unknown, details: ErrorDetails): unknown {
  return error instanceof PathpackError ? error.with(details) : error;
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
    line !== undefined && `line ${line}`,
    offset !== undefined ? `byte ${offset}${within ? ` of ${within}` : ""}` : within,
    row !== undefined && `row ${row}`,
    entity !== undefined && `entity ${entity}`,
    path,
  ].filter(Boolean);
  const contrast = [expected && `expected ${expected}`, found && `found ${found}`].filter(Boolean);
  const head = [file, place.join(", "), reason].filter(Boolean).join(": ");
  return `${head}${contrast.length > 0 ? ` (${contrast.join(", ")})` : ""}${hint ? `; ${hint}` : ""}`;
}
