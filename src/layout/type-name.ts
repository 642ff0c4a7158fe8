// .NET type names, such as ``Mod.Pair`1[[Mod.Stop, Mod, Version=1.0.0.0]], Mod, Version=1.0.0.0``.

import { checkArgument } from "../base/arguments.js";

export interface TypeName {
  /** As .NET prints it, with no assemblies inside: ``Mod.Pair`1[Mod.Stop]``. */
  readonly name: string;
  /** Its simple name, without version, culture or key. */
  readonly assembly?: string;
}

const MAX_NESTING = 16;

/** Text that is no type name is taken as a plain name, since the game only skips a type that it cannot find. */
export function parseTypeName(text: string): TypeName {
  checkArgument(text, "string", "text");
  return parse(text, 0);
}

function parse(text: string, depth: number): TypeName {
  const [type, assembly] = splitAtCommas(text);
  const [, base, list, suffix] = /^((?:[^[\\]|\\.)*`\d+(?:\+[^[]*)?)\[(.+?)\]((?:\[,*\])*)$/s.exec(type) ?? [];
  const argumentName = (part: string): string => parse(part[0] === "[" ? part.slice(1, -1) : part, depth + 1).name;
  const name = list && depth < MAX_NESTING ? `${base}[${splitAtCommas(list).map(argumentName)}]${suffix}` : type;
  return assembly ? { name, assembly } : { name };
}

/** Commas inside brackets, or after a backslash, do not count. */
function splitAtCommas(text: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/\\.|[[\]<>,]/gs)) {
    if (mark === "[" || mark === "<") depth++;
    else if (mark === "]" || mark === ">") depth--;
    else if (mark === "," && depth === 0) {
      parts.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return [...parts, text.slice(start).trim()];
}

export function isGameAssembly(assembly: string | undefined): boolean {
  return assembly === undefined || /^(Game$|Colossal\.|Unity\.)/.test(assembly);
}

/** Without its arguments: ``Mod.Pair`1``. */
export function openNameOf(name: string): string {
  return name.split("[", 1)[0];
}

export function qualified({ name, assembly }: TypeName): string {
  return assembly ? `${name}, ${assembly}` : name;
}
