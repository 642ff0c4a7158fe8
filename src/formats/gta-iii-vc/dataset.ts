import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { formatCount, plural } from "../../base/wording.js";
import type { PathGraph } from "../../graph/graph.js";
import { convertToViceCity } from "../../gta/iii-vc/convert.js";
import { diffPathSections } from "../../gta/iii-vc/diff.js";
import { shortNames } from "../../gta/iii-vc/export/file-names.js";
import type { GroupExport } from "../../gta/iii-vc/export/to-text.js";
import { GroupLoader, type InputLimits } from "../../gta/iii-vc/files/load.js";
import { type PathSectionFile, refuseUnreadable } from "../../gta/iii-vc/files/read-file.js";
import { GROUP_RULES } from "../../gta/iii-vc/findings.js";
import { GROUP_GAME_TITLES, type GroupGame, isSanAndreas } from "../../gta/iii-vc/group.js";
import { limitFindings, worldFindings } from "../../gta/iii-vc/world/check.js";
import type { WorldExternal } from "../../gta/iii-vc/world/graph.js";
import { joinableExternals, type WorldSource } from "../../gta/iii-vc/world/join.js";
import type { GroupLimits } from "../../gta/iii-vc/world/limits.js";
import { type GroupWorldSummary, summarizeGroupWorld } from "../../gta/iii-vc/world/summary.js";
import { groupWorldGraph } from "../../gta/iii-vc/world/to-graph.js";
import { buildGroupWorld, type GroupWorld, gameOfFiles, readingFindings } from "../../gta/iii-vc/world/world.js";
import type { Scene } from "../../view/scene.js";
import { spellFlag } from "../flag-advice.js";
import type { Dataset, Destination, Difference, Edit, Report, Request } from "../format.js";
import type { Options } from "../options.js";
import { figureLines, tableLines } from "../report.js";
import { groupDecoders, limitsFrom, statedGame } from "./export.js";
import { patchFiles } from "./patch.js";
import { worldScene } from "./scene.js";

export { encode } from "./export.js";

const NOTES_PER_RULE = 3;

export async function open(request: Request): Promise<Dataset> {
  const loader = new GroupLoader(request.host, limitsFrom(request.options, "vc"), request.inputs);
  for (const input of request.inputs) await loader.add(input);
  return new GroupDataset(request, loader);
}

class GroupDataset implements Dataset {
  /** Undefined if the input could be either game's. */
  private readonly game: GroupGame | undefined;
  private readonly limits: GroupLimits & InputLimits;
  private built: GroupWorld | undefined;

  readonly decode: Dataset["decode"];
  readonly rules = Object.keys(GROUP_RULES);

  constructor(
    private readonly request: Request,
    private readonly loader: GroupLoader,
  ) {
    this.decode = groupDecoders(() => this.export(), request.host);
    this.game = gameOfFiles(loader.files, statedGame(request.options) ?? loader.game);
    this.limits = limitsFrom(request.options, this.game ?? "vc");
  }

  /** The graphs that the game would build. Throws if a file cannot be read, and notes what the game would misread. */
  world(): GroupWorld {
    if (this.built) return this.built;
    this.files();
    this.built = this.build();
    this.note(this.built.findings);
    return this.built;
  }

  async info(): Promise<Report> {
    return worldReport(summarizeGroupWorld(this.world(), this.limits));
  }

  async check(): Promise<Finding[]> {
    return this.findingsOf(this.build());
  }

  remedy(rule: string): string | undefined {
    const [external] = rule === "open-external" ? joinableExternals(this.source()) : [];
    return external && `${joinFlag(external)} -o OUT`;
  }

  async diff(other: Dataset): Promise<Difference[]> {
    return diffPathSections(this.files(), (other as GroupDataset).files());
  }

  async patch(destination: Destination): Promise<Edit> {
    return patchFiles(this.files(), this.source(), this.request, destination);
  }

  async convert(output: string): Promise<Edit> {
    return convertWorld(this.world(), this.request.options, output);
  }

  async graph(): Promise<PathGraph> {
    return groupWorldGraph(this.world());
  }

  async scene(withFindings: boolean): Promise<Scene> {
    const world = this.world();
    if (!withFindings) return worldScene(world, []);
    const joinable = [...joinableExternals(this.source())];
    const withOwnJoin = (finding: Finding): Finding => {
      const isOwn = ({ file, line, position: { x, y, z } }: WorldExternal): boolean =>
        [file, line, x, y, z].join() === [finding.file, finding.line, finding.position].join();
      const external = finding.rule === "open-external" && joinable.find(isOwn);
      return external ? { ...finding, mendWith: joinFlag(external) } : finding;
    };
    return worldScene(world, this.findingsOf(world).map(withOwnJoin));
  }

  private source(): WorldSource {
    const { files, dynamicModels, incomplete } = this.loader;
    const options = {
      game: this.game ?? "vc",
      dynamicModels,
      incomplete,
      maxPlacedGroups: this.limits["input-groups"],
    };
    return { files, limits: this.limits, build: (edited) => buildGroupWorld(edited, options) };
  }

