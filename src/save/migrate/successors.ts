// Which layout of the old release wrote each type of a save, and which of the new release is to read it.

import { PathpackError } from "../../base/errors.js";
import { listSome } from "../../base/wording.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { answersTo, pairLayouts } from "../../layout/evolution/pairs.js";
import { parseTypeName, qualified, type TypeName } from "../../layout/type-name.js";
import type { ComponentType } from "../ecs/tables.js";
import type { Directions } from "./directions.js";

export type Releases = Record<"from" | "to", readonly ComponentLayout[]>;

export interface Succession {
  readonly type: ComponentType;
  readonly old?: ComponentLayout;
  readonly now?: ComponentLayout;
  /** The name to store, if the new release would not find the type under the saved one. */
  readonly newName?: string;
  /** Without `now`, a renaming that would give it one. */
  readonly guess?: string;
}

/** Those of the types that either release knows. */
export function successionsOf(
  types: readonly ComponentType[],
  releases: Releases,
  directions: Directions,
): Succession[] {
  const { from, to } = releases;
  const assemblies = new Set(types.map(({ assembly }) => assembly));
  // A name from a project file can be wrong. Where both releases agree on one that the save lacks, it plays no part.
  const isDoubtful = ({ assembly }: ComponentLayout): boolean =>
    !assemblies.has(assembly) && [from, to].every((release) => release.some((layout) => layout.assembly === assembly));
  const readerOf = (
    release: readonly ComponentLayout[],
    type: ComponentType,
    name: TypeName,
    wholeName?: string,
  ): ComponentLayout | undefined => {
    const readers = release.filter(
      (layout) =>
        (layout.kind === "system") === Boolean(type.isSystem) &&
        answersTo(isDoubtful(layout) ? { ...layout, assembly: undefined } : layout, name, wholeName),
    );
    return readers.findLast((layout) => layout.name === name.name) ?? readers.at(0);
  };
  const guesses = new Map(pairLayouts(from, to).map(({ old, now }) => [old, now]));

  return types.flatMap((type): Succession[] => {
    const saved = parseTypeName(type.qualifiedName);
    const old = readerOf(from, type, saved);
    const finder = readerOf(to, type, saved, type.qualifiedName);
    if (!old) return finder ? [{ type, now: finder }] : [];
    const moved = directions.assemblies.get(saved.assembly);
    // An earlier release has the type under one of the later one's former names.
    const names = [old.name, ...(old.formerNames ?? []).map((former) => parseTypeName(former).name)];
    const heirs = names.flatMap(
      (name) => readerOf(to, type, { name, assembly: moved ?? (old.assembly ? undefined : saved.assembly) }) ?? [],
    );
    const now = directions.types.get(old) ?? (moved ? undefined : finder) ?? heirs.at(0);
    if (!now) {
      const guess = guesses.get(old);
      const isMoved = guess?.name === old.name;
      return [
        { type, old, guess: guess && (isMoved ? `${saved.assembly}=${guess.assembly}` : `${old.name}=${guess.name}`) },
      ];
    }
    if ((now.kind === "system") !== Boolean(type.isSystem))
      throw new PathpackError("refused", `${old.name} cannot become ${now.name}, since only one of them is a system`);
    const assembly = moved ?? (isDoubtful(now) ? undefined : now.assembly) ?? saved.assembly;
    const isFound = now === finder && (moved ?? saved.assembly) === saved.assembly;
    return [{ type, old, now, newName: isFound ? undefined : storedNameOf(type, { name: now.name, assembly }) }];
  });
}

/** The assembly's version and key stay as they were saved. */
function storedNameOf({ qualifiedName }: ComponentType, now: TypeName): string {
  const saved = parseTypeName(qualifiedName);
  if (saved.name === now.name)
    return qualifiedName.replace(/, ([^,[\]]+)/g, (all, part) => (part === saved.assembly ? `, ${now.assembly}` : all));
  if (`${saved.name}${now.name}`.includes("`"))
    throw new PathpackError("unsupported", `${saved.name} cannot be renamed to ${now.name}, since one is generic`);
  return qualified(now) + qualifiedName.slice(qualified(saved).length);
}

/** The game has one place for each type, so two that hold data cannot take one name. */
export function refuseMerging(successions: readonly Succession[]): void {
  for (const { now } of successions.filter(({ newName }) => newName)) {
    const names = successions.filter((other) => other.now === now).map(({ type }) => type.name);
    if (names.length === 1) continue;
    throw new PathpackError("refused", `${listSome(names, 4)} all hold data, and would become one ${now?.name}`, {
      advice: (spell) => `patch ${spell({ option: "removeComponent", value: "NAME" })} takes one out`,
    });
  }
}
