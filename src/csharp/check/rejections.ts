// What the game's serializer throws on, or passes over without a word.

import type { ComponentLayout } from "../../layout/definition.js";
import { strideOf } from "../../layout/resolve.js";
import { Context } from "../../serialization/context.js";
import { FORMAT_TAGS } from "../../serialization/version-data.js";
import { newest } from "../fields/fate.js";
import type { Trace } from "../run/trace.js";
import { isPositive } from "../symbolic/compare.js";
import { combine, type Decision, leaf, map, settle } from "../symbolic/decision.js";
import { and, casesOf, choose, forSome, isAlways, not } from "../symbolic/guards.js";
import type { Declaration } from "../types/types.js";
import type { Graded } from "./diagnose.js";
import { type Item, itemsOf, sizeOfItem } from "./items.js";

export function rejections(layout: ComponentLayout, written: Trace): Graded[] {
  const { kind = "component" } = layout;
  // The count of a buffer's elements, or of a shared component's runs, is written whatever they hold.
  if (kind !== "component" && kind !== "system") return [];
  const items = itemsOf(written.steps, "SaveGame", true);
  const throws = settle(written.throws, newest("SaveGame"));
  const error = (rule: string, message: string): Graded[] => [{ rule, severity: "error", message, ...written.place }];
  if (items.length === 0 && !isAlways(throws)) {
    const remedy = kind === "system" ? "write a version number" : "make it an IEmptySerializable";
    return error("no-bytes", `Serialize writes no byte, so the game fails to save; ${remedy}`);
  }
  const stride = strideOf(layout, new Context({ formatTags: FORMAT_TAGS }));
  if (!stride) return [];
  const leftOver = leftOverOf(items, stride);
  const fits = map(leftOver, (bytes) => bytes <= 0);
  const misfits = and(not(throws), not(forSome(fits, (variable) => variable.kind === "opaque")));
  const [[, bytes] = []] = casesOf(leftOver, misfits);
  if (!bytes) return [];
  return error(
    "wrong-stride",
    `what Serialize writes is ${bytes} more than a multiple of the stride ${stride}, so the game fails to save`,
  );
}

/** -1 where the size is not known. A list counts with one item. */
function leftOverOf(items: readonly Item[], stride: number): Decision<number> {
  return items.reduce<Decision<number>>((before, item) => {
    const { step, body, guard } = item;
    const own = body ? leftOverOf(body, stride) : leaf(sizeOfItem(item) ?? -1);
    const times = step.kind === "loop" && step.count.kind === "constant" ? Number(step.count.value) : 1;
    const size = map(own, (bytes) => (bytes < 0 ? -1 : bytes * times + (step.kind === "block" ? 4 : 0)));
    const isWritten = step.kind === "loop" ? and(guard, isPositive(step.count)) : guard;
    return combine(before, choose(isWritten, size, leaf(0)), (a, b) => (a < 0 || b < 0 ? -1 : (a + b) % stride));
  }, leaf(0));
}

/** `IEmptySerializable` wins over all else that a type has. */
export function unsavedData(declaration: Declaration): Graded[] {
  if (declaration.fields.length === 0 || !declaration.aritiesOf("Serialize").some((arity) => arity > 0)) return [];
  const message = "it is an IEmptySerializable, so the game never calls its Serialize and saves none of its fields";
  return [{ rule: "empty-with-data", severity: "error", message, ...declaration.place }];
}

/** The game looks a saved name up as exact text, in one table for all types. */
export function formerNameFaults(
  { formerNames = [], name, source }: ComponentLayout,
  all: readonly ComponentLayout[],
): Graded[] {
  return formerNames.flatMap((former): Graded[] => {
    const other = all.find((layout) => layout.formerNames?.includes(former))?.name;
    const fault = /^\s|\s$|\s,|(?<!\]),(?! \S)/.test(former)
      ? "matches no saved name, which has one space after each comma and no other"
      : other !== name && `is also that of ${other}, so the game fails to load and to save`;
    const message = `the former name ${JSON.stringify(former)} ${fault}`;
    return fault && source ? [{ rule: "former-name", severity: "error", message, ...source }] : [];
  });
}
