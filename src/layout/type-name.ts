// .NET type names, such as ``Mod.Pair`1[[Mod.Stop, Mod, Version=1.0.0.0]], Mod, Version=1.0.0.0``: how they are parsed,
// and how one is found by what a person typed.

import { checkArgument } from "../base/arguments.js";
import { PathpackError } from "../base/errors.js";
import { nearestNames } from "../base/nearest.js";
import { listSome, quote } from "../base/wording.js";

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

const MAX_NAME_LENGTH = 2000;

/** One spelling for the ways in which people write a type: `Outer.Inner` for `Outer+Inner`, and C#'s `Pair<Stop>`. */
function loosely(name: string): string {
  const brackets = name.replaceAll("<", "[").replaceAll(">", "]");
  return brackets
    .replace(/`\d+|\s/g, "")
    .replaceAll("+", ".")
    .toLowerCase();
}

function withoutNamespaces(name: string): string {
  return name
    .split(/([[\],])/)
    .map((part) => part.slice(part.lastIndexOf(".") + 1))
    .join("");
}

/** From the most exact way to match down, so that a full name is never ambiguous with the end of another. */
const MATCHES: ((name: string, wanted: string) => boolean)[] = [
  (name, wanted) => name === wanted,
  (name, wanted) => loosely(name) === loosely(wanted),
  (name, wanted) =>
    `.${loosely(name)}`.endsWith(`.${loosely(wanted)}`) || withoutNamespaces(loosely(name)) === loosely(wanted),
  (name, wanted) => `.${loosely(openNameOf(name))}`.endsWith(`.${loosely(wanted)}`),
];

/** The candidates that a typed name means. It may leave out the namespace, and may add an assembly after a comma. */
export function matchTypes<T>(typed: string, candidates: readonly T[], nameOf: (candidate: T) => TypeName): T[] {
  const wanted = parseTypeName(typed.slice(0, MAX_NAME_LENGTH));
  const inAssembly = candidates.filter((candidate) => {
    const { assembly } = nameOf(candidate);
    return !wanted.assembly || !assembly || assembly.toLowerCase() === wanted.assembly.toLowerCase();
  });
  for (const matches of MATCHES) {
    const found = inAssembly.filter((candidate) => matches(nameOf(candidate).name, wanted.name));
    if (found.length > 0) return found;
  }
  return [];
}

/** `absence` is such as "the save has no component". */
export function findType<T>(
  typed: string,
  candidates: readonly T[],
  nameOf: (candidate: T) => TypeName,
  absence: string,
): T {
  const found = matchTypes(typed, candidates, nameOf);
  const names = found.map(nameOf);
  if (new Set(names.map(qualified)).size === 1) return found[0];
  if (found.length > 1) {
    const areDistinct = new Set(names.map(({ name }) => name)).size === names.length;
    const choices = names.map((name) => `"${areDistinct ? name.name : qualified(name)}"`);
    throw new PathpackError("ambiguous", `${quote(typed)} names ${found.length} types`, {
      hint: `give one of ${listSome(choices, 10)}`,
    });
  }
  const lastWordOf = (name: string): string => openNameOf(name).replace(/`\d+$/, "").split(/[.+]/).at(-1) as string;
  const wanted = parseTypeName(typed.slice(0, MAX_NAME_LENGTH));
  const all = candidates.map(nameOf);
  const words = nearestNames(
    lastWordOf(wanted.name),
    all.map(({ name }) => lastWordOf(name)),
  );
  const nearest = words.flatMap((word) => all.filter(({ name }) => lastWordOf(name) === word));
  const shown = nearest.slice(0, 4).map((name) => (wanted.assembly ? qualified(name) : name.name));
  throw new PathpackError("not-found", `${absence} ${quote(typed)}`, {
    hint: shown.length > 0 ? `did you mean ${shown.join(" or ")}?` : undefined,
  });
}
