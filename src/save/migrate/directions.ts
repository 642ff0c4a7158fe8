// What the caller says about the names that have changed, and about the values of new fields.

import { atField, located, PathpackError } from "../../base/errors.js";
import { didYouMean } from "../../base/nearest.js";
import { quote } from "../../base/wording.js";
import type { Guidance } from "../../layout/conversion.js";
import { type ComponentLayout, type JsonValue, namesOfType } from "../../layout/definition.js";
import { fieldsIn } from "../../layout/evolution/harmless.js";
import { nodeFromJson } from "../../layout/json.js";
import type { Node } from "../../layout/shape.js";
import { findType, matchTypes } from "../../layout/type-name.js";
import type { Value } from "../../layout/value.js";
import { parseJson } from "../../text/json.js";

/** A field may be written as in C#, and after as much of its type's name as is needed. */
function loosely(path: string): string {
  return `.${path}`.replace(/[.+](m_|_)?/g, ".").toLowerCase();
}

/** The layout's fields, and its enums' names behind them. */
function keysOf(layout: ComponentLayout): string[] {
  return [...fieldsIn(layout)].flatMap(([key, field]) => {
    let { type } = field;
    while (typeof type === "object" && ("list" in type || "block" in type))
      type = "list" in type ? type.list : type.block;
    const names =
      typeof type === "object" && "bits" in type ? type.bits.map(({ name }) => name) : Object.keys(namesOfType(type));
    return [key, ...names.map((name) => `${key}.${name}`)];
  });
}

function isNamed(typed: string, layouts: readonly ComponentLayout[], key: string): boolean {
  return layouts.some(({ name }) => loosely(`${name}.${key}`).endsWith(loosely(typed)));
}

function lastPartOf(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1);
}

export class Directions {
  readonly types = new Map<ComponentLayout, ComponentLayout>();
  readonly assemblies = new Map<string | undefined, string>();
  private readonly fields: [old: string, now: string][] = [];
  private readonly values: [field: string, value: JsonValue][];
  private readonly usedValues = new Set<string>();

  /** `assemblies` are those of the save. */
  constructor(
    { from, to }: Record<"from" | "to", readonly ComponentLayout[]>,
    assemblies: readonly string[],
    rename: Readonly<Record<string, string>> = {},
    set: Readonly<Record<string, JsonValue>> = {},
  ) {
    const hasType = (typed: string, layouts: readonly ComponentLayout[]): boolean =>
      matchTypes(typed, layouts, (layout) => layout).length > 0;
    const hasField = (typed: string, layouts: readonly ComponentLayout[]): boolean =>
      layouts.some((layout) => keysOf(layout).some((key) => isNamed(typed, [layout], key)));
    for (const [old, now] of Object.entries(rename)) {
      const isField = hasField(old, from) && hasField(lastPartOf(now), to);
      const isType = hasType(old, from) && hasType(now, to);
      const assembly = assemblies.find(
        (name) => name === old || (!isField && name.toLowerCase() === old.toLowerCase()),
      );
      // A type and its field often differ only in their first letter.
      if (isType && !(isField && /^\p{Ll}[^.]*$/u.test(old))) {
        const [before, after] = [
          findType(old, from, (layout) => layout, ""),
          findType(now, to, (layout) => layout, ""),
        ];
        this.types.set(before, after);
      } else if (assembly && /^[^,[\]]+$/.test(now)) this.assemblies.set(assembly, now.replace(/\.dll$/i, ""));
      else if (isField) this.fields.push([old, lastPartOf(now)]);
      else
        throw hasType(old, from) || hasField(old, from) ? unknownName(now, to, "new") : unknownName(old, from, "old");
    }
    // The most exact first, so that `Toll.lanes` wins over `lanes`.
    this.fields.sort(([a], [b]) => b.length - a.length);
    this.values = Object.entries(set).sort(([a], [b]) => b.length - a.length);
  }

  /** For one type of the save. */
  guidanceFor(old: ComponentLayout, now: ComponentLayout): Guidance {
    const renamed = new Map<string, string[]>();
    const values = new Map<Node, Map<string, Value | undefined>>();
    return {
      newNameOf: (key, names) => {
        const wanted =
          renamed.get(key) ??
          this.fields.filter(([typed]) => isNamed(typed, [old, now], key)).map(([, name]) => loosely(name));
        renamed.set(key, wanted);
        const candidates = wanted.length > 0 ? [...names] : [];
        return wanted.flatMap((name) => candidates.find((candidate) => loosely(candidate) === name) ?? []).at(0);
      },
      valueFor: (key, node) => {
        const known = values.get(node) ?? new Map<string, Value | undefined>();
        if (!known.has(key)) values.set(node, known.set(key, this.valueFor([old, now], key, node)));
        return known.get(key);
      },
    };
  }

  /** Whether a field of this layout is given another name. */
  renamesFieldOf(old: ComponentLayout, now: ComponentLayout): boolean {
    return this.fields.some(([typed]) => keysOf(old).some((key) => isNamed(typed, [old, now], key)));
  }

  /** A slip in a field's name would give it zero, without a word. */
  refuseUnknownFields(pairs: readonly { old: ComponentLayout; now: ComponentLayout }[]): void {
    for (const [typed] of this.values.filter(([name]) => !this.usedValues.has(name))) {
      const having = pairs.filter(({ old, now }) => keysOf(now).some((key) => isNamed(typed, [old, now], key)));
      if (having.length === 0)
        throw unknownName(
          typed,
          pairs.map(({ now }) => now),
          "new",
        );
      if (having.every(({ old, now }) => keysOf(old).some((key) => isNamed(typed, [old, now], key))))
        throw new PathpackError("usage", `${quote(typed)} is no new field, so it keeps its saved values`);
    }
  }

  private valueFor(layouts: readonly ComponentLayout[], key: string, node: Node): Value | undefined {
    const [typed, given] = this.values.find(([name]) => isNamed(name, layouts, key)) ?? [];
    if (typed === undefined) return undefined;
    this.usedValues.add(typed);
    const isJson = typeof given === "string" && node.kind !== "scalar" && node.kind !== "bytes";
    const part = node.kind === "struct" ? `, or each part as in ${typed}.${node.members[0]?.name}` : "";
    const details = { within: "the value to set", ...(isJson && { hint: `give it as JSON${part}` }) };
    return located(details, () => atField([typed], () => nodeFromJson(node, isJson ? parseJson(given) : given)));
  }
}

function unknownName(typed: string, layouts: readonly ComponentLayout[], release: "old" | "new"): PathpackError {
  const names = layouts.flatMap((layout) => [layout.name, ...keysOf(layout)].map(lastPartOf));
  return new PathpackError("not-found", `the ${release} release has nothing named ${quote(typed)}`, {
    hint: didYouMean(lastPartOf(typed), new Set(names)),
  });
}
