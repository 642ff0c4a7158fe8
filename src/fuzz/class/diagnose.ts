// Names the mistake behind a failed reading, by trying the same reader on other values and at other versions.

import fc from "fast-check";
import { PathpackError } from "../../base/errors.js";
import type { ISerializable } from "../../serialization/interfaces.js";
import { Version } from "../../serialization/version.js";
import { UNLIMITED } from "./settings.js";
import {
  differingFields,
  readSubject,
  type Sample,
  type Subject,
  sameFieldValue,
  type Trial,
  trialsOf,
} from "./subject.js";

const EVIDENCE = { ...UNLIMITED, numRuns: 40, seed: 1, unbiased: true };
/** How far into a record its own version number is looked for, and how far from its value. */
const VERSION_BYTES = 64;
const VERSION_STEPS = [-1, 1, -2, 2, -3, 3];

export function diagnoseClass<T extends ISerializable>(subject: Subject<T>, trial: Trial, smallest: Sample): string {
  const { version } = trial;
  const trials = trialsOf(subject);
  const samples = [smallest, ...fc.sample(trial.samples, EVIDENCE)];
  const blank = subject.create() as Record<string, unknown>;
  const keys = Object.keys(smallest.expected);
  const elsewhere = [
    ...trials.flatMap(({ version: { packed } }) => [packed - 1n, packed + 1n].map(Version.from)),
    ...Object.values(Version.constants),
    Version.from(0n),
    Version.current,
  ];

  /** Whether the reader, at that version, puts anything from the bytes into the field. */
  function isRead(key: string, at: Version): boolean {
    const [first, ...rest] = evidence.map(({ bytes }) => readSubject(subject, bytes, at).value[key]);
    return rest.some((value) => !sameFieldValue(value, first));
  }
  function fitsAt(at: Version, layout = samples, ignored: readonly string[] = []): boolean {
    return layout.every((sample) => {
      const { value, remaining, error } = readSubject(subject, sample.bytes, at);
      return !error && remaining === 0 && differingFields(value, sample).every((key) => ignored.includes(key));
    });
  }
  function isHeld(key: string): boolean {
    if (trial.source === "the saved bytes")
      return key in smallest.expected && !sameFieldValue(smallest.expected[key], blank[key]);
    return samples.some(({ expected }) => !sameFieldValue(expected[key], smallest.expected[key]));
  }

  /** Whether the record would be read rightly if a byte that no value changes held a neighbouring number. */
  function fitsWithOtherOwnVersion(): boolean {
    const isFixed = (group: readonly Sample[], at: number): boolean =>
      group.every(({ bytes }) => bytes[at] === group[0].bytes[at]);
    const isVersion = (key: string, at: number): boolean =>
      Number(smallest.expected[key]) === smallest.bytes[at] && !isHeld(key);
    return smallest.bytes.subarray(0, VERSION_BYTES).some((byte, at) => {
      if (!isFixed(samples, at) || !isFixed(newest, at)) return false;
      const changed = (step: number): Sample[] =>
        samples.map((sample) => ({ ...sample, bytes: sample.bytes.with(at, byte + step) }));
      return VERSION_STEPS.some((step) =>
        fitsAt(
          version,
          changed(step),
          keys.filter((key) => isVersion(key, at)),
        ),
      );
    });
  }

  // Every field that can be seen is right, so only the bytes of a second writing differ.
  if (fitsAt(version)) return "a private field is not restored";
  const newest = fc.sample(trials[0].samples, EVIDENCE);
  const evidence = [...samples, ...newest];
  // Once the reader has lost its place and thrown, the fields behind the culprit are unread too.
  const derails = samples.some(({ bytes }) => readSubject(subject, bytes, version).error);
  const unread = keys.filter((key) => isHeld(key) && !isRead(key, version)).slice(0, derails ? 1 : undefined);
  const surplus = Object.keys({ ...blank, ...smallest.expected }).filter((key) => !isHeld(key) && isRead(key, version));
  const { error, remaining } = readSubject(subject, smallest.bytes, version);
  const ranOut = error instanceof PathpackError && error.code === "truncated";

  if (trial.source === "the old writer" && fitsAt(version, samples, unread)) {
    return named("a field that the old layout lacks is not in its loadsAs", unread);
  }
  if (fitsWithOtherOwnVersion()) {
    // The newest records have another version number, so what is read from them says nothing of this form.
    const lost = keys.filter(
      (key) =>
        isHeld(key) &&
        samples.some((sample) =>
          differingFields(readSubject(subject, sample.bytes, version).value, sample).includes(key),
        ),
    );
    return named(
      "a gate is on the wrong side of the record's own version",
      ranOut && surplus.length > 0 ? surplus : lost,
    );
  }
  const misgated = error ? [] : unread.filter((key) => elsewhere.some((at) => isRead(key, at)));
  // A field with no gate at all would break the layouts before this one too.
  const hasGate = (): boolean =>
    trials.some(
      (older) => !older.version.isAtLeast(version) && fitsAt(older.version, fc.sample(older.samples, EVIDENCE)),
    );
  const overreads = ranOut && trial.source !== "serialize";
  if (misgated.length > 0 || elsewhere.some((at) => fitsAt(at)) || (overreads && hasGate())) {
    return named("a gate is on the wrong side", ranOut && surplus.length > 0 ? surplus : unread);
  }
  if (overreads) return named("a field was added with no gate", surplus);
  if (ranOut) return named("a field is read but not written", error.path ? [error.path] : []);
  if (error) return "the reader refuses valid bytes";
  if (remaining > 0) return named("a field is written but not read", unread);
  if (unread.length > 0) return named("a field is not saved", unread);
  return "the fields are read in another order, or as other types, than they are written";
}

function named(mistake: string, fields: readonly string[]): string {
  return fields.length > 0 ? `${mistake}: ${fields.join(", ")}` : mistake;
}
