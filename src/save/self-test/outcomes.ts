// The wording of a self-test. Nothing here may name a city, a file or a mod.

import type { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { formatCount, plural } from "../../base/wording.js";
import { isGameAssembly, openNameOf } from "../../layout/type-name.js";
import type { BlockScan } from "../check/scan.js";
import type { ComponentType } from "../ecs/tables.js";
import type { InstalledLayouts } from "../mods/installed.js";
import type { SavePaths } from "../paths/paths.js";
import type { Save } from "../save.js";

export type StepOutcome = [passed: boolean, detail: string];

export function describeSave({ version, header, entityCount, trailingSize, source }: Save): StepOutcome {
  const tags = header.formatTags ? plural(header.formatTags.length, "tag") : "no tag list";
  const parts = [`${version}`, tags, plural(entityCount, "entity", "entities"), `${Math.round(source.size / 1e6)} MB`];
  if (trailingSize > 0) parts.push(plural(trailingSize, "trailing byte"));
  return [trailingSize === 0, parts.join(", ")];
}

/** The size of a block that does not fit is given, since it mostly tells what a new build has added. */
export function describeFit({ known, unknown, misfits }: BlockScan, what: "components" | "systems"): string {
  const isGames = ({ assembly, isSystem = false }: ComponentType): boolean =>
    assembly !== undefined && isGameAssembly(assembly) && isSystem === (what === "systems");
  // A generic type's arguments can be a mod's.
  const nameOf = ({ name }: ComponentType): string => openNameOf(name);
  const misfitOf = new Map(misfits.filter(({ type }) => isGames(type)).map((misfit) => [misfit.type, misfit]));
  const wrong = [...misfitOf.values()].map(({ type, bytes, entities }) =>
    type.isSystem
      ? `${nameOf(type)} (${plural(bytes, "byte")})`
      : `${nameOf(type)} (kind ${type.kind}, ${plural(bytes, "byte")} for ${formatCount(entities)})`,
  );
  const strangers = [...unknown.keys()].filter(isGames).map(nameOf);
  const total = [...known].filter(isGames).length;
  return [
    `${formatCount(total - wrong.length)} of ${formatCount(total + strangers.length)} of the game's fit`,
    ...(wrong.length > 0 ? [`not ${wrong.sort().join(", ")}`] : []),
    ...(strangers.length > 0 ? [`no layout for ${strangers.sort().join(", ")}`] : []),
  ].join("; ");
}

export function describeInstalled(scan: BlockScan, game: InstalledLayouts["game"]): string {
  const ofMods = [...scan.known, ...scan.unknown.keys()].filter(({ assembly }) => !isGameAssembly(assembly));
  const fitting = ofMods.filter((type) => scan.known.has(type) && !scan.misfits.some((misfit) => misfit.type === type));
  const ofGame = game
    ? [
        `game ${game.build ?? "of an unknown build"}`,
        ...(["components", "systems"] as const).map((what) => `${what}: ${describeFit(scan, what)}`),
      ]
    : ["the game was not found"];
  return [...ofGame, `mods' types: ${formatCount(fitting.length)} of ${formatCount(ofMods.length)} fit`].join("; ");
}

export function describePaths({ buffers, problems }: SavePaths): StepOutcome {
  if (problems.length > 0) return [false, `${problems[0].component}: ${anonymous(problems[0].error)}`];
  return [true, `${plural(buffers.length, "path")}, ${plural(buffers.elementCount, "element")}`];
}

export function describeFindings(findings: readonly Finding[]): StepOutcome {
  const counts = new Map<string, number>();
  for (const { rule } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  const detail = [...counts].map(([rule, count]) => `${rule} ${formatCount(count)}`).join(", ");
  return [findings.every(({ severity }) => severity !== "error"), detail || "none"];
}

/** Text from a file is always quoted in a reason, and the names of mods' types appear only in paths. */
export function anonymous({ code, reason, offset, expected, found, path }: PathpackError): string {
  const field = path && /^(archetype |buffers|elements|Game\.)/.test(path) ? path : undefined;
  const parts = Object.entries({ byte: offset, field, expected, found }).filter(([, value]) => value !== undefined);
  return [`${code}: ${reason}`, ...parts.map((pair) => pair.join(" "))].join(", ").replace(/".*"/s, '"..."');
}
