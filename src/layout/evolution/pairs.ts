// Which new layout takes the place of which old one.

import type { ComponentLayout } from "../definition.js";
import { parseTypeName, qualified } from "../type-name.js";

export type Pair = { old: ComponentLayout; now?: ComponentLayout } | { old?: undefined; now: ComponentLayout };

/** Whether the game would give it the data that was saved under this name, which may have an assembly. */
export function answersTo(layout: ComponentLayout, savedName: string): boolean {
  const { name, assembly } = parseTypeName(savedName);
  const names = [layout, ...(layout.formerNames ?? []).map((former) => parseTypeName(former))];
  return names.some((own) => own.name === name && (!assembly || !own.assembly || assembly === own.assembly));
}

export function pairLayouts(before: readonly ComponentLayout[], after: readonly ComponentLayout[]): Pair[] {
  const successors = new Map<ComponentLayout, ComponentLayout>();
  const unclaimed = new Set(after);
  function match(isSuccessor: (old: ComponentLayout, now: ComponentLayout) => boolean, among = unclaimed): void {
    for (const old of before) {
      const now = successors.has(old) ? undefined : [...among].find((layout) => isSuccessor(old, layout));
      if (now) unclaimed.delete(now);
      if (now) successors.set(old, now);
    }
  }
  match((old, now) => old.name === now.name && old.assembly === now.assembly);
  // One type may take over the data of several.
  match((old, now) => answersTo(now, qualified(old)), new Set(after));
  match((old, now) => shortNameOf(old) === shortNameOf(now) && (old.name === now.name || hasSameFields(old, now)));
  // All tags have the same fields, so those say something only where one tag goes and one comes.
  const isTag = (layout: ComponentLayout): boolean => layout.fields.length === 0;
  const [tagsGone, tagsCome] = [before.filter((old) => !successors.has(old)), [...unclaimed]].map(
    (all) => all.filter(isTag).length,
  );
  match((old, now) => hasSameFields(old, now) && (!isTag(old) || (tagsGone === 1 && tagsCome === 1)));
  return [...before.map((old) => ({ old, now: successors.get(old) })), ...[...unclaimed].map((now) => ({ now }))];
}

/** Without its namespace and the types around it. */
export function shortNameOf({ name }: Pick<ComponentLayout, "name">): string {
  return name.replace(/.*[.+]/, "");
}

/** A release may rename a type and add gated fields to it at once, so the old fields need only all be there. */
function hasSameFields(old: ComponentLayout, now: ComponentLayout): boolean {
  const [before, after] = [old, now].map(({ fields }) =>
    fields.map(({ name, type, when }) => ({ when, text: `${name} ${typeof type === "string" ? type : ""}` })),
  );
  const isIn = (fields: typeof before, text: string): boolean => fields.some((field) => field.text === text);
  const keepsAll = before.every(({ text }) => isIn(after, text));
  return keepsAll && after.every(({ text, when }) => isIn(before, text) || (when !== undefined && before.length > 1));
}
