import { checkArgument, checkOptions, listOf, type Shape } from "../../base/arguments.js";
import type { Finding } from "../../base/finding.js";
import { lastAtMost } from "../../base/search.js";
import { plural } from "../../base/wording.js";
import { placeElement } from "../../graph/curve.js";
import { NETWORKS, type Point } from "../../graph/graph.js";
import { SAVE_RULES } from "../../pathfind/rules.js";
import { findMissingAssets } from "../../save/check/city.js";
import type { ComponentProblem } from "../../save/ecs/blocks.js";
import { ColumnReader } from "../../save/lanes/column-reader.js";
import { pointAt } from "../../save/lanes/column-specs.js";
import { readMetadata } from "../../save/package/ids.js";
import { laneGraphOf } from "../../save/paths/lane-graph.js";
import { SavePaths } from "../../save/paths/paths.js";
import { readNames } from "../../save/systems/names.js";
import { labelOfJam } from "../../traffic/labels.js";
import { RIDE_STATES, type Traffic } from "../../traffic/model.js";
import { readTraffic } from "../../traffic/read/read-traffic.js";
import { rounded } from "../../traffic/tables/table.js";
import { trafficTable } from "../../traffic/tables/traffic-table.js";
import { countedBy } from "../../traffic/through.js";
import { transfersOf, transitLoadOf } from "../../traffic/transit-load.js";
import type { Mark, Scene, SceneLine, SceneTransit } from "../scene.js";
import { chooseEntities, gatherPaths, placePaths } from "./paths.js";
import { sceneLabels, sceneRoads, townBounds } from "./roads.js";

export interface SaveSceneOptions {
  /** Buffer numbers, ascending. Default: every path. */
  selected?: readonly number[];
  findings?: readonly Finding[];
  /** For a save whose package does not name its city. */
  title?: string;
  onProblem?(problem: ComponentProblem): void;
}

const OPTIONS: Shape<SaveSceneOptions> = {
  selected: "iterable",
  findings: "iterable",
  title: "string",
  onProblem: "function",
};

/**
 * The map of a save: its lanes, the journeys under way, its other paths, and its jams.
 *
 * @example
 * const scene = await saveScene(await readPaths(await openSave(bytes)));
 * const html = await sceneToHtml(scene);
 */
export async function saveScene(paths: SavePaths, options: SaveSceneOptions = {}): Promise<Scene> {
  checkArgument(paths, SavePaths, "paths");
  checkOptions(options, OPTIONS);
  const selected = options.selected && listOf(options.selected, "count", ["options", "selected"]);
  const findings = listOf(options.findings ?? [], "object", ["options", "findings"]);
  const scene = await trafficScene(await readTraffic(paths.save, { paths }), paths, { ...options, selected, findings });
  const { links } = scene.graph;
  const { graph: joined } = await laneGraphOf(paths.save, links.ids);
  const same = links.ids.map((entity) => lastAtMost(joined.links.count, (link) => joined.links.ids[link], entity));
  const [from, to] = [joined.links.from, joined.links.to].map((ends) => same.map((link) => ends[link]));
  const unmarked = { shortcut: new Uint8Array(links.count), notForNavigation: new Uint8Array(links.count) };
  const flags = new Uint32Array(links.count);
  return { ...scene, graph: { nodes: joined.nodes, links: { ...links, ...unmarked, flags, from, to } } };
}

