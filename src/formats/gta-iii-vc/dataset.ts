import type { Finding } from "../../base/finding.js";
import { formatCount } from "../../base/wording.js";
import type { PathGraph } from "../../graph/graph.js";
import { diffPathSections } from "../../gta/iii-vc/diff.js";
import type { GroupExport } from "../../gta/iii-vc/export/to-text.js";
import { type PathSectionFile, refuseUnreadable } from "../../gta/iii-vc/files/read-file.js";
import { GROUP_RULES } from "../../gta/iii-vc/findings.js";
import { type GroupGame, isSanAndreas } from "../../gta/iii-vc/group.js";
import { worldFindings } from "../../gta/iii-vc/world/check.js";
import type { GroupLimits } from "../../gta/iii-vc/world/limits.js";
import { summarizeGroupWorld } from "../../gta/iii-vc/world/summary.js";
import { groupWorldGraph } from "../../gta/iii-vc/world/to-graph.js";
import { buildGroupWorld, type GroupWorld, gameOfFiles, readingFindings } from "../../gta/iii-vc/world/world.js";
import type { Scene } from "../../view/scene.js";
import { spellFlag } from "../flag-advice.js";
import type { Dataset, Destination, Difference, Edit, Report, Request } from "../format.js";
import { convertWorld } from "./convert.js";
import { groupDecoders, shortNames, statedGame } from "./export.js";
import { worldReport } from "./info.js";
import { patchFiles } from "./patch/files.js";
import { joinAdvice, type Site } from "./patch/join.js";
import { type InputLimits, Loader, limitsFrom } from "./read/load.js";
import { ModFiles } from "./read/mod-files.js";
import { worldScene } from "./scene.js";

export { encode } from "./encode.js";

const NOTES_PER_RULE = 3;

export async function open(request: Request): Promise<Dataset> {
  const loader = new Loader(request.host, limitsFrom(request.options, "vc"), new ModFiles(request.inputs));
  for (const input of request.inputs) await loader.add(input);
  return new GroupDataset(request, loader);
}

class GroupDataset implements Dataset {
  /** Undefined if the input could be either game's. */
  private readonly game: GroupGame | undefined;
  private readonly limits: GroupLimits & InputLimits;
  private built: GroupWorld | undefined;

  readonly decode: Dataset["decode"];
  readonly rules = GROUP_RULES;

  constructor(
    private readonly request: Request,
    private readonly loader: Loader,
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
    return rule === "open-external" ? joinAdvice(this.site()) : undefined;
  }

  async diff(other: Dataset): Promise<Difference[]> {
    return diffPathSections(this.files(), (other as GroupDataset).files());
  }

  async patch(destination: Destination): Promise<Edit> {
    return patchFiles(this.files(), this.site(), this.request, destination);
  }

  async convert(output: string): Promise<Edit> {
    return convertWorld(this.world(), this.request.options, output);
  }

  async graph(): Promise<PathGraph> {
    return groupWorldGraph(this.world());
  }

  async scene(withFindings: boolean): Promise<Scene> {
    const world = this.world();
    return worldScene(world, withFindings ? this.findingsOf(world) : []);
  }

  private site(): Site {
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
    const { files, build } = this.site();
    const world = build(files);
    const groups = files.flatMap((file) => file.groups);
    if (groups.length > 0 && world.placed.length === 0) {
      host.note("no inst line places these groups, so the world is empty; add the .ipl files, or name the game's .dat");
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
