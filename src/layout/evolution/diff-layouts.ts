// Would data that one release saved still be read rightly by the next? Start at `diffLayouts`. lockstep.ts decides
// that for all old records at once, from the layouts' conditions, and misreading.ts says what goes wrong in an example.

import { checkSharedOptions, listOf } from "../../base/arguments.js";
import { attempt, located, PathpackError } from "../../base/errors.js";
import { CONTEXT_OPTIONS, Context, type ContextOptions } from "../../serialization/context.js";
import { Version } from "../../serialization/version.js";
import type { ComponentLayout, LayoutKind, SourcePlace } from "../definition.js";
import { checkLayout, gatesOf, isOpen, strideOf, versionOfGate } from "../resolve.js";
import { parseTypeName, qualified } from "../type-name.js";
import { type Change, type ExampleRecord, type LayoutChange, removalOf } from "./change.js";
import { contextsOf, formsOf, lastContextOf } from "./forms.js";
import { essenceOf, fieldsIn, harmlessChanges } from "./harmless.js";
import { Lockstep } from "./lockstep.js";
import { type Misreading, misreadingsOf } from "./misreading.js";
import { answersTo, keepsData, pairLayouts } from "./pairs.js";
import { exampleOf, type FlatRecord, readRecord, slotFieldOf } from "./records.js";

/**
 * How a release's layouts differ from an earlier release's, and which differences break old saves. `options` give the
 * newest game version and tags that the earlier release saved under. By default it is taken to be older than every gate
 * that only the newer release knows.
 * @example diffLayouts([TollV1], [TollV2]).filter((change) => change.breaking)
 */
export function diffLayouts(
  earlier: Iterable<ComponentLayout>,
  later: Iterable<ComponentLayout>,
  options: Pick<ContextOptions, "version" | "formatTags"> = {},
): LayoutChange[] {
  checkSharedOptions(options, CONTEXT_OPTIONS);
  const [before, after] = [listOf(earlier, "object", "earlier"), listOf(later, "object", "later")];
  [...before, ...after].forEach(checkLayout);
  const supposed = lastContextOf(before, after);
  const { version = supposed.version, formatTags = supposed.formatTags } = options;
  const last = new Context({ ...supposed, version, formatTags });
  const changes = pairLayouts(before, after).flatMap(({ old, now }) => {
    const component = old ? (now ?? old).name : now.name;
    const names = { component, ...(old && old.name !== component && { oldComponent: old.name }) };
    const changes = located({ within: `the layout of ${component}` }, () => diffComponent(old, now, last));
    return changes.map((change) => ({ ...names, ...change }));
  });
  return [...changes, ...sharedFormerNames(after)];
}

/** The game keeps one table of former names for all types, and throws on a second entry. */
function* sharedFormerNames(layouts: readonly ComponentLayout[]): Generator<LayoutChange> {
  const owners = new Map<string, ComponentLayout>();
  for (const layout of layouts) {
    for (const former of layout.formerNames ?? []) {
      const other = owners.get(former) ?? layout;
      owners.set(former, other);
      if (other === layout) continue;
      const message = `${other.name} also has the former name "${former}", so the game fails to load and to save`;
      yield { component: layout.name, breaking: true, rule: "shared-former-name", message, source: layout.source };
    }
  }
}

function diffComponent(old: ComponentLayout | undefined, now: ComponentLayout | undefined, last: Context): Change[] {
  if (!old) return [{ breaking: false, rule: "added-component", message: "it is new", source: now?.source }];
  if (!now) return [removalOf(old.source)];
  const ofType = [...changesOfName(old, now), ...changesOfKind(old, now, last)].map((change) => ({
    ...change,
    source: now.source,
    oldSource: old.source,
    record: change.breaking ? smallestRecordOf(old, last) : undefined,
  }));
  const hasBytes = old.kind !== "empty" && now.kind !== "empty";
  return hasBytes && essenceOf(old) !== essenceOf(now) ? [...ofType, ...diffFields(old, now, last)] : ofType;
}

function* changesOfName(old: ComponentLayout, now: ComponentLayout): Generator<Change> {
  const rule = "renamed-component";
  const fullName = qualified(old);
  if (!answersTo(now, old)) {
    const near = now.formerNames?.find((former) => parseTypeName(former).name === old.name);
    const mismatch = near === undefined ? "" : `; it does not match "${near}"`;
    const message = `it was ${fullName}, whose data the game will skip without [FormerlySerializedAs("${fullName}")]`;
    yield { breaking: true, rule, message: message + mismatch };
  } else if (old.name !== now.name || (old.assembly && now.assembly && old.assembly !== now.assembly)) {
    const formers = now.formerNames?.filter((former) => parseTypeName(former).name === old.name) ?? [];
    const isOfOneVersion = formers.every((former) => /, Version=[^\]]*$/.test(former));
    const proviso = isOfOneVersion ? ", but only for saves of the assembly's version that it names" : "";
    yield { breaking: false, rule, message: `it was ${fullName}, and says so with FormerlySerializedAs${proviso}` };
  }
  for (const former of old.formerNames ?? []) {
    const saved = parseTypeName(former);
    if (answersTo(old, saved) && !answersTo(now, saved) && !now.formerNames?.includes(former))
      yield { breaking: true, rule, message: `its former name ${former} was dropped` };
  }
}

const KINDS: Record<LayoutKind, string> = {
  component: "a component",
  buffer: "a buffer element",
  shared: "a shared component",
  empty: "saved without data",
  system: "a system",
};

