// What an import takes and gives. These types are public, so none may lead to tree-sitter's, which need Emscripten's.

import type { PathpackError } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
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
  /** Of its source, where a layout file records the problem. */
  readonly digest?: string;
}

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
  const { file = place.file, line = place.line, reason } = error;
  return { component, file, line, reason, error: error.with(place) };
}
