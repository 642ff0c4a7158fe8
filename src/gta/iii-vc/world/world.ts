// Files become a world: their groups are placed, and then joined into the two graphs.

import { checkMembers, checkOptions, listOf } from "../../../base/arguments.js";
import { PathpackError, raiseLimit } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import type { Vector3 } from "../../../serialization/interfaces.js";
import {
  checkSectionFile,
  type ModelPlacement,
  type PathSectionFile,
  type Pose,
  transformOf,
} from "../files/read-file.js";
import { finding, type GroupRule, type SourceLine } from "../findings.js";
import { FILE_UNITS, GROUP_GAME_TITLES, GROUP_GAMES, type GroupGame, graphOf, type PathGroup } from "../group.js";
import { buildGraph } from "./build-graph.js";
import type { GroupGraph, PlacedGroup } from "./graph.js";

/** What the game has after loading these files, with its limits lifted. */
export interface GroupWorld {
  readonly game: GroupGame;
  readonly files: readonly PathSectionFile[];
  readonly placed: readonly PlacedGroup[];
  /** Roads and water. */
  readonly vehicle: GroupGraph;
  readonly pedestrian: GroupGraph;
  /** What placing the groups brought up. */
  readonly findings: readonly Finding[];
}

export interface GroupWorldOptions extends PlacingOptions {
  /** Default: what the files show, or else Vice City. */
  game?: GroupGame;
}

/**
 * Places the groups and joins them as the game does. The files are in load order, on which joins depend.
 * @example
 * const { vehicle, pedestrian } = buildGroupWorld([readPathSections(bytes, { name: "paths.ipl" })]);
 */
export function buildGroupWorld(inOrder: readonly PathSectionFile[], options: GroupWorldOptions = {}): GroupWorld {
  const files = listOf(inOrder, "object", "files");
  for (const file of files) checkSectionFile(file, "files");
  checkOptions(options, { game: GROUP_GAMES, dynamicModels: Set, incomplete: "boolean", maxPlacedGroups: "number" });
  const game = gameOfFiles(files, options.game) ?? "vc";
  const findings: Finding[] = [];
  for (const { name, role, sections } of files) {
    const section = sections.find((candidate) => candidate.name === "path" && candidate.lines.length > 0);
    if (game !== "iii" || role !== "ipl" || !section) continue;
    const message = "GTA III discards the path section of an .ipl file; groups belong in an .ide";
    findings.push(finding("ignored-section", { file: name, line: section.lines[0] }, message));
  }
  const placed = placeGroups(files, game, options, findings);
  const [vehicle, pedestrian] = [buildGraph(placed, "vehicle", game), buildGraph(placed, "pedestrian", game)];
  return { game, files, placed, vehicle, pedestrian, findings };
}

export function checkWorld(world: GroupWorld): void {
  checkMembers(world, { files: "array", placed: "array", vehicle: "object" }, "the result of buildGroupWorld", "world");
}

/** Whether its path sections are of no concern: GTA III skips them, and they are not GTA III groups in the wrong file. */
export function hasForeignPaths({ role, game, sections }: PathSectionFile, reader: GroupGame | undefined): boolean {
  return reader === "iii" && role === "ipl" && game !== "iii" && sections.some(({ name }) => name === "path");
}

/** What reading the file brought up, without errors in text that this game never reads. */
export function readingFindings(file: PathSectionFile, game: GroupGame | undefined): readonly Finding[] {
  return hasForeignPaths(file, game) ? file.findings.filter(({ severity }) => severity !== "error") : file.findings;
}

/** Undefined if the files could be either game's. Throws if they are of both, or not of the `stated` one. */
export function gameOfFiles(files: readonly PathSectionFile[], stated?: GroupGame): GroupGame | undefined {
  const first = files.find((file) => file.game);
  const game = stated ?? first?.game;
  // GTA III skips whatever an .ipl's path section holds.
  const other = files.find((file) => file.game && file.game !== game && !(game === "iii" && file.role === "ipl"));
  if (game && other?.game) {
    throw new PathpackError("ambiguous", "these groups are another game's", {
      file: other.name,
      line: other.groups[0]?.line,
      expected: `${GROUP_GAME_TITLES[game]} groups${stated ? "" : `, as in ${first?.name}`}`,
      found: `${GROUP_GAME_TITLES[other.game]} groups`,
    });
  }
  return game ?? (files.some((file) => file.placements.some(({ hasInterior }) => hasInterior)) ? "vc" : undefined);
}

export interface PlacingOptions {
  /** The names from `object.dat`, in lower case. */
  dynamicModels?: ReadonlySet<string>;
  /** Whether files are missing that may define models. Then a model need not be defined to be placed. */
  incomplete?: boolean;
  maxPlacedGroups?: number;
}

export const MAX_PLACED_GROUPS = 100_000;

