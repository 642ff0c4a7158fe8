// The properties of a user's class. The mistake behind a failed reading is named by trying the same reader on other values
// and at other versions.

import fc, { type IPropertyWithHooks } from "fast-check";
import { checkSharedOptions } from "../../base/arguments.js";
import { equalBytes } from "../../base/bytes.js";
import { messageOf, PathpackError } from "../../base/errors.js";
import { plural, toHex } from "../../base/wording.js";
import type { ISerializable } from "../../serialization/interfaces.js";
import { serialize } from "../../serialization/serialize.js";
import { Version } from "../../serialization/version.js";
import { configuredSeed, UNLIMITED } from "./settings.js";
import {
  differingFields,
  readSubject,
  type Sample,
  type Subject,
  sameFieldValue,
  type Trial,
  trialsOf,
} from "./subject.js";

/** Gives what is wrong, if anything is. */
type Rule = <T extends ISerializable>(subject: Subject<T>, trial: Trial, sample: Sample) => string | undefined;

const consumesExactly: Rule = (subject, { version }, { bytes }) => {
  const { error, remaining } = readSubject(subject, bytes, version);
  if (error) return messageOf(error);
  return remaining > 0 ? `${plural(remaining, "byte")} left unread` : undefined;
};

const roundTrips: Rule = (subject, { version, source }, sample) => {
  const { error, value } = readSubject(subject, sample.bytes, version);
  if (error) return messageOf(error);
  const [field] = differingFields(value, sample);
  if (field) return `${field} comes back as ${fc.stringify(value[field])}, not ${fc.stringify(sample.expected[field])}`;
  if (source !== "serialize" || subject.loadsAs) return undefined;
  // Private fields show only in the bytes.
  const again = serialize(value, { version, formatTags: subject.formatTags });
  return equalBytes(again, sample.bytes) ? undefined : `the loaded value writes ${toHex(again)}`;
};

const refusesTruncation: Rule = (subject, { version }, { bytes }) => {
  const length = bytes.findIndex((_, end) => !readSubject(subject, bytes.subarray(0, end), version).error);
  return length < 0 ? undefined : `no error when cut to ${plural(length, "byte")}`;
};

const readsBack: Rule = (...args) => consumesExactly(...args) ?? roundTrips(...args);

type ReadyMade = <T extends ISerializable>(subject: Subject<T>) => IPropertyWithHooks<[[Trial, Sample]]>;

function propertyOf(rule: Rule): ReadyMade {
  return (subject) => {
    const samples = trialsOf(subject).map((trial) => fc.tuple(fc.constant(trial), trial.samples));
    return fc.property(fc.oneof(...samples), ([trial, sample]) => {
      const problem = rule(subject, trial, sample);
      if (problem) throw new PathpackError("check-failed", problem);
    });
  };
}

/** For `fc.assert`: every value comes back as it went in. */
export const roundTripProperty: ReadyMade = propertyOf(roundTrips);
/** For `fc.assert`: the reader takes exactly the bytes that were written. */
export const exactConsumptionProperty: ReadyMade = propertyOf(consumesExactly);
/** For `fc.assert`: the reader refuses bytes that are cut short. */
export const truncationProperty: ReadyMade = propertyOf(refusesTruncation);

export interface CheckOptions {
  /** Default: the one given to `fc.configureGlobal`, or else a random one. */
  seed?: number;
  /** Values for each layout and version. Default: 200. */
  runs?: number;
}

/**
 * Checks round trip, exact consumption and refusal of every truncation. Throws an error that names the mistake.
 * @example checkSerializable({ create: () => new TollBooth(), values: { road: entityNumber, price: float } });
 */
export function checkSerializable<T extends ISerializable>(subject: Subject<T>, options: CheckOptions = {}): void {
  checkSharedOptions(options, { seed: "number", runs: "integer" });
  const { seed = configuredSeed(), runs = 200 } = options;
  if (!(runs >= 1)) throw new PathpackError("usage", "nothing would be checked", { expected: "1 or more runs" });
  const trials = trialsOf(subject);
  for (const rule of [readsBack, refusesTruncation]) {
    for (const trial of trials) {
      const property = fc.property(trial.samples, (sample) => rule(subject, trial, sample) === undefined);
      const result = fc.check(property, { ...UNLIMITED, seed, numRuns: trial.source === "the saved bytes" ? 1 : runs });
      if (!result.failed) continue;
      if (!result.counterexample)
        throw new PathpackError("check-failed", "fast-check gave up before it had enough values");
      const [sample] = result.counterexample;
      const mistake = rule === readsBack ? diagnoseClass(subject, trial, sample) : "data that is cut short is accepted";
      const fields = Object.entries(sample.expected).filter(([, value]) => typeof value !== "function");
      const input = `${fc.stringify(Object.fromEntries(fields))} from ${trial.source}, as ${toHex(sample.bytes) || "no bytes"}`;
      throw new PathpackError("check-failed", mistake, {
        hint: `${rule(subject, trial, sample)}; reading ${input}, at version ${trial.version}; seed ${result.seed}`,
      });
    }
  }
}

const EVIDENCE = { ...UNLIMITED, numRuns: 40, seed: 1, unbiased: true };
/** How far into a record its own version number is looked for, and how far from its value. */
const VERSION_BYTES = 64;
const VERSION_STEPS = [-1, 1, -2, 2, -3, 3];

function diagnoseClass<T extends ISerializable>(subject: Subject<T>, trial: Trial, smallest: Sample): string {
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
