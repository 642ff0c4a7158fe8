import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import type { PathGraph } from "../../../graph/graph.js";
import { hasElementFlags } from "../../../pathfind/components/path-element.js";
import { PATH_RULES } from "../../../pathfind/rules.js";
import { checksumFindings, problemFinding } from "../../../save/check/problems.js";
import { SAVE_LIMITS, saveLimitsOf } from "../../../save/limits.js";
import { checksumErrors } from "../../../save/package/checksums.js";
import { isZip, readPackage } from "../../../save/package/package.js";
import type { SaveFinding } from "../../../save/paths/check-paths.js";
import { PATH_ELEMENT, PATH_INFORMATION, PATH_OWNER } from "../../../save/paths/names.js";
import { readPaths, type SavePaths } from "../../../save/paths/paths.js";
import { absentEntityNotes } from "../../../save/paths/select.js";
import { openSave, type Save } from "../../../save/save.js";
import { saveCodecs } from "../../../save/stream/codecs.js";
import { misfitGaps } from "../../../save/unread.js";
import { PATH_GATES } from "../../../serialization/version.js";
import type { Traffic } from "../../../traffic/model.js";
import type { Scene } from "../../../view/scene.js";
import { spellFlag } from "../../flag-advice.js";
import {
  type Content,
  type Dataset,
  DECODE_FORMS,
  type Destination,
  type Differences,
  type Edit,
  type Report,
  type Request,
} from "../../format.js";
import { type DecodeSource, detailsOfPaths, pathDecoders } from "../decode-rows.js";
import { type Comparable, diffDatasets } from "../diff.js";
import { selectedPaths, selectionFrom } from "../edits.js";
import { flagsOf, refuseStrayFlags } from "../flags.js";
import { type ComponentRows, rowDecoders } from "../rows.js";
import { noteIfNewer } from "../versions.js";
import type { SaveComponent } from "./component.js";

export async function open(request: Request): Promise<Dataset> {
  const { inputs, options, host } = request;
  const { lenient, fromLayouts, component: named, rows } = flagsOf(request);
  const limits = saveLimitsOf(options.limits(SAVE_LIMITS));
  let save: Save;
  try {
    save = await openSave(inputs[0].files[0], { codecs: host.codecs, lenient, ...limits });
  } catch (error) {
    return openDamaged(error, request);
  }
  noteIfNewer(save.version, host);
  if (save.trailingSize > 0)
    host.note(`the last buffer is followed by ${plural(save.trailingSize, "byte")} that the game ignores`);
  // A migration names any number of components, and works on the whole save.
  const name = fromLayouts ? undefined : named;
  const component =
    name === undefined ? undefined : await (await import("./component.js")).namedComponent(save, request, name);
  refuseStrayFlags(request, component?.isPaths ?? true);
  if (rows !== undefined && !component) {
    throw new PathpackError("usage", "--rows needs --component NAME", { hint: "rows of paths go with --paths" });
  }
  return new SaveDataset(save, request, component);
}

/** With a component, the commands that can work on one do so. Without, they work on the paths. */
class SaveDataset implements Comparable {
  readonly decode: Dataset["decode"];
  readonly rules = Object.keys(PATH_RULES);
  readonly diffRules = ["added", "removed", "changed"];
  private findings: readonly SaveFinding[] = [];

  constructor(
    readonly save: Save,
    readonly request: Request,
    private readonly component?: SaveComponent,
  ) {
    this.decode = component
      ? { ...rowDecoders(() => component.load(), request.host), raw: () => component.raw() }
      : this.pathDecoders();
  }

  private pathDecoders(): Dataset["decode"] {
    const { save, request } = this;
    const decoders = pathDecoders(() => this.rows([PATH_ELEMENT]), request.host);
    // Only these forms show a path's state.
    const { table, json, ndjson } = pathDecoders(
      () => this.rows([PATH_ELEMENT, PATH_OWNER, PATH_INFORMATION]),
      request.host,
    );
    const raw = (): Content | Promise<Content> => {
      if (!hasElementFlags(save.version))
        request.host.note(`writing the save's own layout, before ${PATH_GATES.flags}`);
      return decoders.raw?.() ?? [];
    };
    return {
      ...decoders,
      table,
      json,
      ndjson,
      raw,
      geojson: async () => (await import("./map.js")).geoJsonOfSave(await this.readNeeding([PATH_ELEMENT]), request),
    };
  }

