import { Coverage } from "../../../base/coverage.js";
import type { Finding } from "../../../base/finding.js";
import { plural } from "../../../base/wording.js";
import type { ComponentProblem } from "../../../save/ecs/blocks.js";
import { checkSaveWith } from "../../../save/paths/check.js";
import { SaveGeometry } from "../../../save/paths/geometry.js";
import { PATH_ELEMENT } from "../../../save/paths/names.js";
import type { SavePaths } from "../../../save/paths/paths.js";
import { matchingPaths, resolveSelection } from "../../../save/paths/select.js";
import type { TrafficComparison } from "../../../traffic/compare/comparison.js";
import type { Traffic } from "../../../traffic/model.js";
import { findPlace } from "../../../traffic/places.js";
import { readTraffic } from "../../../traffic/read/read-traffic.js";
import { journeysUsing } from "../../../traffic/through.js";
import { pathsGeoJsonBytes } from "../../../view/geojson.js";
import { saveMarks, trafficScene } from "../../../view/save/save-scene.js";
import type { Scene } from "../../../view/scene.js";
import { spellFlag } from "../../flag-advice.js";
import type { Dataset, Host, Request } from "../../format.js";
import { selectedPaths, selectionFrom } from "../edits.js";
import { SELECTION_FLAGS } from "../flags.js";
import { coverMisfits } from "../rows.js";
import { layoutsOfSave, type SaveLayouts } from "./layouts.js";
import { compareSaves, gapsOfTable } from "./traffic.js";

/** A map is about places, so it is no answer where a component that holds some does not fit. */
const UNPLACED = { effect: "some places are not on the map" };

/** The dataset of a save that has opened. */
interface SaveDataset extends Dataset {
  readonly request: Request;
  paths(): Promise<SavePaths>;
}

/** A save that has been read for its map. The app keeps one, to answer further questions without reading it again. */
export class City {
  private layouts: Promise<SaveLayouts> | undefined;
  private comparison: TrafficComparison | undefined;

  private constructor(
    private readonly paths: SavePaths,
    readonly traffic: Traffic,
    /** The `Game.dll` whose layouts it was read with. */
    readonly game: SaveLayouts["game"],
    private readonly request: Request,
  ) {}

  static canRead(dataset: Dataset): dataset is SaveDataset {
    return "paths" in dataset;
  }

  static async read(dataset: SaveDataset): Promise<City> {
    return City.of(await dataset.paths(), dataset.request);
  }

  static async of(paths: SavePaths, request: Request): Promise<City> {
    const { host } = request;
    const { library, game } = await layoutsOfSave(paths.save, request, "game");
    const traffic = await readTraffic(paths.save, {
      paths,
      layouts: library,
      spell: spellFlag,
      progress: host.progress("Reading lanes"),
    });
    // The roads and their traffic are what a map was asked for. What only its lists lack is a limit, shown above them.
    const drawn = new Set(gapsOfTable(traffic, { by: "road" }).map(({ name }) => name));
    for (const gap of gapsOfTable(traffic, {})) host.coverage.add({ ...gap, asked: gap.asked && drawn.has(gap.name) });
    return new City(paths, traffic, game, request);
  }

  /** Without notes: whoever shows it adds the host's gaps. */
  async scene(findings: readonly Finding[] = []): Promise<Scene> {
    const { traffic, paths, request } = this;
    const onProblem = (problem: ComponentProblem): void => {
      if (!traffic.problems.includes(problem)) coverMisfits(request.host, traffic, [problem], UNPLACED);
    };
    const scene = await trafficScene(traffic, paths, { selected: await this.selected(), findings, onProblem });
    coverLostElements(scene.paths?.unplaced ?? 0, "so the map leaves gaps there", request.host);
    return { ...scene, notes: [] };
  }

  /** With the mods' too. What they lack is no limit of the map. */
  async allLayouts(): Promise<SaveLayouts["library"]> {
    const { host } = this.request;
    const quiet = Object.assign(Object.create(host) as Host, { coverage: new Coverage() });
    this.layouts ??= layoutsOfSave(this.paths.save, { ...this.request, host: quiet }, "all");
    return (await this.layouts).library;
  }

  marked(findings: readonly Finding[]): Promise<Pick<Scene, "marks" | "remedies">> {
    return saveMarks(this.traffic, this.paths, findings);
  }

  /** A doubt that the two are of one city is among the notes of the earlier. */
  since(earlier: City): TrafficComparison {
    if (this.comparison?.before !== earlier.traffic)
      this.comparison = compareSaves(earlier.traffic, this.traffic, earlier.request.host);
    return this.comparison;
  }

  /** Undefined if no flag selects. A target also counts where a journey has it outside the stored path. */
  private async selected(): Promise<number[] | undefined> {
    const { traffic, paths } = this;
    const { options } = this.request;
    if (!options.firstOf(SELECTION_FLAGS)) return undefined;
    const [stored, { targets, ...others }] = [await selectedPaths(paths, options), selectionFrom(options)];
    if (!targets) return stored;
    const places = [...targets].flatMap((target) => findPlace(traffic, target) ?? []);
    const passing = places.flatMap((place) => [...journeysUsing(traffic, place)]);
    const wanted = new Set([...stored, ...passing.map((row) => paths.bufferOf(traffic.journeys.entities[row]))]);
    return matchingPaths(paths, await resolveSelection(paths.save, others, paths)).filter((path) => wanted.has(path));
  }
}

export async function sceneOfSave(paths: SavePaths, request: Request, withFindings: boolean): Promise<Scene> {
  const { host } = request;
  // The city first, since its gaps say what follows from them for the map.
  const city = await City.of(paths, request);
  const how = { layouts: city.traffic.layouts, coverage: host.coverage, spell: spellFlag };
  return city.scene(withFindings ? await checkSaveWith(paths, { ...how, progress: host.progress("Checking") }) : []);
}

export async function* geoJsonOfSave(paths: SavePaths, request: Request): AsyncGenerator<Uint8Array> {
  const [{ save }, { options, host }] = [paths, request];
  const selected = await selectedPaths(paths, options);
  const { library: layouts } = await layoutsOfSave(save, request, "game");
  const geometry = await SaveGeometry.read(save, paths.buffers.targets, [], { layouts });
  coverMisfits(host, { save, layouts }, geometry.problems, UNPLACED);
  const progress = host.progress("Placing paths");
  let [done, unplaced] = [0, 0];
  yield* pathsGeoJsonBytes(paths, geometry, selected, (count) => {
    unplaced += count;
    progress(++done, selected.length);
  });
  coverLostElements(unplaced, "and each feature counts its own", host);
}

/** Those whose target has no place, or whose delta is off its curve. */
function coverLostElements(count: number, consequence: string, { coverage }: Host): void {
  const message = `${plural(count, "element")} could not be placed, ${consequence}`;
  if (count > 0) coverage.add({ rule: "not-placed", name: PATH_ELEMENT, message, asked: false });
}
