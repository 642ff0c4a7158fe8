// Whether a component's real code reads a record exactly, keeps its values, and reads back what it wrote.

import { equalBytes } from "../../base/bytes.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { plural, toHex } from "../../base/wording.js";
import {
  describeLeafValue,
  describeReading,
  type FlatRecord,
  type RecordLeaf,
  readRecord,
} from "../../layout/evolution/records.js";
import type { Ask, Examiner, Fault, FaultKind, Outcome } from "../adapter/session.js";
import { asSavedBy, everyForm, type Release, type SavedRecord, simplerRecords } from "./cases.js";
import { formatRecord, parseRecordReply, type RecordCase, type RecordReply } from "./protocol.js";
import { Survival } from "./survival.js";
import { ParsedTexts } from "./texts.js";

/** No adapter has a component of this name. */
const NO_COMPONENT = "Pathpack.Probe";

export class RecordExaminer implements Examiner<RecordCase> {
  readonly format = formatRecord;
  readonly survival: Survival;
  private readonly texts = new ParsedTexts();
  private hasLearnt = false;
  /** Why the first case that was skipped was. */
  skipReason: string | undefined;

  /** The first release is the one whose code runs. */
  constructor(readonly releases: readonly Release[]) {
    this.survival = new Survival(releases[0]);
  }

  /** The record as each release that could have saved it meant it. */
  meaningsOf({ context, bytes }: RecordCase): SavedRecord[] {
    return this.releases.flatMap((release) => {
      const record = asSavedBy(release, context, bytes);
      return record ? [{ release, record }] : [];
    });
  }

  /** The case for a record, with texts that the code can parse. Those are known once a process has started. */
  caseOf({ release, record }: SavedRecord): RecordCase {
    const { context, bytes } = this.texts.put(release.layout, record);
    return { component: this.releases[0].layout.name, context, bytes };
  }

  expected({ bytes }: RecordCase): string {
    return `ok ${bytes.length}, and the same values in today's form`;
  }

  *simpler(request: RecordCase): Generator<RecordCase> {
    for (const { release, record } of this.meaningsOf(request)) {
      for (const simpler of simplerRecords(release, record))
        if (simpler) yield { ...request, context: simpler.context, bytes: simpler.bytes };
    }
  }

  async probe(ask: Ask): Promise<Fault | undefined> {
    const reply = await askFor(
      { component: NO_COMPONENT, context: this.releases[0].last, bytes: new Uint8Array() },
      ask,
    );
    const hint = "spec/adapter-protocol.md describes it, and asks for skip when a component is not known";
    if ("kind" in reply) return { ...reply, message: `${reply.message}; it may lack the record request` };
    if (reply.status !== "error") return this.hasLearnt ? undefined : this.learnTexts(ask);
    throw new PathpackError("unsupported", "the adapter lacks the record request", {
      found: `error ${reply.text}`,
      hint,
    });
  }

  private async learnTexts(ask: Ask): Promise<Fault | undefined> {
    this.hasLearnt = true;
    const [{ layout }] = this.releases;
    let fault: Fault | undefined;
    const load = async ({ context, bytes }: FlatRecord): Promise<RecordReply | undefined> => {
      const reply = fault ?? (await askFor({ component: layout.name, context, bytes }, ask));
      if (!("kind" in reply)) return reply;
      fault = reply;
    };
    for (const { record } of everyForm(this.releases.slice(0, 1))) await this.texts.learn(layout, record, load);
    return fault;
  }

  /** A record that fits the layout may still be one that the code would never write. It cannot fail. */
  async examine(request: RecordCase, ask: Ask): Promise<Outcome | Fault> {
    const outcome = await this.judge(request, ask);
    if (typeof outcome === "string" || !["refused-valid", "wrong-value", "unstable"].includes(outcome.kind))
      return outcome;
    const [{ record }] = this.meaningsOf(request);
    const [parsed, repeated] = [this.texts.doubtful(record), repeatedKey(record)];
    if (parsed) return this.skip(`Deserialize parses ${parsed}, and takes no text that pathpack can make up`);
    const bytes = record.leaves.find(({ type, path }) => type === "u8" && path.endsWith("]"));
    if (bytes && outcome.kind === "refused-valid" && UNPACKING_ERROR.test(outcome.message))
      return this.skip(`Deserialize unpacks ${bytes.key}, and takes no bytes that pathpack can make up`);
    return repeated ? this.skip(`two items have one ${repeated}, which a set or a dictionary would not`) : outcome;
  }

