import { listSome, printable, toHex } from "../../base/wording.js";
import { excerpt, row, rows, stderrRows } from "../adapter/rows.js";
import { parseRecord } from "./protocol.js";
import type { ComponentFailure } from "./run.js";

/** Lines that are safe for a terminal. */
export function describeRecordFailure(failure: ComponentFailure): string[] {
  const { before, difference, actual, file, line, values, isEarlier } = failure;
  const { context, bytes } = parseRecord(failure.request);
  const tags = [...context.formatTags];
  const shownTags = tags.length === 0 ? "no tags" : `tags ${listSome(tags, 4)}`;
  return [
    ...(file ? [row("source", `${file}:${line}`)] : []),
    ...rows("after", before, "request", excerpt),
    row("record", `${excerpt(toHex(bytes)) || "no bytes"}${isEarlier ? ", from the earlier release" : ""}`),
    row("values", values),
    row("version", `${context.version}, ${shownTags}`),
    row("reply", actual === undefined ? "none" : excerpt(printable(actual)) || "an empty line"),
    ...(difference
      ? [row("differs", `${difference.field}: saved ${difference.expected}, found ${difference.actual}`)]
      : []),
    ...stderrRows(failure.stderr),
  ];
}
