import { checkMembers, checkOptions, listOf } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import { checkSectionFile, type PathSectionFile } from "../files/read-file.js";
import { finding } from "../findings.js";
import { GROUP_GAME_TITLES, GROUP_GAMES, type GroupGame } from "../group.js";
import { buildGraph } from "./build-graph.js";
import type { GroupGraph } from "./graph.js";
import { type PlacedGroup, type PlacingOptions, placeGroups } from "./place.js";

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
    findings.push(finding("warning", "ignored-section", { file: name, line: section.lines[0] }, message));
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
