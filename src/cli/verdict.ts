// The one rule for every verdict: a result states what could not be read, and is no pass if the user asked about that.
// Results are printed through this file. What a command leaves unsaid, `conclude` says on standard error.

import type { Command } from "commander";
import { concatBytes } from "../base/bytes.js";
import { Coverage, describeGaps, type Gap } from "../base/coverage.js";
import { PathpackError } from "../base/errors.js";
import { didYouMean } from "../base/nearest.js";
import { jsonLine, plural, printable, printableLines, quote } from "../base/wording.js";
import { contentBytesOf } from "../formats/content.js";
import type { Content, Report } from "../formats/format.js";
import { complain, printJson, printLines, say } from "./terminal.js";

export const coverage = new Coverage();
/** The gaps that a person has been shown. */
const shown = new Set<Gap>();

const GAP_RULES = [
  "no-layout",
  "does-not-fit",
  "not-compared",
  "job-system",
  "unused-layout",
  "unreadable",
  "not-given",
  "other-network",
];

export function addIgnoreOption(command: Command): void {
  const collect = (list: string, earlier: string[] = []): string[] => {
    const items = [...earlier, ...list.split(",").map((item) => item.trim())];
    coverage.ignore(items);
    return items;
  };
  command.option("--ignore <RULE[:NAME]>", "accept a rule, or one type or file under it; can be repeated", collect);
}

/** A slip in a rule's name would ignore nothing, without a word. */
export function refuseUnknownRules(ignored: readonly string[] = [], rules: Iterable<string> = []): void {
  const known = new Set([...rules, ...GAP_RULES, ...coverage.allGaps.map(({ rule }) => rule)]);
  const unknown = ignored.map((item) => item.split(":")[0].trim()).find((rule) => !known.has(rule.toLowerCase()));
  if (unknown === undefined) return;
  throw new PathpackError("usage", `this input has no rule ${quote(unknown)}`, { hint: didYouMean(unknown, known) });
}

/** The gaps that have not been shown yet, but for those that `isListed` says the result has in its own words. */
export function gapLines(isListed?: (gap: Gap) => boolean, most?: number): string[] {
  const fresh = coverage.gaps.filter((gap) => !shown.has(gap));
  for (const gap of fresh) shown.add(gap);
  return describeGaps(
    fresh.filter((gap) => !isListed?.(gap)),
    most,
  );
}

/** What goes before the last brace of a JSON result: nothing, or its `unread` key after a comma. */
export function gapKeys(): string {
  const keys = jsonLine(coverage).slice(1, -1);
  return keys && `,\n${keys}`;
}

export async function printReport({ json, lines, failure }: Report, asJson = false): Promise<void> {
  const gaps = asJson ? [] : gapLines();
  await (asJson ? printJson({ ...json, ...coverage.toJSON() }) : printLines([...lines, ...below(gaps)]));
  if (failure) throw failure;
}

/** Text for people and JSON have room for the gaps. Other forms hold only rows. */
export function withGaps(content: Content, form: string, output: string): Content {
  if (coverage.gaps.length === 0) return content;
  if (form === "json") return withGapKeys(content);
  if (form !== "table") return content;
  return (async function* () {
    yield* contentBytesOf(content);
    // Whoever writes to a file does not see its end, and is told on standard error too.
    yield printableLines(below(output === "-" ? gapLines() : describeGaps(coverage.gaps)));
  })();
}

/** Ends every command. A fault that was found keeps its status of 1. */
export function conclude(): void {
  for (const line of gapLines()) say(printable(line));
  if (coverage.isAnswered || process.exitCode) return;
  process.exitCode = 2;
  const { length } = coverage.gaps.filter(({ asked }) => asked);
  complain(`the result is incomplete: ${plural(length, "item")} could not be read`);
}

function below(lines: string[]): string[] {
  return lines.length > 0 ? ["", ...lines] : [];
}

async function* withGapKeys(content: Content): AsyncGenerator<Uint8Array | string> {
  let held: Uint8Array = new Uint8Array(0);
  for await (const bytes of contentBytesOf(content)) {
    held = concatBytes([held, bytes]);
    const lastBrace = held.lastIndexOf("}".charCodeAt(0));
    if (lastBrace <= 0) continue;
    yield held.subarray(0, lastBrace);
    held = held.subarray(lastBrace);
  }
  yield gapKeys();
  yield held;
}