/** `saveScene` without the graph's nodes, which drawing does not need and which take long to find. */
export async function trafficScene(traffic: Traffic, paths: SavePaths, options: SaveSceneOptions): Promise<Scene> {
  const { selected, findings = [], title = "Cities: Skylines II" } = options;
  const entities = chooseEntities(traffic, paths, selected);
  const gathered = gatherPaths(traffic, paths, entities, selected === undefined);
  const { graph, laneOfLink, scenePaths, problems } = await placePaths(traffic, gathered);
  for (const problem of [...traffic.problems, ...problems])
    if (!paths.problems.includes(problem)) options.onProblem?.(problem);

  const shown = new Set(selected && entities);
  const isShown = (entity = -1): boolean => !selected || shown.has(entity) || paths.bufferOf(entity) < 0;
  const journeys = entities.reduce((sum, entity) => sum + Number(traffic.journeys.rowOf(entity) >= 0), 0);
  const others = entities.length - journeys;
  const figures = [
    journeys > 0 && plural(journeys, "journey"),
    (others > 0 || journeys === 0) && plural(others, journeys > 0 ? "other path" : "path"),
    plural(graph.links.count, "lane"),
    scenePaths.unplaced > 0 && `${plural(scenePaths.unplaced, "element")} not placed`,
  ];
  const { cityName } = await readMetadata(paths.save);
  const ownFindings = findings.filter(({ entity }) => isShown(entity));
  return {
    title: typeof cityName === "string" && cityName !== "" ? cityName : title,
    subtitle: figures.filter(Boolean).join(", "),
    graph,
    paths: scenePaths,
    ...(await saveMarks(traffic, paths, ownFindings)),
    transit: sceneTransit(traffic, laneOfLink, entities),
    frame: townBounds(traffic.lanes),
    roads: sceneRoads(traffic, laneOfLink),
    labels: sceneLabels(traffic),
    notes: traffic.notes,
    jams: traffic.jams
      .filter(({ vehicles }) => !selected || vehicles.some((entity) => shown.has(entity)))
      .map((jam) => {
        const { head, vehicles, gridlock, heldBy, position } = jam;
        return { head, vehicles, gridlock, position, cause: heldBy, where: labelOfJam(traffic, jam) };
      }),
  };
}

// A broken element often has no place of its own, so the mark goes where its path was last, or is next, on a lane.
const SEARCHED = 16;

/** A finding about a traveller as a whole, or one whose path is nowhere, is marked where the traveller is. */
export async function saveMarks(
  { save, layouts, lanes, journeys }: Traffic,
  paths: SavePaths,
  findings: readonly Finding[],
): Promise<Pick<Scene, "marks" | "remedies">> {
  const { targets, x, y } = paths.buffers;
  const onPath = ({ entity = -1, element = 0 }: Finding): Omit<Mark, "finding"> | undefined => {
    const buffer = paths.bufferOf(entity);
    if (buffer < 0) return undefined;
    const [start, end] = paths.buffers.range(buffer);
    const at = (step: number, which: 0 | -1): Omit<Mark, "finding"> | undefined => {
      const lane = step >= start && step < end ? lanes.rowOf(targets[step]) : -1;
      const curve = lanes.curves.subarray(12 * lane, 12 * lane + 12);
      const position: Point | undefined = placeElement(Number.isFinite(curve[0]) ? curve : [], x[step], y[step]).at(
        which,
      );
      return position && { position, network: NETWORKS[lanes.networks[lane]] };
    };
    for (let distance = 0; distance <= SEARCHED; distance++) {
      const place = at(start + element + distance, 0) ?? at(start + element - distance, -1);
      if (place) return place;
    }
    return undefined;
  };
  const atTraveller = ({ entity = -1 }: Finding): Omit<Mark, "finding"> | undefined => {
    const row = journeys.rowOf(entity);
    const position = row < 0 ? undefined : pointAt(journeys.positions, row);
    return position && { position, network: NETWORKS[lanes.networks[journeys.current[row]]] };
  };
  const hasAssets = findings.some(({ rule }) => rule === "missing-asset");
  const assets = hasAssets
    ? await findMissingAssets(await ColumnReader.open(save, { layouts }), await readNames(save, layouts))
    : [];
  const marks = findings.map((finding): Mark => {
    const asset = finding.rule === "missing-asset" && assets.find(({ prefab }) => prefab === finding.entity);
    if (asset)
      return {
        finding,
        position: finding.position,
        asset: {
          name: asset.name,
          places: asset.positions.filter((place) => place !== undefined),
          count: asset.entities.length,
        },
      };
    const [first, second] = finding.element === undefined ? [atTraveller, onPath] : [onPath, atTraveller];
    return { finding, ...(finding.position ? { position: finding.position } : (first(finding) ?? second(finding))) };
  });
  const remedies = Object.entries(SAVE_RULES).filter(([name]) => findings.some(({ rule }) => rule === name));
  return { marks, remedies: Object.fromEntries(remedies.map(([name, { remedy }]) => [name, remedy])) };
}

