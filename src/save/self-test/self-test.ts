// Tests pathpack's reading of the format against a save. The result names no city, file, mod or place.

import { type ByteInput, sourceOf } from "../../base/byte-source.js";
import { equalBytes, viewOf } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import type { Installation } from "../../base/installation.js";
import { formatCount, plural } from "../../base/wording.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { isGameAssembly, openNameOf } from "../../layout/type-name.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { decodePathBuffers, encodePathBuffers } from "../../pathfind/raw/codec.js";
import { BlockScan, PATH_COMPONENTS } from "../check/scan.js";
import type { Block } from "../ecs/blocks.js";
import { LayoutBlock } from "../ecs/layout-block.js";
import { type ComponentType, hasComponent } from "../ecs/tables.js";
import { gameLayouts } from "../game-layouts.js";
import { checkBlockRows } from "../limits.js";
import { type InstalledLayouts, installedLayouts } from "../mods/installed.js";
import { checksumErrors, refuseIfDamaged } from "../package/checksums.js";
import { withFreshIds } from "../package/ids.js";
import { findingsOf } from "../paths/check.js";
import { CURVE, LANE, type OwnerKind } from "../paths/names.js";
import { patchSave } from "../paths/patch.js";
import { readPaths, SavePaths } from "../paths/paths.js";
import { type OpenOptions, openSave, type Save } from "../save.js";

export interface SelfTestStep {
  step: string;
  passed: boolean;
  detail: string;
}

/**
 * Reads only: the edit that it tries stays in memory. The steps `components` and `systems`
 * never fail, since a newer game may change any.
 *
 * @example
 * for (const { step, passed, detail } of await selfTestSave(file)) console.log(passed ? "ok" : "FAILED", step, detail);
 */
export async function selfTestSave(
  input: ByteInput,
  options?: OpenOptions,
  installation?: Installation,
): Promise<SelfTestStep[]> {
  const source = sourceOf(input);
  const steps: SelfTestStep[] = [];
  const report = (step: string, [passed, detail]: StepOutcome): void => void steps.push({ step, passed, detail });
  const run = async (step: string, work: () => Promise<StepOutcome>): Promise<void> => {
    const outcome = await orError(work());
    report(step, outcome instanceof PathpackError ? [false, anonymous(outcome)] : outcome);
  };

  const save = await orError(openSave(source, options));
  if (save instanceof PathpackError) return [{ step: "open", passed: false, detail: anonymous(save) }];
  report("open", describeSave(save));
  if (save.package) await run("checksums", () => refuseIfDamaged(save).then(() => [true, "all match"]));

  // The other components are read even if the paths cannot be, since that is when the report matters most.
  const read = await orError(readPaths(save, { keepGoing: true }));
  const paths = read instanceof PathpackError ? new SavePaths(save) : read;
  const layouts = await gameLayouts();
  const lanes = new LaneCount(save, layouts);
  const scan = await orError(BlockScan.run(paths, { layouts, depth: "sizes", onFit: (block) => lanes.add(block) }));
  const unreadable = scan instanceof PathpackError ? scan : scan.unreadable[0]?.error;
  report("blocks", unreadable ? [false, anonymous(unreadable)] : [true, plural(save.archetypes.length, "archetype")]);
  if (scan instanceof PathpackError) return steps;
  for (const step of ["components", "systems"] as const) report(step, [true, describeFit(scan, step)]);
  if (installation) await run("installed", () => fitWithInstalled(paths, installation));
  report("paths", read instanceof PathpackError ? [false, anonymous(read)] : describePaths(paths));
  if (read !== paths || paths.incomplete) return steps;

  await run("round trip", async () => reencode(paths));
  const problems = [...scan.unreadable, ...scan.misfits].filter(({ component = "" }) => PATH_COMPONENTS.has(component));
  await run("findings", async () => describeFindings(await findingsOf(paths, scan, problems)));
  report("lanes", lanes.outcome());
  await run("edit", () => trialEdit(paths));
  return steps;
}

async function fitWithInstalled(paths: SavePaths, installation: Installation): Promise<StepOutcome> {
  const { library: layouts, game } = await installedLayouts(paths.save, installation, { game: true });
  if (layouts.own.length === 0 && !game) return [true, "neither the game nor a mod of this save was found"];
  return [true, describeInstalled(await BlockScan.run(paths, { layouts, depth: "sizes" }), game)];
}

/** A wrong argument is the caller's, and no result of the test. */
function orError<T>(work: Promise<T>): Promise<T | PathpackError> {
  return work.catch((error: unknown) => {
    if (error instanceof PathpackError && error.code !== "usage") return error;
    throw error;
  });
}

