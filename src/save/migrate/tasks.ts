// Whether a type needs rewriting, and when that must be asked for first.

import { PathpackError, type SpellOption } from "../../base/errors.js";
import { listSome } from "../../base/wording.js";
import type { ComponentLayout, Field } from "../../layout/definition.js";
import { essenceOf, fieldsIn } from "../../layout/evolution/harmless.js";
import { answersTo, pairLayouts, shortNameOf } from "../../layout/evolution/pairs.js";
import { isVersionName } from "../../layout/evolution/steering.js";
import { describeRowLoss, type RowLoss } from "../../layout/migrate.js";
import { parseTypeName, qualified, type TypeName } from "../../layout/type-name.js";
import type { ComponentType } from "../ecs/tables.js";
import type { Directions } from "./directions.js";
import type { Rewriting, StoredType } from "./stored-type.js";

const LOSSES_SHOWN = 5;

/** One type that the new release cannot take as it is. */
export interface Task extends Succession {
  readonly stored: StoredType;
  readonly old: ComponentLayout;
  /** How the new release misreads it, where the bytes alone do not show which release wrote them. */
  readonly doubt?: string;
  /** Whether only its name is in the way. */
  readonly isReadable?: boolean;
  rewriting?: Rewriting;
}

/** None if the new release reads the type as it is. */
export function taskFor(
  succession: Succession,
  stored: StoredType,
  directions: Directions,
  isMiswritten: boolean,
): Task[] {
  const { type, old, now, newName } = succession;
  const misfit = now && stored.misfitOf(now);
  if (!old) {
    if (!misfit) return [];
    throw misfit.with({
      within: type.name,
      hint: "the new release cannot read it, and the old one has no layout for it",
    });
  }
  if (!now) return [{ ...succession, stored, old }];
  const foreign = stored.misfitOf(old) ?? stored.newerRecordIn(old);
  if (foreign) {
    const { reason, within = type.name } = foreign;
    const hint = isMiswritten
      ? "that release does not read what it writes itself, so give a layout file that describes what it wrote"
      : misfit || stored.newerRecordIn(now)
        ? "give the release that the city was last saved with"
        : "it fits the new one, so the save may be migrated already, or the two releases mixed up";
    throw foreign.amended({ within, hint }, `the data does not fit the old release: ${reason}`);
  }
  const guidance = directions.renamesFieldOf(old, now) ? directions.guidanceFor(old, now) : undefined;
  const misreading = misfit ? undefined : stored.misreadingBy(old, now, guidance);
  const isReadable = !misfit && !misreading && !stored.newerRecordIn(now);
  return isReadable && !newName
    ? []
    : [{ ...succession, stored, old, isReadable, doubt: newName ? undefined : misreading }];
}

/** Undefined if the bytes can stay. */
export function rewritingFor({ stored, old, now, isReadable }: Task, directions: Directions): Rewriting | undefined {
  const rewriting = now && stored.rewritten(old, now, directions.guidanceFor(old, now));
  const losses = [...(rewriting?.losses.values() ?? [])];
  // What only the mod's code can work out is better left to it.
  const needsCode = isReadable && losses.length > 0 && losses.every(({ reason }) => reason === "computed");
  return !rewriting || needsCode || (losses.length === 0 && stored.isSameAs(rewriting)) ? undefined : rewriting;
}

/**
 * Fields that no member keeps are numbered as they come: `items`, `items2`. Where one of them comes or goes, a name may
 * have passed to another field, so only a type that no other has still tells which is which.
 */
export function refuseRenumbering({ old, now = old }: Task, directions: Directions): void {
  const [before, after] = [old, now].map((layout) => [...fieldsIn(layout)]);
  // Members are often called Value or Entity, and source has names for its variables.
  const isCompiled = [...before, ...after].some(([, { source }]) => source?.within);
  const numbered = isCompiled
    ? /^((?:.*\.)?(?:code|items|block|value|entity))\d*$/
    : /^((?:.*\.)?(?:code|items|block))\d*$/;
  const typeOf = ({ type }: Field): string => essenceOf({ name: "", fields: [{ name: "", type }] });
  const guidance = directions.guidanceFor(old, now);
  for (const [key, field] of before) {
    const stem = numbered.exec(key)?.[1];
    const [was, is] = [before, after].map((all) => all.filter(([other]) => stem && numbered.exec(other)?.[1] === stem));
    if (was.length === is.length || !is.some(([other]) => other === key)) continue;
    const [rivals, heirs] = [was, is].map((all) => all.filter(([, other]) => typeOf(other) === typeOf(field)));
    if (rivals.length === 1 && heirs.length === 1 && heirs[0][0] === key) continue;
    const names = is.map(([, { name }]) => name);
    if (was.some(([other]) => guidance.newNameOf(other, names) === field.name) || guidance.newNameOf(key, names))
      continue;
    const reason = `the code gives ${key} of ${old.name} no name, so it may be any of the new ${listSome(names, 6)}`;
    throw new PathpackError("ambiguous", reason, {
      advice: (spell) =>
        `say which, as with ${spell({ option: "rename", value: `${shortNameOf(old)}.${key}=${field.name}` })}`,
    });
  }
}