/** Undefined for a city without lines. `entities` are those of the scene's paths. */
function sceneTransit(traffic: Traffic, laneOfLink: Int32Array, entities: Int32Array): SceneTransit | undefined {
  const { lines, stops, legs, rides, riders, journeys } = traffic;
  if (lines.count === 0) return undefined;
  const everybody = countedBy(traffic, {});
  const load = transitLoadOf(traffic, everybody);
  const rows = new Map(
    [...trafficTable(traffic, { by: "line" })].map((row) => [row.line, row as unknown as SceneLine]),
  );
  const ofJourneys = (column: Int32Array): Int32Array => entities.map((entity) => column[journeys.rowOf(entity)] ?? -1);
  const { people, line, from, to, firstLeg, legCount } = rides;
  return {
    lines: Array.from(lines.entities, (entity, row) => {
      const { label, mode, stops, vehicles, riders, capacity, waiting, broken } = rows.get(entity) as SceneLine;
      const figures = { stops, vehicles, riders, capacity, waiting, broken };
      return { entity, label, mode, colour: lines.colors[row], firstLeg: lines.firstLeg[row], ...figures };
    }),
    stops: Array.from(stops.entities, (entity, stop) => ({
      entity,
      label: stops.labels[stop],
      isNamed: stops.names[stop] !== null,
      position: pointAt(stops.positions, stop),
      waiting: load.waiting[stop],
      boarding: load.boarding[stop],
      alighting: load.alighting[stop],
    })),
    legs: Array.from(legs.line, (own, leg) => ({
      line: own,
      from: legs.from[leg],
      to: legs.to[leg],
      trips: load.trips[leg],
      now: load.now[leg],
      broken: legs.broken[leg] === 1,
      plannedTime: rounded(legs.plannedTime[leg]),
      measuredTime: rounded(legs.measuredTime[leg]),
    })),
    ways: waysOf(traffic, laneOfLink),
    transfers: transfersOf(traffic, everybody).sort((a, b) => b.people - a.people),
    rides: {
      entities: rides.entities,
      people,
      line,
      from,
      to,
      firstLeg,
      legCount,
      state: Int32Array.from(rides.state),
    },
    stateNames: RIDE_STATES,
    lineOfPath: ofJourneys(journeys.line),
    stopOfPath: ofJourneys(journeys.stop),
    partyOfPath: entities.map(
      (entity) => journeys.party[journeys.rowOf(entity)] ?? riders.party[riders.rowOf(entity)] ?? entity,
    ),
  };
}

/** Without the steps whose lanes are not on the map. */
function waysOf({ legs, lanes }: Traffic, laneOfLink: Int32Array): SceneTransit["ways"] {
  const linkOfLane = new Int32Array(lanes.count).fill(-1);
  for (let link = 0; link < laneOfLink.length; link++) if (laneOfLink[link] >= 0) linkOfLane[laneOfLink[link]] = link;
  const kept: number[] = [];
  const offsets = new Int32Array(legs.count + 1);
  for (let leg = 0; leg < legs.count; leg++) {
    for (let step = legs.offsets[leg]; step < legs.offsets[leg + 1]; step++)
      if (linkOfLane[legs.lane[step]] >= 0) kept.push(step);
    offsets[leg + 1] = kept.length;
  }
  const [x, y] = [legs.x, legs.y].map((column) => Float32Array.from(kept, (step) => column[step]));
  return { offsets, places: Int32Array.from(kept, (step) => linkOfLane[legs.lane[step]]), x, y };
}
