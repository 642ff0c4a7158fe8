import { checkArgument, checkOptions, listOf } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { didYouMean } from "../../base/nearest.js";
import { listSome, plural, quote } from "../../base/wording.js";
import { isGameAssembly } from "../../layout/type-name.js";
import { refuseRemovingTargets } from "../check/followed-references.js";
import { findComponent } from "../ecs/component.js";
import { withTypes } from "../retype.js";
import { checkSaveArgument, type Save } from "../save.js";
import { measureComponents, systemSize } from "./list.js";

export interface Removal {
  /** By name, with or without the namespace. */
  components?: Iterable<string>;
  /** By assembly name: all of each mod's components and systems. */
  mods?: Iterable<string>;
  /** Always needed, since a mod's component may be what defines the city's roads. */
  allowLoss?: boolean;
}

/** One component or system. A system has no `entities`. */
export interface RemovedData {
  name: string;
  entities?: number;
  bytes: number | null;
}

const WHAT_REMAINS =
  "what was built with a mod remains in the city, and the game skips the data of an absent mod anyway, so removing it is seldom needed";

/**
 * Gives a new Save without some components or mods. Entity numbers and every other block keep their bytes.
 * Without `allowLoss`, the error says what would go.
 *
 * @example
 * const { save: smaller, removed } = await removeFromSave(save, { mods: ["SomeMod"], allowLoss: true });
 */
export async function removeFromSave(
  save: Save,
  removal: Removal,
): Promise<{ save: Save; removed: RemovedData[]; notes: string[] }> {
  checkSaveArgument(save);
  checkArgument(removal, "object", "removal");
  checkOptions(removal, { components: "iterable", mods: "iterable", allowLoss: "boolean" }, "removal");
  const mods = new Set(listOf(removal.mods ?? [], "string", ["removal", "mods"]).map((name) => findMod(save, name)));
  const named = listOf(removal.components ?? [], "string", ["removal", "components"]).map(
    (name) => findComponent(save, name).name,
  );
  const types = save.components.filter(({ name, assembly }) => named.includes(name) || mods.has(assembly));
  const systems = save.types.filter(({ isSystem, assembly }) => isSystem && mods.has(assembly));
  const removed: RemovedData[] = [
    ...[...(await measureComponents(save, types))].map(([{ name }, size]) => ({ name, ...size })),
    ...systems.map((type) => ({ name: type.name, bytes: systemSize(save, type) })),
  ];
  if (removed.length === 0) return { save, removed, notes: [] };
  refuseRemovingTargets(save, types);

  const notes = [
    ...(types.some(({ assembly }) => isGameAssembly(assembly))
      ? ["the game expects its own components, and may fail without one"]
      : []),
    WHAT_REMAINS,
  ];
  if (!removal.allowLoss) {
    const largestFirst = removed.toSorted(
      (a, b) => (b.bytes ?? 0) - (a.bytes ?? 0) || (b.entities ?? 0) - (a.entities ?? 0),
    );
    throw new PathpackError("loss", `this would remove ${listSome(largestFirst.map(describeRemoved), 6)}`, {
      advice: (spell) =>
        `${notes.join("; ")}; ${spell({ option: "allowLoss" })} removes ${removed.length > 1 ? `all ${removed.length}` : "it"}`,
    });
  }
  const retyped = new Map([...types, ...systems].map((type) => [type, undefined]));
  return { save: await withTypes(save, { retyped }), removed, notes };
}

export function describeRemoved({ name, entities, bytes }: RemovedData): string {
  const parts = [
    entities === undefined ? "a system" : plural(entities, "entity", "entities"),
    bytes !== null && plural(bytes, "byte"),
  ];
  return `${name} (${parts.filter(Boolean).join(", ")})`;
}

function findMod(save: Save, name: string): string | undefined {
  const all = [...new Set(save.types.flatMap(({ assembly }) => assembly ?? []))];
  const wanted = name.trim().replace(/\.dll$/i, "");
  const mod = all.find((known) => known === name) ?? all.find((known) => known.toLowerCase() === wanted.toLowerCase());
  if (mod && !isGameAssembly(mod)) return mod;
  if (mod) throw new PathpackError("refused", `${quote(mod)} is part of the game, not a mod`);
  const mods = all.filter((known) => !isGameAssembly(known));
  throw new PathpackError("not-found", `the save has no data of a mod ${quote(name)}`, {
    hint: mods.length > 0 ? didYouMean(wanted, mods) : "it has none of any mod",
  });
}