type DefinedGroup = Pick<PlacedGroup, "group" | "file">;

export function isAttached(game: GroupGame, file: PathSectionFile, group: PathGroup): boolean {
  return file.role !== "ipl" && (game === "iii" || group.modelId !== -1);
}

/** In the game's order: placements first, then detached groups. */
function placeGroups(
  files: readonly PathSectionFile[],
  game: GroupGame,
  options: PlacingOptions,
  findings: Finding[],
): PlacedGroup[] {
  const byModel = groupsByModel(files, game, findings);
  dropPathlessModels(byModel, files, options, findings);
  const placed: PlacedGroup[] = [];
  const add = (entry: DefinedGroup, placement?: SourceLine, pose?: Pose): void => {
    if (placed.length >= (options.maxPlacedGroups ?? MAX_PLACED_GROUPS)) {
      throw new PathpackError("limit", "the world has too many groups to build", {
        ...(placement ?? { file: entry.file, line: entry.group.line }),
        expected: `at most ${placed.length}`,
        advice: raiseLimit({ option: "maxPlacedGroups", limit: "input-groups", value: 2 * placed.length + 1 }),
      });
    }
    placed.push({ ...entry, placement, positions: positionsOf(entry.group, pose) });
  };
  for (const file of files) {
    for (const placement of file.placements) {
      const entries = byModel.get(placement.modelId);
      if (!entries?.some(({ group }) => group.nodes[0].type !== "null")) continue;
      const where = { file: file.name, line: placement.line };
      const problem = placementProblem(placement, game);
      if (problem) findings.push(finding(placement.pose ? "game-misreads" : "bad-placement", where, problem));
      for (const entry of placement.pose ? entries : []) add(entry, where, placement.pose);
    }
  }
  for (const file of game === "vc" ? files : []) {
    for (const group of file.groups) if (!isAttached(game, file, group)) add({ group, file: file.name });
  }
  return placed;
}

function groupsByModel(
  files: readonly PathSectionFile[],
  game: GroupGame,
  findings: Finding[],
): Map<number, DefinedGroup[]> {
  const byModel = new Map<number, DefinedGroup[]>();
  for (const file of files) {
    for (const group of file.groups.filter((candidate) => isAttached(game, file, candidate))) {
      const entries = byModel.get(group.modelId) ?? [];
      const earlier = entries.find((entry) => graphOf(entry.group.kind) === graphOf(group.kind));
      if (earlier) {
        const message = `model ${group.modelId} already has a ${graphOf(group.kind)} group, at ${earlier.file}:${earlier.group.line}; this one replaces it`;
        findings.push(finding("duplicate-group", { file: file.name, line: group.line }, message));
      }
      byModel.set(group.modelId, [...entries.filter((entry) => entry !== earlier), { group, file: file.name }]);
    }
  }
  return byModel;
}

function dropPathlessModels(
  byModel: Map<number, DefinedGroup[]>,
  files: readonly PathSectionFile[],
  { dynamicModels, incomplete }: PlacingOptions,
  findings: Finding[],
): void {
  const names = new Map(files.flatMap((file) => [...file.models]));
  for (const [id, [{ file, group }]] of byModel) {
    const name = names.get(id);
    const drop = (rule: GroupRule, reason: string): void => {
      findings.push(finding(rule, { file, line: group.line }, `model ${id} ${reason}, so it gets no paths`));
      byModel.delete(id);
    };
    // Input that defines no model at all is an excerpt, whose definitions are elsewhere.
    if (name === undefined && names.size > 0 && !incomplete) drop("undefined-model", "is not defined in these files");
    else if (name && dynamicModels?.has(name.toLowerCase())) drop("dynamic-model", "is listed in object.dat");
  }
}

function placementProblem(
  { pose, hasInterior, hasDecimalCommas }: ModelPlacement,
  game: GroupGame,
): string | undefined {
  if (!pose) return "this inst line lacks a field or has a bad number, so its paths are not placed";
  if (hasDecimalCommas) return "decimal commas: read here as meant, but the game will not read them so";
  if (hasInterior && game === "iii") return "an interior number: read here as meant, but GTA III will take it for x";
  return undefined;
}

// Rounded to f32 as in the games, which also lets a converted world keep every position exactly.
function positionsOf({ nodes }: PathGroup, pose: Pose | undefined): Vector3[] {
  const transform = pose && transformOf(pose);
  const scale = (value: number): number => (pose ? Math.trunc(Math.fround(value)) : value) / FILE_UNITS;
  return nodes.map((node) => {
    const local = { x: scale(node.x), y: scale(node.y), z: scale(node.z) };
    const { x, y, z } = transform ? transform(local) : local;
    return { x: Math.fround(x), y: Math.fround(y), z: Math.fround(z) };
  });
}