  private findingsOf(world: GroupWorld): Finding[] {
    return [...this.loader.findings, ...worldFindings(world, this.limits, spellFlag)];
  }

  private export(): GroupExport {
    const files = this.files();
    const game = this.assumedGame();
    const names = shortNames(files);
    const named = files.map((file, index) => ({ ...file, name: names[index] }));
    // The groups of another game are those that GTA III skips in an .ipl.
    const own = named.filter((file) => file.game === game || (!file.game && files.length === 1));
    if (!own.some(({ groups }) => groups.length > 0)) this.request.host.note("there are no path groups here");
    return { game, files: own };
  }

  private assumedGame(): GroupGame {
    if (this.game) return this.game;
    this.request.host.note(
      "nothing here tells GTA III from Vice City, so Vice City is assumed; --game iii changes that",
    );
    return "vc";
  }

  /** Each file once. Only `check` goes on past a group that cannot be read. */
  private files(): PathSectionFile[] {
    const files = [...new Set(this.loader.files)];
    const read = files.map((file) => ({ name: file.name, findings: readingFindings(file, this.game) }));
    read.forEach(refuseUnreadable);
    this.note([...this.loader.findings, ...read.flatMap(({ findings }) => findings)]);
    return files;
  }

  private build(): GroupWorld {
    const { host } = this.request;
    this.assumedGame();
    const { files, build } = this.source();
    const world = build(files);
    const groups = files.flatMap((file) => file.groups);
    if (groups.length > 0 && world.placed.length === 0) {
      const message = "no inst line places these groups, so the world is empty, and has no joins or limits to judge";
      const remedy = "add the .ipl files, or name the game's .dat";
      host.coverage.add({ rule: "not-given", name: "placements", message, remedy, asked: false });
    }
    if (files.some((file) => isSanAndreas(file.groups))) {
      host.note("13 fields mark a San Andreas leftover, which that game never loads; Vice City's rules are used");
    }
    return world;
  }

  private note(findings: readonly Finding[]): void {
    const counts = new Map<string, number>();
    for (const { rule, file, line, message } of findings) {
      const count = (counts.get(rule) ?? 0) + 1;
      counts.set(rule, count);
      if (count <= NOTES_PER_RULE) this.request.host.note(`${file}:${line}: ${message}`);
    }
    for (const [rule, count] of counts) {
      const more = count - NOTES_PER_RULE;
      if (more > 0) this.request.host.note(`${formatCount(more)} more of ${rule}; check --all lists them`);
    }
  }
}

function worldReport(summary: GroupWorldSummary): Report {
  const { game, files, groups, vehicle, pedestrian, limits } = summary;
  const rows = [
    ["placed groups", "placedGroups"],
    ["nodes", "nodes"],
    ["links", "links"],
    ["joins", "joins"],
    ["open externals", "openExternals"],
    ["connected parts", "components"],
  ] as const;
  const lines = [
    `${GROUP_GAME_TITLES[game]} paths`,
    ...figureLines({
      files,
      groups,
      "water nodes": game === "vc" ? vehicle.waterNodes : undefined,
      "dead-end nodes": vehicle.deadEnds,
      "one-way links": vehicle.oneWayLinks,
    }),
    ...tableLines(
      ["", "vehicle", "pedestrian"],
      rows.map(([title, key]) => [title, vehicle[key], pedestrian[key]]),
    ),
    ...tableLines(
      ["limit", "used", "allowed", "headroom", "counts"],
      limits.map(({ name, used, limit, headroom, counts }) => [
        name,
        used,
        limit,
        headroom,
        headroom < 0 ? `${counts} (over)` : counts,
      ]),
    ),
  ];
  return { json: { format: "gta-iii-vc", ...summary }, lines };
}

function convertWorld(source: GroupWorld, options: Options, output: string): Edit {
  if (/\.(json|ndjson|csv|xml|ynd|dat)$/i.test(output)) {
    throw new PathpackError("usage", "convert writes a Vice City .ipl", { hint: "decode writes JSON, NDJSON and CSV" });
  }
  const { bytes, world, losses } = convertToViceCity(source, output);
  const summary = summarizeGroupWorld(world);
  const figures = (["vehicle", "pedestrian"] as const).map((graph) => {
    const { nodes, links, joins } = summary[graph];
    return `  ${graph}: ${plural(nodes, "node")}, ${plural(links, "link")}, ${plural(joins, "join")}`;
  });
  const [excess, ...more] = limitFindings(world, limitsFrom(options, "vc"), spellFlag);
  const report = [
    `${plural(summary.groups, "detached group")} for Vice City, with speed 0, no flags and spawn rate 1`,
    ...figures,
    "not carried over:",
    ...losses.map((loss) => `  ${loss}`),
    ...(excess
      ? [`over Vice City's limits: ${excess.message}${more.length > 0 ? ` (check lists ${more.length} more)` : ""}`]
      : []),
  ];
  return { report, files: [{ path: output, content: bytes }] };
}

function joinFlag({ file, line }: WorldExternal): string {
  const place = `${file}:${line}`;
  return `--join ${/^[\w./:-]+$/.test(place) ? place : `"${place}"`}`;
}