/** The loader also bears with a change of the enableable and filtered bits. */
function* changesOfKind(old: ComponentLayout, now: ComponentLayout, last: Context): Generator<Change> {
  const rule = "changed-kind";
  const [from, to] = [old.kind ?? "component", now.kind ?? "component"];
  if (from !== to) {
    const breaking = !keepsData(from, to) && (to !== "empty" || old.fields.length > 0);
    const outcome = breaking ? ", so the game will skip the old data" : "";
    yield { breaking, rule, message: `it was ${KINDS[from]} and is now ${KINDS[to]}${outcome}` };
  }
  if (!old.enableable !== !now.enableable) {
    yield { breaking: false, rule, message: `it is ${now.enableable ? "now" : "no longer"} enableable` };
  }
  if (!old.stride !== !now.stride) {
    yield { breaking: false, rule, message: `it is ${now.stride ? "now" : "no longer"} filtered` };
  }
  const strides = contextsOf(old, last, now).map((context) => [strideOf(old, context), strideOf(now, context)]);
  const [was, is] = strides.find(([a, b]) => a && b && a !== b) ?? [];
  if (was)
    yield { breaking: true, rule: "changed-stride", message: `data filtered with stride ${was} is read with ${is}` };
}

function smallestRecordOf(layout: ComponentLayout, context: Context): ExampleRecord | undefined {
  const [smallest] = formsOf(layout, context);
  return smallest && exampleOf(smallest);
}

function diffFields(old: ComponentLayout, now: ComponentLayout, last: Context): Change[] {
  const smallest = new Map<string, { record: FlatRecord; slip: Misreading; form?: string }>();
  const formerKeys = new Map<string, string>();
  function compareIn(context: Context, isLast: boolean): string | undefined {
    const lockstep = new Lockstep(old, now, context);
    for (const [key, former] of lockstep.formerKeys) if (!formerKeys.has(key)) formerKeys.set(key, former);
    const shown = lockstep.suspects.map((suspect) => {
      for (const record of lockstep.examplesOf(suspect)) {
        const slips = misreadingsOf(record, old, now);
        for (const slip of slips) keep(record, slip, earlierFormOf(record, isLast ? [] : [old, now], last));
        if (slips.length > 0) return true;
      }
      return false;
    });
    return shown.includes(false) ? "the two releases take its bytes apart in ways that cannot be matched" : undefined;
  }
  function keep(record: FlatRecord, slip: Misreading, form: string | undefined): void {
    const key = slotFieldOf(slip.saved ?? slip.read ?? { key: "" });
    const best = smallest.get(key);
    // What the old release itself wrote matters more than what it only read.
    const isBetter = !best || (!form === !best.form ? record.bytes.length < best.record.bytes.length : !form);
    if (isBetter) smallest.set(key, { record, slip, form });
  }
  const doubts = contextsOf(old, last, now).flatMap((context, age) => {
    const doubt = attempt(() => compareIn(context, age === 0));
    return doubt instanceof PathpackError ? doubt.reason : (doubt ?? []);
  });
  // A slip that breaks today's form usually breaks the earlier ones too, in other places.
  const breaks = [...smallest.values()];
  const worst = breaks.some(({ form }) => !form) ? breaks.filter(({ form }) => !form) : breaks;
  if (worst.length > 0) return worst.map(({ record, slip, form }) => breakOf(old, now, record, slip, form));
  if (doubts.length === 0) return harmlessChanges(old, now, formerKeys, last);
  return [{ breaking: true, rule: "not-compared", message: doubts[0], source: now.source, oldSource: old.source }];
}

/** Undefined for a form that the old release wrote itself. */
function earlierFormOf(record: FlatRecord, gated: ComponentLayout[], last: Context): string | undefined {
  const version = record.leaves.find(({ holder, value }) => holder && Number(value) !== holder.ownVersion?.current);
  if (version) return `data whose ${version.path} is ${version.value}`;
  const shut = gated.flatMap(gatesOf).filter((gate) => isOpen(gate, record.context) !== isOpen(gate, last));
  const byVersion = shut
    .filter(versionOfGate)
    .sort((a, b) => (versionOfGate(a) ?? Version.current).compare(versionOfGate(b) ?? Version.current));
  const gate = byVersion.at(0) ?? shut.at(0);
  return gate && `data from before ${Object.values(gate)[0]}`;
}

function breakOf(
  old: ComponentLayout,
  now: ComponentLayout,
  record: FlatRecord,
  slip: Misreading,
  form?: string,
): Change {
  const { saved, read } = slip;
  const isBranch = form !== undefined && (slip.rule === "added-field" || slip.rule === "removed-field");
  const advice = slip.rule === "added-field" && !form ? ": it needs a gate, such as a higher own version" : "";
  return {
    breaking: true,
    rule: isBranch ? "dropped-branch" : slip.rule,
    message: `${form ? `in ${form}, ` : ""}${slip.message}${advice}`,
    field: slip.field ?? (read ?? saved)?.path,
    source: placeOf(slip, record, now) ?? now.source,
    oldSource: saved?.source ?? old.source,
    record: exampleOf(record, now),
  };
}

/** The line that reads wrongly. For a field that is no longer read, the line next to where it was. */
function placeOf(
  { saved, read, field }: Misreading,
  record: FlatRecord,
  now: ComponentLayout,
): SourcePlace | undefined {
  const fields = fieldsIn(now);
  const outer = field === read?.path ? undefined : fields.get(field?.replace(/\[\d+\]/g, "") ?? "");
  if (read || !saved) return outer?.source ?? read?.source;
  const { leaves } = readRecord(now, record.context, record.bytes);
  const neighbour = leaves.find(({ offset }) => offset >= saved.offset) ?? leaves.at(-1);
  return (outer ?? fields.get(saved.key) ?? neighbour)?.source;
}
