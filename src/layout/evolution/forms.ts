// The games that a release can have saved under, and one small record of every form that it has had, for `fuzz`.

import { Context } from "../../serialization/context.js";
import { Version } from "../../serialization/version.js";
import type { ComponentLayout, IntegerType } from "../definition.js";
import { formatTagsOf } from "../format-tags.js";
import { gatesOf, shapeOf, versionOfGate } from "../resolve.js";
import { fitInteger, isInteger, SCALARS, wrapInteger } from "../scalars.js";
import { type FieldTest, holds, type StructNode } from "../shape.js";
import type { Value } from "../value.js";
import { type FlatRecord, makeRecord, type Slot } from "./records.js";
import { edgesOf, isVersionName, SMALL_COUNT, type Steering, steeringOf } from "./steering.js";

/** In one context. Those with the fewest choices away from the first come first, so only deep mixtures are lost. */
const MOST_FORMS = 500;

/** In the order in which the game gained them. */
export const KNOWN_TAGS = formatTagsOf(Version.current);

const FIRST_RELEASE = Version.parse("1.0.9f1");
const LAST_WITHOUT_TAGS = Version.parse("1.2.3f1");

const loading = (version: Version, formatTags: Iterable<string>): Context =>
  new Context({ version, formatTags, purpose: "LoadGame" });

function versionsIn(layouts: readonly ComponentLayout[]): Version[] {
  const versions = layouts.flatMap(gatesOf).flatMap((gate) => versionOfGate(gate) ?? []);
  return versions.sort((a, b) => a.compare(b));
}

export function tagsIn(layouts: readonly ComponentLayout[]): string[] {
  return [...new Set(layouts.flatMap(gatesOf).flatMap((gate) => ("tag" in gate ? [gate.tag] : [])))];
}

/** The newest known game, with every tag that it or these layouts know. */
export function newestContext(layouts: readonly ComponentLayout[]): Context {
  return loading(Version.current, [...KNOWN_TAGS, ...tagsIn(layouts)]);
}

/** The newest game that a release can have saved under, supposing that it came before the gates that it does not know. */
export function lastContextOf(release: readonly ComponentLayout[], successor: readonly ComponentLayout[]): Context {
  const tags = tagsIn(release);
  const known = KNOWN_TAGS.slice(0, KNOWN_TAGS.findLastIndex((tag) => tags.includes(tag)) + 1);
  const passed = [...versionsIn(release), ...firstGameOf(release), ...(known.length > 0 ? [LAST_WITHOUT_TAGS] : [])];
  const unknown = versionsIn(successor).find((version) => !passed.some((other) => other.isAtLeast(version)));
  return loading(unknown ? Version.from(unknown.packed - 1n) : Version.current, [...known, ...tags]);
}

/** No mod is older than the game's release. The game's own types are. */
function firstGameOf(layouts: readonly ComponentLayout[]): Version[] {
  return layouts.every(({ name }) => name.startsWith("Game.")) ? [] : [FIRST_RELEASE];
}

/** `last`, then both sides of each earlier gate of the layout and its successor. The game gains tags in order. */
export function contextsOf(layout: ComponentLayout, last: Context, successor = layout): Context[] {
  const tags = [...last.formatTags];
  const tested = tagsIn([layout, successor]).filter((tag) => last.hasTag(tag));
  const tagCounts = tested.flatMap((tag) => [tags.indexOf(tag), tags.indexOf(tag) + 1]);
  const edgesIn = (gated: ComponentLayout): bigint[] =>
    gatesOf(gated).flatMap((gate) => {
      const packed = versionOfGate(gate)?.packed;
      return packed === undefined ? [] : [packed, "after" in gate ? packed + 1n : packed - 1n];
    });
  const [first] = firstGameOf([layout]);
  const edges = [...edgesIn(layout), ...edgesIn(successor).filter((edge) => !first || edge >= first.packed)];
  const newestFirst = <T extends number | bigint>(all: T[]): T[] => [...new Set(all)].sort((a, b) => Number(b - a));
  return newestFirst([last.version.packed, ...edges.filter((edge) => edge <= last.version.packed)]).flatMap((edge) => {
    const hasTags = edge === last.version.packed || edge > LAST_WITHOUT_TAGS.packed;
    const counts = hasTags ? newestFirst([tags.length, ...tagCounts]) : [0];
    return counts.map((count) =>
      loading(edge === last.version.packed ? last.version : Version.from(edge), tags.slice(0, count)),
    );
  });
}

