// C# for what the kit takes from facts that pathpack holds: the game's versions, format tags and enums.

import type { EnumType, FieldType, FlagsType, IntegerType } from "../../layout/definition.js";
import { KNOWN_TAGS } from "../../layout/evolution/forms.js";
import { Version } from "../../serialization/version.js";

// biome-ignore format: a table
const KEYWORDS: Record<IntegerType, string> = { u8: "byte", i8: "sbyte", u16: "ushort", i16: "short", u32: "uint", i32: "int", u64: "ulong", i64: "long" };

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

export function enumSource(fullName: string, type: FieldType): string {
  if (typeof type === "string" || !("enum" in type || "flags" in type)) return "";
  const [outermost, ...nested] = fullName.split("+");
  const namespace = outermost.split(".");
  const holders = [namespace.pop(), ...nested];
  const declaration = declarationOf(holders.pop() as string, type);
  const inside = holders.reduceRight((inner, name) => `public partial struct ${name} { ${inner} }`, declaration);
  return namespace.length > 0 ? `namespace ${namespace.join(".")} { ${inside} }\n` : `${inside}\n`;
}

function declarationOf(name: string, type: EnumType | FlagsType): string {
  const keyword = KEYWORDS[type.as];
  const members = Object.entries("flags" in type ? type.flags : type.enum).map(
    ([member, number]) => `@${member} = unchecked((${keyword})(${number}))`,
  );
  return `${"flags" in type ? "[System.Flags] " : ""}public enum ${name} : ${keyword} { ${members.join(", ")} }`;
}
