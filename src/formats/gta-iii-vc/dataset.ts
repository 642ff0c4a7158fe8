import { checkGroupWorld } from "../../gta/iii-vc/check.js";
import type { GroupGame } from "../../gta/iii-vc/group.js";
import { type GroupLimits, groupLimitsOf } from "../../gta/iii-vc/limits.js";
import { type PathSectionFile, refuseUnreadable } from "../../gta/iii-vc/read-file.js";
import { summarizeGroupWorld } from "../../gta/iii-vc/summary.js";
import { buildGroupWorld, type GroupWorld, gameOfFiles } from "../../gta/iii-vc/world.js";
import type { Finding } from "../../serialization/finding.js";
import { formatCount } from "../../serialization/text.js";
import type { Dataset, Report, Request } from "../format.js";
import type { Options } from "../options.js";
import { worldReport } from "./info.js";
import { INPUT_LIMITS, type InputLimits, Loader } from "./load.js";

const NOTES_PER_RULE = 3;

export async function open(request: Request): Promise<GroupDataset> {
  const loader = new Loader(request.host, limitsFrom(request.options, "vc"));
  for (const input of request.inputs) await loader.add(input);
  return new GroupDataset(request, loader);
}

export class GroupDataset implements Dataset {
  /** Undefined if the input could be either game's. */
  private readonly game: GroupGame | undefined;
  private readonly limits: GroupLimits & InputLimits;
  private built: GroupWorld | undefined;

  readonly decode = {};

  constructor(
    private readonly request: Request,
    private readonly loader: Loader,
  ) {
    this.game = gameOfFiles(loader.files, request.options.choice("game", ["iii", "vc"]) ?? loader.game);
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
    return [...this.loader.findings, ...checkGroupWorld(this.build(), this.limits)];
  }

  /** Each file once. Only `check` goes on past a group that cannot be read. */
  private files(): PathSectionFile[] {
    const files = [...new Set(this.loader.files)];
    files.forEach(refuseUnreadable);
    this.note([...this.loader.findings, ...files.flatMap((file) => file.findings)]);
    return files;
  }

  private build(): GroupWorld {
    const { files, dynamicModels, incomplete } = this.loader;
    const { host } = this.request;
    const maxPlacedGroups = this.limits["input-groups"];
    const world = buildGroupWorld(files, { game: this.game, dynamicModels, incomplete, maxPlacedGroups });
    const groups = files.flatMap((file) => file.groups);
    if (!this.game)
      host.note("nothing here tells GTA III from Vice City, so Vice City is assumed; --game iii changes that");
    if (groups.length > 0 && world.placed.length === 0) {
      host.note("no inst line places these groups, so the world is empty; add the .ipl files, or name the game's .dat");
    }
    if (groups.some(({ nodes }) => nodes[0].extra !== undefined)) {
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

function limitsFrom(options: Options, game: GroupGame): GroupLimits & InputLimits {
  return options.limits({ ...groupLimitsOf(game), ...INPUT_LIMITS });
}