export function refuseSecondConversion(
  changed: readonly Task[],
  abandoned: readonly Task[],
  { from, to }: Releases,
): void {
  const keepsVersion = (layout: ComponentLayout): boolean =>
    layout.kind === "system" && (layout.ownVersion !== undefined || [...fieldsIn(layout).keys()].some(isVersionName));
  const keepers = [...to, ...from].filter(keepsVersion);
  for (const { type, old, now, doubt } of changed) {
    const keeper = keepers.find(
      ({ assembly }) => !assembly || [type, old, now].some((own) => own?.assembly === assembly),
    );
    if (!doubt && (!keeper || type.isSystem)) continue;
    const [reason, proviso] = doubt
      ? [
          `the new release reads all of ${type.name}, but gets other values: ${doubt}`,
          "the save was last written by the old release",
        ]
      : [`the mod keeps a version in ${keeper?.name}, and may convert ${type.name} again itself`, "it does not"];
    const flags = (spell: SpellOption): string =>
      [...changed, ...abandoned].map(({ type: { name } }) => spell({ option: "components", value: name })).join(" ");
    throw new PathpackError("ambiguous", reason, {
      advice: (spell) =>
        `a second conversion would spoil the data, so if you are sure that ${proviso}, add ${flags(spell)}`,
    });
  }
}

export function refuseLoss(changed: readonly Task[], abandoned: readonly Task[]): void {
  const lacking = listSome(
    abandoned.map(({ old }) => shortNameOf(old)),
    8,
  );
  const values = changed.flatMap((task) =>
    lossesOf(task).map((loss) => `${shortNameOf(task.old)}: ${describeRowLoss(loss)}`),
  );
  const lost = [
    ...values.slice(0, LOSSES_SHOWN),
    ...(values.length > LOSSES_SHOWN
      ? [`${values.length - LOSSES_SHOWN} more, which a dry run that allows them lists`]
      : []),
    ...(lacking ? [`the new release lacks ${lacking}`] : []),
  ];
  if (lost.length === 0) return;
  const guesses = new Set([...abandoned.flatMap(({ guess }) => guess ?? []), ...changed.flatMap(likelyRenamingsIn)]);
  throw new PathpackError("loss", `data would be lost: ${lost.join("; ")}`, {
    advice: (spell) => {
      const renamings = [...(guesses.size > 0 ? guesses : ["OLD=NEW"])].map((value) =>
        spell({ option: "rename", value }),
      );
      return `for what only has a new name, give ${renamings.join(" ")}; ${spell({ option: "allowLoss" })} accepts the loss`;
    },
  });
}

export function lossesOf({ rewriting }: Task): RowLoss[] {
  return [...(rewriting?.losses.values() ?? [])];
}

/** A dropped field may be the new one of its type that has its position, or else the only such one. */
function likelyRenamingsIn(task: Task): string[] {
  const { old, now, rewriting } = task;
  const [before, after] = [fieldsIn(old), fieldsIn(now ?? old)];
  const [oldKeys, newKeys] = [[...before.keys()], [...after.keys()]];
  const added = [...(rewriting?.fills.values() ?? [])].flatMap(({ key, source }) =>
    source === "set" || before.has(key) ? [] : key,
  );
  const dropped = oldKeys.filter((key) => !after.has(key));
  const lost = lossesOf(task).map(({ field }) => field.replaceAll("[]", ""));
  return dropped
    .filter((key) => lost.includes(key))
    .flatMap((key) => {
      const isAlike = (field?: Field): boolean => JSON.stringify(field?.type) === JSON.stringify(before.get(key)?.type);
      const heirs = [...new Set(added)].filter((other) => isAlike(after.get(other)));
      const isOnly = heirs.length === 1 && dropped.filter((other) => isAlike(before.get(other))).length === 1;
      const heir = heirs.find((other) => isOnly || newKeys.indexOf(other) === oldKeys.indexOf(key));
      return heir ? `${shortNameOf(old)}.${key}=${heir}` : [];
    });
}

// Which layout of the old release wrote each type of a save, and which of the new release is to read it.

type Releases = Record<"from" | "to", readonly ComponentLayout[]>;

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