  private async judge(request: RecordCase, ask: Ask): Promise<Outcome | Fault> {
    const meanings = this.meaningsOf(request);
    if (meanings.length === 0) return this.skip("the record fits no layout that was given");
    const first = await askFor(request, ask);
    if ("kind" in first) return first;
    const fault = (kind: FaultKind, message: string, more?: Partial<Fault>): Fault => ({
      kind,
      message,
      actual: first.line,
      ...more,
    });
    if (first.status !== "ok") {
      return first.status === "skip"
        ? this.skip(first.text)
        : fault("refused-valid", `a valid record fails: ${first.text}`);
    }
    if (first.used !== request.bytes.length) {
      const unread = meanings[0].record.leaves.findLast(({ offset }) => offset <= first.used);
      const difference = unread && {
        field: unread.path,
        offset: unread.offset,
        expected: describeLeafValue(unread),
        actual: "nothing read",
      };
      return fault(
        "left-over",
        `Deserialize reads ${first.used} of the record's ${plural(request.bytes.length, "byte")}`,
        { difference },
      );
    }

    const { layout, last } = this.releases[0];
    const second = await askFor({ ...request, context: last, bytes: first.bytes }, ask);
    if ("kind" in second) return second;
    if (second.status !== "ok") {
      if (second.status === "skip") return this.skip(second.text);
      return fault("unreadable-output", `Deserialize fails on what Serialize wrote: ${second.text}`);
    }
    if (second.used !== first.bytes.length) {
      return fault(
        "unreadable-output",
        `Serialize writes ${plural(first.bytes.length, "byte")}, of which Deserialize reads ${second.used}`,
      );
    }
    const written = readRecord(layout, last, first.bytes);
    if (!written.fits)
      return fault("wrong-bytes", `what Serialize wrote does not fit the layout: ${describeReading(written)}`);

    const rewrite = async ({ context, bytes }: FlatRecord): Promise<readonly RecordLeaf[]> => {
      const reply = await askFor({ ...request, context, bytes }, ask);
      return "bytes" in reply ? readRecord(layout, last, reply.bytes).leaves : [];
    };
    for (const { release, record } of meanings) {
      const difference = await this.survival.firstLoss(release, record, written.leaves, rewrite);
      if (difference)
        return fault("wrong-value", `${difference.field} does not survive loading and saving`, { difference });
    }
    if (equalBytes(first.bytes, second.bytes)) return "passed";
    return fault("unstable", `a second loading and saving changes the record, to ${toHex(second.bytes) || "no bytes"}`);
  }

  private skip(reason: string): Outcome {
    this.skipReason ??= reason || "the adapter lacks the record request, or does not know this component";
    return "skipped";
  }
}

/** What .NET throws for a blob that is not the compressed data, JSON or XML that it should be. */
const UNPACKING_ERROR = /\b(InvalidData|Format|Serialization|Json\w*|Xml)Exception\b/;

/** The first value of a list's items, if two of them have the same. */
function repeatedKey({ leaves }: FlatRecord): string | undefined {
  const firsts = new Map<string, RecordLeaf>();
  for (const leaf of leaves) {
    const item = /^.*\]/.exec(leaf.path)?.[0];
    if (item && !firsts.has(item)) firsts.set(item, leaf);
  }
  const seen = new Set<string>();
  for (const [item, leaf] of firsts) {
    const identity = `${item.replace(/\d+\]$/, "")} ${describeLeafValue(leaf)}`;
    if (seen.has(identity)) return leaf.key;
    seen.add(identity);
  }
  return undefined;
}

async function askFor(request: RecordCase, ask: Ask): Promise<(RecordReply & { line: string }) | Fault> {
  const line = await ask(formatRecord(request));
  if (typeof line !== "string") return line;
  const reply = attempt(() => parseRecordReply(line));
  return reply instanceof PathpackError ? { kind: "junk", message: reply.message, actual: line } : { ...reply, line };
}
