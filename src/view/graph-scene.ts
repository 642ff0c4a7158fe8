import { baseName } from "../base/file-names.js";
import type { Finding } from "../base/finding.js";
import { plural } from "../base/wording.js";
import type { PathGraph, Point } from "../graph/graph.js";
import type { Mark, Scene } from "./scene.js";

export function graphScene(graph: PathGraph, parts: Pick<Scene, "title"> & Partial<Scene>): Scene {
  const subtitle = `${plural(graph.nodes.count, "node")}, ${plural(graph.links.count, "link")}`;
  return { graph, subtitle, marks: [], ...parts };
}

/** Without folders, which would put the user's own names into a page that gets shared. The message may name `files`. */
export function markOf(finding: Finding, position: Readonly<Point> | undefined, files: readonly string[] = []): Mark {
  const message = (/[\\/]/.test(finding.message) ? files : [])
    .filter((file) => finding.message.includes(file))
    .sort((a, b) => b.length - a.length)
    .reduce((text, file) => text.split(file).join(baseName(file)), finding.message);
  return { finding: { ...finding, message, file: finding.file && baseName(finding.file) }, position };
}
