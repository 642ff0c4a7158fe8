// C# for what the kit takes from facts that pathpack holds: the game's versions, format tags, enums and structs.

import type { SourceFile } from "../../csharp/imported.js";
import { csharpNameOf } from "../../csharp/types/engine-types.js";
import type { Condition, EnumType, FieldType, FlagsType, IntegerType, StructType } from "../../layout/definition.js";
import { KNOWN_TAGS } from "../../layout/evolution/forms.js";
import { Version } from "../../serialization/version.js";

// biome-ignore format: a table
const KEYWORDS: Record<IntegerType, string> = { u8: "byte", i8: "sbyte", u16: "ushort", i16: "short", u32: "uint", i32: "int", u64: "ulong", i64: "long" };

const NAMESPACES: readonly [type: RegExp, namespace: string][] = [
  [/^Entity$/, "Unity.Entities"],
  [/^Color/, "UnityEngine"],
  [/^Hash128$/, "Colossal"],
  [/^Bezier/, "Colossal.Mathematics"],
  [/\d$|^quaternion$/, "Unity.Mathematics"],
];

/** kit/Engine/Game.cs is this with no more tags. */
export function versionsSource(moreTags: readonly string[] = []): string {
  const versions = [...Object.entries(Version.constants), ["current", Version.current] as const];
  return [
    "// Generated from src/serialization/version-data.ts; test/kit/kit.test.ts keeps it so.",
    "",
    "namespace Game",
    "{",
    "    public static class Version",
    "    {",
    "        static Colossal.Version Of(long packed) => new Colossal.Version(packed);",
    ...versions.map(([name, { packed }]) => `        public static readonly Colossal.Version ${name} = Of(${packed});`),
    "    }",
    "",
    "    public enum FormatTags",
    "    {",
    ...[...new Set([...KNOWN_TAGS, ...moreTags])].map((tag) => `        ${tag},`),
    "    }",
    "}\n",
  ].join("\n");
}

/** The game's enums and plain structs that a mod names, and those that they hold. */
export function gameTypesSource(
  named: readonly (readonly [string, FieldType])[],
  isMissing: (name: string) => boolean,
): string {
  const sources = new Map<string, string | undefined>();
  /** False if it is more than this can write. */
  function declare(fullName: string, type: FieldType): boolean {
    if (!isMissing(fullName) || typeof type === "string") return false;
    if (!sources.has(fullName)) {
      const [outermost, ...nested] = fullName.split("+");
      const namespace = outermost.split(".");
      const holders = [namespace.pop(), ...nested];
      const name = holders.pop() as string;
      const own =
        "fields" in type ? structOf(name, type, declare) : "enum" in type || "flags" in type ? enumOf(name, type) : "";
      const inside = holders.reduceRight((inner, holder) => `public partial struct ${holder} { ${inner} }`, own);
      sources.set(fullName, own && (namespace.length > 0 ? `namespace ${namespace.join(".")} { ${inside} }` : inside));
    }
    return Boolean(sources.get(fullName));
  }
  for (const [name, type] of named) declare(name, type);
  return `${[...sources.values()].join("\n")}\n`;
}

/** Only an entity or a vector is public: a stored number may be held in a member of another type. */
function structOf(name: string, type: StructType, declare: (name: string, type: FieldType) => boolean): string {
  if (type.fields.length === 0 || ("kind" in type && type.kind === "system")) return "";
  const members = new Map<string, string>();
  const [writes, reads]: string[][] = [[], []];
  for (const { name: key, type: stored, when = { all: [] } } of type.fields) {
    const [csharp, test] = [csharpOf(stored, declare), testOf(when)];
    const member = `m_${key[0].toUpperCase()}${key.slice(1)}`;
    if (!csharp || !test) return "";
    const held = members.get(member) ?? csharp;
    if (held !== csharp && [held, csharp].some((each) => each.includes("::") || /string|bool/.test(each))) return "";
    members.set(member, held);
    writes.push(`if (${test}) io.Write((${csharp})${member});`);
    reads.push(`if (${test}) { ${csharp} value; io.Read(out value); ${member} = (${held})value; }`);
  }
  const entities = "global::Colossal.Serialization.Entities";
  return [
    `public partial struct ${name} : ${entities}.ISerializable {`,
    ...[...members].map(([member, held]) => `${held.includes("::") ? "public " : ""}${held} ${member};`),
    `public void Serialize<T>(T io) where T : ${entities}.IWriter { ${writes.join(" ")} }`,
    `public void Deserialize<T>(T io) where T : ${entities}.IReader { ${reads.join(" ")} } }`,
  ].join(" ");
}

function csharpOf(type: FieldType, declare: (name: string, type: FieldType) => boolean): string | undefined {
  if (typeof type !== "string") {
    if ("as" in type) return KEYWORDS[type.as];
    const { name } = type;
    return name && "fields" in type && declare(name, type) ? `global::${name.replaceAll("+", ".")}` : undefined;
  }
  const name = csharpNameOf(type);
  const namespace = NAMESPACES.find(([pattern]) => pattern.test(name))?.[1];
  return namespace ? `global::${namespace}.${name}` : name;
}

/** Undefined for a condition on a stored value. */
function testOf(when: Condition): string | undefined {
  const version = (operator: string, gate: string): string =>
    `io.context.version ${operator} new global::Colossal.Version(${Version.parse(gate).packed})`;
  if ("from" in when) return version(">=", when.from);
  if ("after" in when) return version(">", when.after);
  if ("before" in when) return version("<", when.before);
  if ("tag" in when) return `io.context.format.Has(${JSON.stringify(when.tag)})`;
  const parts = ("not" in when ? [when.not] : "all" in when ? when.all : "any" in when ? when.any : undefined)?.map(
    testOf,
  );
  if (!parts || parts.includes(undefined)) return undefined;
  if ("not" in when) return `!(${parts[0]})`;
  return "all" in when ? `(${[...parts, "true"].join(" && ")})` : `(${[...parts, "false"].join(" || ")})`;
}

/** Each vector has hundreds of swizzles, such as `zyx`. The kit has the common ones, and this the others in `names`. */
export function swizzlesSource(names: Iterable<string>, kit: readonly SourceFile[]): string {
  const vectors = kit.flatMap(({ text }) => [...text.matchAll(/partial struct ([a-z]+)([234])\s*\{(.*?)\n {4}\}/gs)]);
  const swizzles = [...names].filter((name) => /^[xyzw]{2,4}$/.test(name));
  const additions = vectors.flatMap(([, scalar, size, body]) =>
    swizzles.flatMap((name) => {
      const type = `${scalar}${name.length}`;
      const fits = [...name].every((axis) => "xyzw".indexOf(axis) < Number(size));
      if (!fits || body.includes(` ${name} {`) || !vectors.some(([, kind, count]) => kind + count === type)) return [];
      const stores = [...name].map((axis, at) => `${axis} = value.${"xyzw"[at]};`).join(" ");
      const property = `public ${type} ${name} { get { return new ${type}(${[...name]}); } set { ${stores} } }`;
      return `namespace Unity.Mathematics { public partial struct ${scalar}${size} { ${property} } }\n`;
    }),
  );
  return additions.join("");
}

function enumOf(name: string, type: EnumType | FlagsType): string {
  const keyword = KEYWORDS[type.as];
  const members = Object.entries("flags" in type ? type.flags : type.enum).map(
    ([member, number]) => `@${member} = unchecked((${keyword})(${number}))`,
  );
  return `${"flags" in type ? "[System.Flags] " : ""}public enum ${name} : ${keyword} { ${members.join(", ")} }`;
}
