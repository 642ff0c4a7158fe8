// What an import takes and gives. These types are public, so none may lead to tree-sitter's, which need Emscripten's.

import { PathpackError } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { formatCount, hexDigits } from "../base/wording.js";
import type { FieldType, LayoutSet, SourcePlace } from "../layout/definition.js";

export interface SourceFile {
  /** Shown in problems and findings. Nothing is read from it. */
  readonly path: string;
  readonly text: string;
}

/** Why a value that is read does not come back when the record is written again. */
export type Loss = "discarded" | "reset" | "adjusted";

export interface NotKept {
  /** A dotted path, without positions in lists. */
  readonly field: string;
  readonly how: Loss;
}

/** Why a type has no layout. Without `component`, a file could not be read or parsed. */
export interface ImportProblem extends SourcePlace {
  readonly component?: string;
  readonly reason: string;
  /** No job system is followed, so that is a limit of pathpack and nothing that its author could mend. */
  readonly isJobSystem?: boolean;
  /** The same as an error, with its advice. */
  readonly error: PathpackError;
  /** Of its code, in an assembly or where a layout file records the problem. */
  readonly digest?: string;
}

/**
 * The rules of the findings that say how `Deserialize` fails to read what `Serialize` writes.
 * @internal
 */
// biome-ignore format: a list
export const DISAGREEMENTS = ["not-read", "not-written", "wrong-order", "wrong-type", "wrong-member", "wrong-count", "own-version"];

export interface ImportedLayouts extends LayoutSet {
  readonly types: Readonly<Record<string, FieldType>>;
  readonly problems: readonly ImportProblem[];
  /** Where `Serialize` and `Deserialize` disagree, and which values they lose. */
  readonly findings: readonly Finding[];
  /** By the name of a component or a nested struct: the stored fields that `Deserialize` does not keep as they are. */
  readonly notKept: ReadonlyMap<string, readonly NotKept[]>;
}

/** @internal */
export function problemOf(error: PathpackError, place: SourcePlace, component?: string): ImportProblem {
  const { file = place.file, line = place.line, within = place.within, reason } = error;
  return { component, file, line, ...(within && { within }), reason, error: error.with(place) };
}

/** @internal */
export function checkFileSizes(
  files: readonly { readonly path: string; readonly size: number }[],
  {
    files: most,
    fileSize,
    totalSize,
  }: { readonly files: number; readonly fileSize: number; readonly totalSize: number },
  kind: string,
): void {
  const refuse = (reason: string, limit: string, file?: string): never => {
    throw new PathpackError("limit", reason, { file, expected: `at most ${limit}` });
  };
  if (files.length > most) refuse(`there are too many ${kind}s`, formatCount(most));
  const large = files.find(({ size }) => size > fileSize);
  if (large) refuse(`this ${kind} is too large`, `${fileSize / 2 ** 20} MiB`, large.path);
  if (files.reduce((sum, { size }) => sum + size, 0) > totalSize)
    refuse(`the ${kind}s are too large together`, `${totalSize / 2 ** 20} MiB`);
}

/**
 * FNV-1a, for `ImportProblem.digest`.
 * @internal
 */
export function digestOfText(source: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < source.length; at++) hash = Math.imul(hash ^ source.charCodeAt(at), 0x01000193);
  return hexDigits(hash >>> 0, 8);
}