function reencode({ groups, save }: SavePaths): StepOutcome {
  const { version, options } = save;
  const into = new PathBuffers();
  const differing = groups.filter(({ bytes }) => {
    const own = decodePathBuffers(bytes, { version, lenient: options.lenient, into });
    return !equalBytes(encodePathBuffers(own, { version }), bytes);
  });
  return differing.length > 0 ? [false, `${plural(differing.length, "block")} differ`] : [true, "the same bytes"];
}

/** One path of each kind of owner, from the archetype that is the quickest to compress again. */
async function trialEdit(paths: SavePaths): Promise<StepOutcome> {
  const largestFirst = paths.groups
    .filter(({ rows }) => rows.count > 0)
    .sort((a, b) => b.bytes.length - a.bytes.length);
  const entities = new Map<OwnerKind, number>(largestFirst.map(({ owner, rows }) => [owner, rows.entityAt(0)]));
  const { save, changes } = await patchSave(paths.save, { select: { entities: entities.values() }, repath: true });
  const copy = (await withFreshIds(save)).save;
  const [error] = await checksumErrors(copy.package, copy.codecs);
  if (error) throw error;
  return [true, `${plural(changes.length, "path")} changed in memory and read back`];
}

// In metres from the middle. Mods enlarge the map to 229 km across, and outside connections lie a little beyond it.
const MAP_REACH = 131_072;
const MAX_HEIGHT = 14_336;
// A curve is four points, each an x, a height and a z.
const POINT_SIZE = 12;
const CURVE_SIZE = 4 * POINT_SIZE;

class LaneCount {
  private onMap = 0;

  constructor(
    private readonly save: Save,
    private readonly layouts: LayoutLibrary,
  ) {}

  /** Takes any block that fits its layout. */
  add(block: Block): void {
    const layout =
      block.type.name === CURVE && hasComponent(block.archetype, LANE) && this.layouts.layoutFor(block.type);
    if (!layout) return;
    checkBlockRows(this.save, block);
    this.onMap += countOnMap(viewOf(new LayoutBlock(this.save, block, layout).data));
  }

  outcome(): StepOutcome {
    const lanes = this.save.archetypesWith(LANE).filter((archetype) => hasComponent(archetype, CURVE));
    const total = lanes.reduce((sum, { entityCount }) => sum + entityCount, 0);
    return [this.onMap === total, `${formatCount(this.onMap)} of ${formatCount(total)} lie on the map`];
  }
}

function countOnMap(curves: DataView): number {
  let count = 0;
  for (let start = 0, end = curves.byteLength; start + CURVE_SIZE <= end; start += CURVE_SIZE) {
    let at = start;
    while (at < start + CURVE_SIZE && isOnMap(curves, at)) at += POINT_SIZE;
    if (at === start + CURVE_SIZE) count++;
  }
  return count;
}

function isOnMap(points: DataView, at: number): boolean {
  return (
    Math.abs(points.getFloat32(at, true)) <= MAP_REACH &&
    Math.abs(points.getFloat32(at + 4, true)) <= MAX_HEIGHT &&
    Math.abs(points.getFloat32(at + 8, true)) <= MAP_REACH
  );
}

export type StepOutcome = [passed: boolean, detail: string];

function describeSave({ version, header, entityCount, trailingSize, source }: Save): StepOutcome {
  const tags = header.formatTags ? plural(header.formatTags.length, "tag") : "no tag list";
  const parts = [`${version}`, tags, plural(entityCount, "entity", "entities"), `${Math.round(source.size / 1e6)} MB`];
  if (trailingSize > 0) parts.push(plural(trailingSize, "trailing byte"));
  return [trailingSize === 0, parts.join(", ")];
}

/** The size of a block that does not fit is given, since it mostly tells what a new build has added. */
function describeFit({ known, unknown, misfits }: BlockScan, what: "components" | "systems"): string {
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

function describeInstalled(scan: BlockScan, game: InstalledLayouts["game"]): string {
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

function describePaths({ buffers, problems }: SavePaths): StepOutcome {
  if (problems.length > 0) return [false, `${problems[0].component}: ${anonymous(problems[0].error)}`];
  return [true, `${plural(buffers.length, "path")}, ${plural(buffers.elementCount, "element")}`];
}

function describeFindings(findings: readonly Finding[]): StepOutcome {
  const counts = new Map<string, number>();
  for (const { rule } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  const detail = [...counts].map(([rule, count]) => `${rule} ${formatCount(count)}`).join(", ");
  return [findings.every(({ severity }) => severity !== "error"), detail || "none"];
}

/** Text from a file is always quoted in a reason, and the names of mods' types appear only in paths. */
function anonymous({ code, reason, offset, expected, found, path }: PathpackError): string {
  const field = path && /^(archetype |buffers|elements|Game\.)/.test(path) ? path : undefined;
  const parts = Object.entries({ byte: offset, field, expected, found }).filter(([, value]) => value !== undefined);
  return [`${code}: ${reason}`, ...parts.map((pair) => pair.join(" "))].join(", ").replace(/".*"/s, '"..."');
}
