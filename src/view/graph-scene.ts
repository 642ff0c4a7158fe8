import { checkMembers } from "../base/arguments.js";
import { plural } from "../base/wording.js";
import { checkGraph, type PathGraph } from "../graph/graph.js";
import type { Scene } from "./scene.js";

/**
 * The map of any network, such as GTA's. `parts` can add marks, a grid or a route.
 *
 * @example
 * const scene = graphScene(gtaVGraph(list), { title: "Los Santos", flag: "Highway" });
 */
export function graphScene(graph: PathGraph, parts: Pick<Scene, "title"> & Partial<Scene>): Scene {
  checkGraph(graph);
  checkMembers(parts, { title: "string" }, "an object with a title", "parts");
  const subtitle = `${plural(graph.nodes.count, "node")}, ${plural(graph.links.count, "link")}`;
  return { graph, subtitle, marks: [], ...parts };
}
