// Would data that one release saved still be read rightly by the next? Start at `diffLayouts`. The answer comes from
// trying it: forms.ts makes a record of every old form, and misreading.ts sees what the new layout makes of each.

import { checkSharedOptions, listOf } from "../../base/arguments.js";
import { withDetails } from "../../base/errors.js";
import { CONTEXT_OPTIONS, Context, type ContextOptions } from "../../serialization/context.js";
import type { ComponentLayout, LayoutKind } from "../definition.js";
import { checkLayout, strideOf } from "../resolve.js";
import { qualified } from "../type-name.js";
import type { Change, ExampleRecord, LayoutChange } from "./change.js";
import { diffFields } from "./diff-fields.js";
import { contextsOf, formsOf, lastContextOf } from "./forms.js";
import { essenceOf } from "./harmless.js";
import { answersTo, pairLayouts } from "./pairs.js";
import { exampleOf } from "./records.js";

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
  return pairLayouts(before, after).flatMap(({ old, now }) => {
    const component = old ? (now ?? old).name : now.name;
    try {
      return diffComponent(old, now, last).map((change) => ({ component, ...change }));
    } catch (error) {
      throw withDetails(error, { within: `the layout of ${component}` });
    }
  });
}

function diffComponent(old: ComponentLayout | undefined, now: ComponentLayout | undefined, last: Context): Change[] {
  if (!old) return [{ breaking: false, rule: "added-component", message: "it is new", source: now?.source }];
  if (!now) {
    const message = "it is gone, and the game will skip its data";
    return [{ breaking: false, rule: "removed-component", message, oldSource: old.source }];
  }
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
  if (!answersTo(now, fullName)) {
    const attribute = `[FormerlySerializedAs("${old.name}, ${old.assembly ?? "YourAssembly"}")]`;
    yield { breaking: true, rule, message: `it was ${fullName}, whose data the game will skip without ${attribute}` };
  } else if (old.name !== now.name) {
    yield { breaking: false, rule, message: `it was ${old.name}, and says so with FormerlySerializedAs` };
  }
  for (const name of old.formerNames ?? []) {
    if (!answersTo(now, name)) yield { breaking: true, rule, message: `its former name ${name} was dropped` };
  }
}

const KINDS: Record<LayoutKind, string> = {
  component: "a component",
  buffer: "a buffer element",
  shared: "a shared component",
  empty: "saved without data",
  system: "a system",
};

/** The loader bears with a change to or from empty, of the enableable and filtered bits, and from component to buffer. */
function* changesOfKind(old: ComponentLayout, now: ComponentLayout, last: Context): Generator<Change> {
  const rule = "changed-kind";
  const [from, to] = [old.kind ?? "component", now.kind ?? "component"];
  if (from !== to) {
    const breaking = from !== "empty" && to !== "empty" && !(from === "component" && to === "buffer");
    const outcome = breaking ? ", so the game will skip the old data" : "";
    yield { breaking, rule, message: `it was ${KINDS[from]} and is now ${KINDS[to]}${outcome}` };
  }
  if (!old.enableable !== !now.enableable) {
    yield { breaking: false, rule, message: `it is ${now.enableable ? "now" : "no longer"} enableable` };
  }
  if (!old.stride !== !now.stride) {
    yield { breaking: false, rule, message: `it is ${now.stride ? "now" : "no longer"} filtered` };
  }
  const strides = contextsOf(old, last).map((context) => [strideOf(old, context), strideOf(now, context)]);
  const [was, is] = strides.find(([a, b]) => a && b && a !== b) ?? [];
  if (was)
    yield { breaking: true, rule: "changed-stride", message: `data filtered with stride ${was} is read with ${is}` };
}

function smallestRecordOf(layout: ComponentLayout, context: Context): ExampleRecord | undefined {
  const [smallest] = [...formsOf(layout, context)].sort((a, b) => a.bytes.length - b.bytes.length);
  return smallest && exampleOf(smallest);
}