/** Today's own version, then the earlier ones that the layout has a branch for. */
export function ownVersionsOf({ holder, key, type }: Slot, root: StructNode): Value[] {
  if (!holder?.ownVersion) return [];
  const { field, current } = holder.ownVersion;
  const tests = steeringOf(root).get(key)?.tests ?? [];
  const storesMore = (version: bigint): boolean =>
    holder.members.some(({ name, test }) => name !== field && holds(test, { record: { [field]: version } }));
  // Most authors start at 1, so 0 counts only where a test sets it apart by more than `== 1`.
  const knowsZero = tests.some((test) =>
    edgesOf(test).length === 2 ? edgesOf(test)[0] === 0n : edgesOf(test)[1] === 0n,
  );
  const earlier = tests.flatMap(edgesOf).filter((at) => at >= (knowsZero ? 0 : 1) && at < current && storesMore(at));
  const versions = new Set([BigInt(current), ...earlier.sort((a, b) => Number(b - a))]);
  return [...versions].map((version) => wrapInteger(type as IntegerType, version));
}

/**
 * Values that between them take every branch that these shapes hang on a slot; none if they hang none on it. The first
 * shape is the one that stores the slot, so a number that its enum has no name for is left out.
 */
export function branchingValuesOf(slot: Slot, shapes: readonly StructNode[]): Value[] {
  const { key, type, role, names, bits } = slot;
  if (role === "version") return ownVersionsOf(slot, shapes[0]);
  const entries = (at: string): Steering[] => shapes.flatMap((shape) => steeringOf(shape).get(at) ?? []);
  const testsAt = (at: string): FieldTest[] => entries(at).flatMap(({ tests }) => tests);
  const tests = testsAt(key);
  const isCount = role === "count" || entries(key).some((entry) => entry.isCount);
  let edges = [...tests.flatMap(edgesOf), ...(isCount ? [0n, 1n] : [])];
  for (const { name, shift, width } of bits?.parts ?? []) {
    const ofPart = testsAt(`${key}.${name}`).flatMap(edgesOf);
    for (const edge of ofPart) if (edge >= 0 && edge < 2 ** width) edges.push(0n, edge << BigInt(shift));
  }
  if (edges.length === 0 && tests.length === 0) return [];
  if (type === "bool") return [false, true];
  if (type === "entity") return [-1, 1];
  if (type === "string" || type === "char") {
    return [SCALARS[type].zero, "a", ...tests.flatMap((test) => ("value" in test ? [String(test.value)] : []))];
  }
  if (!isInteger(type)) {
    const numbers = [...edges, 1n, ...tests.flatMap((test) => ("value" in test ? [test.value] : []))].map(Number);
    // A record must branch by the number that its bytes hold.
    return [...new Set(type === "f32" ? numbers.map(Math.fround) : numbers)];
  }

  // Such a number is taken never to have gone past the highest that is tested.
  if (!names && isVersionName(key)) {
    const own = (steeringOf(shapes[0]).get(key)?.tests ?? []).flatMap((test) => edgesOf(test).slice(1, 2));
    edges = [1n, ...edges].filter((edge) => edge === 1n || (edge > 1 && own.some((tested) => edge <= tested)));
  }
  if (isCount) edges = edges.filter((edge) => edge >= 0 && edge <= SMALL_COUNT);
  const named = [...(names?.numbers.values() ?? [])].map(BigInt);
  const allBits = named.reduce((all, bit) => all | bit, 0n);
  if (names) edges = names.isFlags ? [0n, ...edges.map((edge) => edge & allBits)] : named;
  const size = (edge: bigint): number => (edge < 0 ? 0.5 - Number(edge) : Number(edge));
  return [...new Set(edges)].sort((a, b) => size(a) - size(b)).flatMap((edge) => fitInteger(type, edge) ?? []);
}

/** A small value that differs from its neighbours', so that a mix-up shows. */
export function plainValueOf({ type, names, bits }: Slot, position: number): Value {
  const number = 1 + (position % 100);
  const named = [...(names?.numbers.values() ?? [])].filter((value) => value > 0);
  if (names) return named[position % named.length] ?? [...names.numbers.values(), wrapInteger(type as "u8", 0n)][0];
  if (bits) return 1;
  if (type === "bool") return position % 2 === 0;
  if (type === "string" || type === "char") return String.fromCharCode(97 + (position % 26));
  return isInteger(type) ? wrapInteger(type, BigInt(number)) : number;
}

/** `others` are layouts whose branches the records should take as well. */
export function* formsOf(
  layout: ComponentLayout,
  context: Context,
  others: readonly ComponentLayout[] = [],
): Generator<FlatRecord> {
  const shapes = [layout, ...others].map((each) => shapeOf(each, context));
  // A plan is the choice at each branching slot in turn. Past its end, the first value is taken.
  const plans: number[][] = [[]];
  for (const plan of plans) {
    const choices: number[] = [];
    let position = 0;
    const record = makeRecord(layout, context, (slot) => {
      const values = branchingValuesOf(slot, shapes);
      if (values.length === 0) return plainValueOf(slot, position++);
      const isOpen = choices.length >= plan.length;
      for (let other = 1; isOpen && other < values.length && plans.length < MOST_FORMS; other++) {
        plans.push([...choices, other]);
      }
      choices.push(plan[choices.length] ?? 0);
      return values[choices[choices.length - 1]];
    });
    if (record) yield record;
  }
}
