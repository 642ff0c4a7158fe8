import type { Finding } from "../../../base/finding.js";
import { plural } from "../../../base/wording.js";
import { checkSaveWith } from "../../../save/paths/check.js";
import { readGeometry } from "../../../save/paths/geometry.js";
import type { SavePaths } from "../../../save/paths/paths.js";
import { matchingPaths, resolveSelection } from "../../../save/paths/select.js";
import type { TrafficComparison } from "../../../traffic/compare/comparison.js";
import type { Traffic } from "../../../traffic/model.js";
import { findPlace } from "../../../traffic/places.js";
import { readTraffic } from "../../../traffic/read/read-traffic.js";
import { journeysUsing } from "../../../traffic/through.js";
import { pathsGeoJsonBytes } from "../../../view/geojson.js";
import { saveMarks } from "../../../view/save/marks.js";
import { trafficScene } from "../../../view/save/save-scene.js";
import type { Mark, Scene } from "../../../view/scene.js";
import { libraryFor } from "../../csharp/library.js";
import { messageWithFlags, spellFlag } from "../../flag-advice.js";
import type { Dataset, Request } from "../../format.js";
import { selectedPaths, selectionFrom } from "../edits.js";
import { SELECTION_FLAGS } from "../flags.js";
import { compareSaves } from "./traffic.js";

/** The dataset of a save that has opened. */
interface SaveDataset extends Dataset {
  readonly request: Request;
  paths(keepGoing: boolean): Promise<SavePaths>;
}

/** A save that has been read for its map. The app keeps one, to answer further questions without reading it again. */
export class City {
  private comparison: TrafficComparison | undefined;

  private constructor(
    private readonly paths: SavePaths,
    readonly traffic: Traffic,
    private readonly request: Request,
  ) {}

  static canRead(dataset: Dataset): dataset is SaveDataset {
    return "paths" in dataset;
  }

  static async read(dataset: SaveDataset): Promise<City> {
    return City.of(await dataset.paths(true), dataset.request);
  }

  static async of(paths: SavePaths, request: Request): Promise<City> {
    const { host } = request;
    if (paths.incomplete) host.note(`some paths are missing from the map: ${messageWithFlags(paths.incomplete)}`);
    const traffic = await readTraffic(paths.save, {
      paths,
      layouts: await libraryFor(request),
      spell: spellFlag,
      progress: host.progress("Reading lanes"),
    });
    for (const note of traffic.notes) host.note(note);
    return new City(paths, traffic, request);
  }

  async scene(findings: readonly Finding[] = []): Promise<Scene> {
    const { traffic, paths, request } = this;
    return trafficScene(traffic, paths, {
      selected: await this.selected(),
      findings,
      onProblem: (problem) => traffic.problems.includes(problem) || request.host.note(messageWithFlags(problem.error)),
    });
  }

  marks(findings: readonly Finding[]): Mark[] {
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
  const findings = withFindings
    ? await checkSaveWith(paths, { progress: request.host.progress("Checking"), spell: spellFlag })
    : [];
  return (await City.of(paths, request)).scene(findings);
}

export async function* geoJsonOfSave(paths: SavePaths, { options, host }: Request): AsyncGenerator<Uint8Array> {
  const selected = await selectedPaths(paths, options);
  const geometry = await readGeometry(paths.save, paths.buffers);
  for (const { error } of geometry.problems) host.note(messageWithFlags(error));
  const progress = host.progress("Placing paths");
  let [done, unplaced] = [0, 0];
  yield* pathsGeoJsonBytes(paths, geometry, selected, (count) => {
    unplaced += count;
    progress(++done, selected.length);
  });
  if (unplaced > 0) host.note(`${plural(unplaced, "element")} could not be placed; each feature counts its own`);
  if (paths.incomplete) throw paths.incomplete;
}
