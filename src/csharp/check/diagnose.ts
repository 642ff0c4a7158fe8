// Says which slip a mismatch most plainly is, and at which line.

import type { Finding } from "../../base/finding.js";
import { quote } from "../../base/wording.js";
import type { SourcePlace } from "../../layout/definition.js";
import type { Trace } from "../run/trace.js";
import { variablesOf } from "../symbolic/decision.js";
import { and, isAlways, isNever } from "../symbolic/guards.js";
import type { Alignment, Mismatch } from "./align.js";
import { describeItem, type Item, isSameMember } from "./items.js";

export type Slip = Pick<Finding, "rule" | "message"> & SourcePlace;
export type Graded = Slip & Pick<Finding, "severity">;

export function lineNear({ file, line, within }: SourcePlace, from: SourcePlace): string {
  if (within) return within;
  return file === from.file ? `line ${line}` : `${file}:${line}`;
}

export function diagnose(mismatch: Mismatch, alignment: Alignment): Slip {
  const { write, read, when } = mismatch;
  if (!write || !read)
    return write ? oneSided("not-read", write, mismatch.reads) : oneSided("not-written", read as Item, mismatch.writes);
  const writes = mismatch.writes.filter(({ guard }) => !isNever(and(guard, when)));
  const reads = mismatch.reads.filter(({ guard }) => !isNever(and(alignment.substitute(guard), when)));
  const [laterWrites, laterReads] = [writes.slice(writes.indexOf(write) + 1), reads.slice(reads.indexOf(read) + 1)];

  const atRead = (rule: string, ending: string): Slip => contrast(rule, write, read, ending);
  if (mismatch.isCount) return atRead("wrong-count", ", but the two loops run a different number of times");
  const isDecided = write.member && read.member;
  if (isDecided && isSameMember(write, read) && (write.body === undefined) === (read.body === undefined))
    return atRead("wrong-type", "");

  const comesLater = (item: Item, others: readonly Item[]): boolean =>
    others.some((other) => isSameMember(item, other));
  const [isReadLater, isWrittenLater] = [comesLater(write, laterReads), comesLater(read, laterWrites)];
  if (isReadLater && isWrittenLater) return atRead("wrong-order", "");
  const surplus = laterWrites.length - laterReads.length;
  if (surplus > 0 && !isReadLater) return oneSided("not-read", write, mismatch.reads);
  if (surplus < 0 && !isWrittenLater) return oneSided("not-written", read, mismatch.writes);
  if (isReadLater || isWrittenLater) {
    if (!isDecided || surplus !== 0) return atRead("wrong-order", "");
  } else if (!isDecided || write.type !== read.type) return atRead("wrong-type", "");

  if (writes.some((other) => other.step !== write.step && isSameMember(other, write))) {
    const { place } = write.step;
    const message = `Serialize writes ${describeItem(write)} twice, and Deserialize takes this one for ${describeItem(read)}, at ${lineNear(read.step.place, place)}`;
    return { rule: "wrong-member", message, ...place };
  }
  return atRead("wrong-member", "");
}

export function contrast(rule: string, write: Item, read: Item, ending: string): Slip {
  const { place } = read.step;
  const written = `${describeItem(write)}, at ${lineNear(write.step.place, place)}`;
  return {
    rule,
    message: `Deserialize reads ${describeItem(read)} where Serialize writes ${written}${ending}`,
    ...place,
  };
}

const ONE_SIDED = {
  "not-read": { does: "Serialize writes", call: "Read", lacks: "Deserialize does not read it" },
  "not-written": { does: "Deserialize reads", call: "Write", lacks: "Serialize does not write it" },
};

function oneSided(rule: keyof typeof ONE_SIDED, item: Item, otherSide: readonly Item[]): Slip {
  const { does, call, lacks } = ONE_SIDED[rule];
  const { place } = item.step;
  const other = otherSide.find((candidate) => isSameMember(item, candidate));
  const isSkipped = other && (other.body || !isAlways(other.guard) || other.member?.includes("[]"));
  const fault = isSkipped ? "is not always reached for it" : "does not match it";
  const ending = other ? `but the ${call} at ${lineNear(other.step.place, place)} ${fault}` : `and ${lacks}`;
  return { rule, message: `${does} ${describeItem(item)}, ${ending}`, ...place };
}

/** For a mismatch that hangs on something unknown, which is named if it is a condition in the source. */
export function undecided({ write, read, when }: Mismatch, ...traces: readonly Trace[]): Slip {
  const item = (read ?? write) as Item;
  const { place } = item.step;
  const [cause] = variablesOf(when).flatMap(({ key }) => traces.flatMap(({ conditions }) => conditions.get(key) ?? []));
  const lengths = variablesOf(when).flatMap((on) =>
    on.kind === "data" && on.origin.path.at(-1) === "Length" ? on.origin.path.slice(0, -1).join(".") : [],
  );
  const [first, second] = [...new Set(lengths)].slice(-2);
  const reason =
    second && !cause
      ? `whether ${first} and ${second} are of one length`
      : cause
        ? `${quote(cause.text)}, at ${lineNear(cause.place, place)}`
        : "code that is not followed";
  return {
    rule: "not-compared",
    message: `whether ${describeItem(item)} is both written and read depends on ${reason}`,
    ...place,
  };
}
