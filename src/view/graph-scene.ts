import type { PathGraph, Point } from "../graph/graph.js";
import { baseName } from "../serialization/file-names.js";
import type { Finding } from "../serialization/finding.js";
import { plural } from "../serialization/text.js";
import type { Mark, Scene } from "./scene.js";

export function graphScene(graph: PathGraph, parts: Pick<Scene, "title"> & Partial<Scene>): Scene {
  const subtitle = `${plural(graph.nodes.count, "node")}, ${plural(graph.links.count, "link")}`;
  return { graph, subtitle, marks: [], ...parts };
}

/** Without the file's folders, which would put the user's own names into a page that gets shared. */
export function markOf(finding: Finding, position: Readonly<Point> | undefined): Mark {
  return { finding: { ...finding, file: finding.file && baseName(finding.file) }, position };
}
