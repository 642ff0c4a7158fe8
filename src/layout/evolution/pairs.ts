// Which new layout takes the place of which old one.

import type { ComponentLayout, LayoutKind } from "../definition.js";
import { parseTypeName, qualified, type TypeName } from "../type-name.js";

export type Pair = { old: ComponentLayout; now?: ComponentLayout } | { old?: undefined; now: ComponentLayout };

/**
 * Whether the game would give it the data that was saved under this name. It looks a former name up as exact text, with
 * parts cut from the end of the saved one. An assembly that is not known is taken not to have changed, nor is its
 * version unless `saved` gives the name's whole text.
 */
export function answersTo(
  layout: ComponentLayout,
  { name, assembly = layout.assembly }: TypeName,
  saved?: string,
): boolean {
  if (layout.name === name && (layout.assembly ?? assembly) === assembly) return true;
  return (layout.formerNames ?? []).some((former) => {
    const parsed = parseTypeName(former);
    // A generic type's saved name also holds the assemblies of its arguments, which a layout does not know.
    const isExact =
      name.includes("[") || (saved ? startsWithParts(saved, former) : startsWithParts(former, qualified(parsed)));
    const isPlaceholder = parsed.assembly === "YourAssembly";
    return (
      isExact &&
      parsed.name === name &&
      (!parsed.assembly || (assembly ? parsed.assembly === assembly : !isPlaceholder))
    );
  });
}

function startsWithParts(text: string, parts: string): boolean {
  return `${text}, `.startsWith(`${parts}, `);
}

/** Whether the loader hands data of one kind to a type of another. */
export function keepsData(from: LayoutKind, to: LayoutKind): boolean {
  return from === to || (from === "empty" && to !== "system") || (from === "component" && to === "buffer");
}

const isSystem = ({ kind }: ComponentLayout): boolean => kind === "system";

export function pairLayouts(before: readonly ComponentLayout[], after: readonly ComponentLayout[]): Pair[] {
  const successors = new Map<ComponentLayout, ComponentLayout>();
  const unclaimed = new Set(after);
  function match(isSuccessor: (old: ComponentLayout, now: ComponentLayout) => boolean, among = unclaimed): void {
    for (const old of before) {
      const now = successors.has(old)
        ? undefined
        : [...among].find((layout) => isSystem(old) === isSystem(layout) && isSuccessor(old, layout));
      if (now) unclaimed.delete(now);
      if (now) successors.set(old, now);
    }
  }
  match((old, now) => old.name === now.name && old.assembly === now.assembly);
  // One type may take over the data of several.
  match((old, now) => answersTo(now, old), new Set(after));
  match((old, now) => (now.formerNames ?? []).some((former) => parseTypeName(former).name === old.name));
  match((old, now) => shortNameOf(old) === shortNameOf(now) && (old.name === now.name || hasSameFields(old, now)));
  // All tags have the same fields, so those say something only where one tag goes and one comes.
  const isTag = (layout: ComponentLayout): boolean => layout.fields.length === 0;
  const [tagsGone, tagsCome] = [before.filter((old) => !successors.has(old)), [...unclaimed]].map(
    (all) => all.filter(isTag).length,
  );
  match((old, now) => hasSameFields(old, now) && (!isTag(old) || (tagsGone === 1 && tagsCome === 1)));
  const shareField = (old: ComponentLayout, now: ComponentLayout): boolean =>
    old.fields.some(({ name }) => now.fields.some((field) => field.name === name));
  match((old, now) => shortNameOf(old) === shortNameOf(now) && shareField(old, now));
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