  /** What can be read of the paths. The rest is a limit of the result. */
  paths(): Promise<SavePaths> {
    return this.readNeeding([]);
  }

  /** `needed` names the components without which the result is no answer. */
  private async readNeeding(needed: readonly string[]): Promise<SavePaths> {
    const paths = await readPaths(this.save, { keepGoing: true });
    for (const gap of misfitGaps(this.save, paths.problems, { asked: false, spell: spellFlag }))
      this.request.host.coverage.add({ ...gap, asked: needed.includes(gap.name) });
    return paths;
  }

  async info(): Promise<Report> {
    if (this.component) return this.component.info();
    return (await import("./reports.js")).saveReport(await this.readNeeding([PATH_ELEMENT]), this.request.host);
  }

  async explain(): Promise<Content> {
    if (this.component) return this.component.explain();
    return (await import("./explain.js")).explainEntities(this.save, selectionFrom(this.request.options).entities);
  }

  async inspect(entity: number): Promise<Report> {
    return (await import("./reports.js")).entityReport(this.save, entity, this.request);
  }

  async check(): Promise<readonly SaveFinding[]> {
    this.findings = await (await import("./check.js")).checkSaveFile(this.save, this.request);
    return this.findings;
  }

  remedy(rule: string): string | undefined {
    const mend = this.findings.find((finding) => finding.rule === rule && finding.mend)?.mend;
    return mend && `--${mend} -o OUT`;
  }

  compared(): Save | Promise<ComponentRows> {
    return this.component?.load() ?? this.save;
  }

  diff(other: Dataset): Promise<Differences> {
    return diffDatasets(this, other);
  }

  async patch(destination: Destination): Promise<Edit> {
    return (await import("./patch.js")).patchSaveFile(this.save, this.request, destination, this.component);
  }

  async traffic(): Promise<Traffic> {
    return (await import("./traffic.js")).trafficOfSave(this.save, this.request);
  }

  async graph(): Promise<PathGraph> {
    return (await import("./traffic.js")).graphOfSave(this.save, this.request);
  }

  async scene(withFindings: boolean): Promise<Scene> {
    return (await import("./map.js")).sceneOfSave(await this.paths(), this.request, withFindings);
  }

  async migrate(output: string): Promise<Edit> {
    return (await import("./migrate.js")).migrateSaveFile(this.save, this.request, output);
  }

  private async rows(needed: readonly string[]): Promise<DecodeSource> {
    const selection = selectionFrom(this.request.options);
    const paths = await this.readNeeding(needed);
    for (const note of absentEntityNotes(paths, selection)) this.request.host.note(note);
    const { version, hash } = this.save;
    return {
      buffers: paths.buffers,
      selected: await selectedPaths(paths, this.request.options),
      save: hash,
      ...detailsOfPaths(paths),
      heading: { format: "cs2-save", version: version.toString() },
      layout: { version },
    };
  }
}

/** When a package does not open and its checksum is wrong, that is the cause, and `check` must still report it. */
async function openDamaged(error: unknown, { inputs, host }: Request): Promise<Dataset> {
  const [file] = inputs[0].files;
  if (!(error instanceof PathpackError) || error.code === "io" || !isZip(await file.read(0, 4))) throw error;
  const checksums = await checksumErrors(await readPackage(file), await saveCodecs(host.codecs));
  if (checksums.length === 0) throw error;
  const fail = (): never => {
    throw error.amended({ hint: "the ZIP checksum is wrong too, so the file is damaged" });
  };
  return {
    check: async () => [...checksumFindings(checksums), problemFinding({ error }, spellFlag)],
    decode: Object.fromEntries(DECODE_FORMS.map((form) => [form, fail])),
    rules: Object.keys(PATH_RULES),
    info: fail,
    inspect: fail,
    explain: fail,
    diff: fail,
    patch: fail,
    migrate: fail,
    scene: fail,
  };
}
