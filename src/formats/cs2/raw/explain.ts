import { attempt, PathpackError } from "../../../base/errors.js";
import { EXPLAIN_HEADING, explainFields } from "../../../pathfind/text/explain.js";
import type { IReader } from "../../../serialization/interfaces.js";
import { TracingReader } from "../../../serialization/tracing-reader.js";
import { Version } from "../../../serialization/version.js";
import { spellFlag } from "../../flag-advice.js";
import type { RawInput, RawLayout } from "./input.js";

/** Bytes that fit no layout are what `explain` is for, so it goes on with the newest. */
export function* explainRaw(
  input: RawInput,
  walk: (reader: IReader, layout: RawLayout) => Iterator<unknown>,
  decode: () => unknown,
): Generator<string> {
  const found = attempt(() => input.layout());
  if (found instanceof PathpackError && ["ambiguous", "not-a-save"].includes(found.code)) throw found;
  const layout = found instanceof PathpackError ? { ...input.shape, version: Version.current } : found;
  const reader = new TracingReader(input.bytes, layout);
  yield EXPLAIN_HEADING;
  try {
    yield* explainFields(reader, walk(reader, layout));
  } catch (error) {
    const failure = attempt(decode);
    const hint = failure instanceof PathpackError ? failure.respelt(spellFlag).hint : undefined;
    throw error instanceof PathpackError ? error.with({ hint }) : error;
  }
  // The trace passes over a size that is too large; this does not.
  decode();
}
