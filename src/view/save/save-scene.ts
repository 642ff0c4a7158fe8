import { checkArgument, checkOptions, listOf, type Shape } from "../../base/arguments.js";
import type { Finding } from "../../base/finding.js";
import { lastAtMost } from "../../base/search.js";
import { plural } from "../../base/wording.js";
import type { ComponentProblem } from "../../save/ecs/blocks.js";
import { readMetadata } from "../../save/package/ids.js";
import { laneGraphOf } from "../../save/paths/lane-graph.js";
import { SavePaths } from "../../save/paths/paths.js";
import { labelOfJam } from "../../traffic/labels.js";
import type { Traffic } from "../../traffic/model.js";
import { readTraffic } from "../../traffic/read/read-traffic.js";
import type { Scene } from "../scene.js";
import { saveMarks } from "./marks.js";
import { chooseEntities, gatherPaths, placePaths } from "./paths.js";
import { sceneLabels, sceneRoads, townBounds } from "./roads.js";
import { sceneTransit } from "./transit.js";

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
