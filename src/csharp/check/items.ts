// Steps, broken into the smallest pieces that can be compared: one `Write(float3)` matches three `Read(out float)`.

import type { FieldType } from "../../layout/definition.js";
import { newest } from "../fields/fate.js";
import { isDirect, isDropped, memberOf } from "../fields/slots.js";
import type { Step, Transfer } from "../run/trace.js";
import { leavesOf, settle } from "../symbolic/decision.js";
import { assuming, type Guard, isNever } from "../symbolic/guards.js";
import { originsOf } from "../symbolic/values.js";
import { csharpNameOf, wirePartsOf } from "../types/engine-types.js";
import { fieldName, lastName, STATE_PROPERTIES } from "../types/types.js";

export interface Item {
  readonly step: Step;
  /** In the newest game. */
  readonly guard: Guard;
  /** Equal for equal bytes. Undefined where it is not known. */
  readonly type?: string;
  /** Within the step's value. */
  readonly path: readonly string[];
  readonly isLastPart: boolean;
  /** The member that it comes from or goes to, as the source spells it. */
  readonly member?: readonly string[];
  /** Whether the value is converted or calculated on its way between the member and the stream, and not just copied. */
  readonly isComputed?: boolean;
  readonly body?: readonly Item[];
  /** After `byteItems`: which byte of its value this is, and whether it is read only to get past it. */
  readonly byte?: number;
  readonly isPassedOver?: boolean;
}

const MAX_UNROLLED = 64n;

export function itemsOf(steps: readonly Step[], side: "LoadGame" | "SaveGame", unroll: boolean): Item[] {
  return steps.flatMap((step): Item[] => {
    const guard = settle(step.guard, newest(side));
    if (isNever(guard)) return [];
    if (step.kind === "transfer") {
      const member = side === "LoadGame" ? targetOf(step) : sourceOf(step, guard);
      return partsOf(step.type, []).map(([type, path], index, all) => ({
        step,
        guard,
        type,
        path,
        isLastPart: index === all.length - 1,
        ...member,
      }));
    }
    const body = itemsOf(step.body, side, unroll);
    const count = step.kind === "loop" && step.count.kind === "constant" ? step.count.value : undefined;
    const passes = unroll && unrolled(body, count);
    if (passes) return passes;
    const member = body.find((item) => item.member?.includes("[]"))?.member;
    return [
      {
        step,
        guard,
        type: step.kind,
        path: [],
        isLastPart: true,
        body,
        member: member?.slice(0, member.indexOf("[]")),
      },
    ];
  });
}

/** Undefined unless the count is a small number. */
export function unrolled(body: readonly Item[], count: unknown): Item[] | undefined {
  if (typeof count !== "bigint" || count > MAX_UNROLLED || body.length > MAX_UNROLLED) return undefined;
  return Array.from({ length: Number(count) }, () => body).flat();
}

/** Each number as one item a byte. `isIdle` says whether a read has no say in what else is read. */
export function byteItems(items: readonly Item[], isIdle?: (step: Transfer) => boolean): Item[] {
  return items.flatMap((item): Item[] => {
    const { step, body, isLastPart } = item;
    if (step.kind !== "transfer") return [{ ...item, body: body && byteItems(body, isIdle) }];
    const size = sizeOfItem(item);
    if (!size) return [item];
    const isPassedOver = isIdle?.(step) && isDropped(step);
    return Array.from({ length: size }, (_, byte) => ({
      ...item,
      byte,
      isPassedOver,
      isLastPart: isLastPart && byte === size - 1,
    }));
  });
}

/** In bytes. Undefined unless that is fixed. */
export function sizeOfItem({ type = "" }: Item): number | undefined {
  if (/^bool[234]?$|^entity$/.test(type)) return type === "entity" ? 4 : 1;
  return /^[uif]\d+$/.test(type) ? Number(type.slice(1)) / 8 : undefined;
}

function targetOf(step: Transfer): Pick<Item, "member" | "isComputed"> {
  const use = memberOf(step);
  return { member: use?.path, isComputed: use && !isDirect(use) };
}

function sourceOf(step: Transfer, guard: Guard): Pick<Item, "member" | "isComputed"> {
  const values = leavesOf(assuming(settle(step.value, newest("SaveGame")), guard));
  const [origin, ...others] = values.flatMap(originsOf);
  if (!origin?.path.length || others.some(({ path }) => path.join() !== origin.path.join())) return {};
  const isProperty = !step.type || STATE_PROPERTIES.includes(origin.path.at(-1) ?? "");
  return { member: origin.path, isComputed: isProperty || values.some(({ kind }) => kind !== "data") };
}

function partsOf(
  type: FieldType | undefined,
  path: readonly string[],
): [type: string | undefined, path: readonly string[]][] {
  if (type === undefined) return [[undefined, path]];
  if (typeof type === "string") {
    // The game packs a vector of bools into one byte.
    const parts = type.startsWith("bool") ? [] : wirePartsOf(type);
    return parts.length > 0 ? parts.flatMap(([key, part]) => partsOf(part, [...path, key])) : [[type, path]];
  }
  if ("as" in type) return [[type.as, path]];
  const isPlain = "fields" in type && type.fields.length > 0 && type.fields.every(({ when }) => !when);
  return isPlain
    ? type.fields.flatMap((field) => partsOf(field.type, [...path, field.name]))
    : [[type.name ?? JSON.stringify(Object.keys(type)), path]];
}

/** Whether one is the other or a part of it. Any element of a collection counts as any other. */
export function isSameMember(a: Item, b: Item): boolean {
  if (!a.member || !b.member || (a.member.at(-1) === "Length") !== (b.member.at(-1) === "Length")) return false;
  if (a.isComputed || b.isComputed) return a.member[0] === b.member[0];
  const [first, second] = [a, b].map(({ member = [], path }) =>
    [...member, ...path]
      .filter((name, at) => at === 0 || name !== "value")
      .map((name) => (name === "[]" ? name : fieldName([name]))),
  );
  return first.every((name, at) => at >= second.length || name === second[at] || name === "[]" || second[at] === "[]");
}

/** Such as `m_Speed (float)`. */
export function describeItem({ step, member }: Item): string {
  if (step.kind !== "transfer")
    return member ? `the list ${member.join(".")}` : `a ${step.kind === "loop" ? "list" : "block"}`;
  const { type } = step;
  const typeName = typeof type === "string" ? csharpNameOf(type) : type?.name && lastName(type.name.split("`", 1)[0]);
  const name = member?.join(".").replaceAll(".[]", "[]") ?? (step.local === "_" ? undefined : step.local);
  if (name) return typeName ? `${name} (${typeName})` : name;
  return typeName ? `a value of type ${typeName}` : "a value";
}
