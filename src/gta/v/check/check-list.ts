import type { Finding } from "../../../base/finding.js";
import { plural } from "../../../base/wording.js";
import { gtaVNodeKind } from "../model/fields.js";
import { laneExcess, linkCountExcess, nodeExcess } from "../model/limits.js";
import { checkPathList, type GtaVPathList } from "../model/path-list.js";
import { GTA_V_RULES, type GtaVRule } from "./check-network.js";

/** The limits are those of the .ynd files that the list would become. */
export function checkGtaVPathList(list: GtaVPathList, file?: string): Finding[] {
  checkPathList(list);
  const { nodes, links } = list;
  const findings: Finding[] = [];
  const report = (rule: GtaVRule, message: string | undefined, line?: number, node?: number): void => {
    if (message) findings.push({ rule, severity: GTA_V_RULES[rule], message, file, line, node });
  };
  const degrees = new Uint32Array(nodes.length);
  const pairs = new Set<number>();
  for (const link of links) {
    const { source, target, line } = link;
    report("limit", laneExcess(link), line);
    const missing = [source, target].find((end) => !nodes[end]);
    if (missing !== undefined) {
      const end =
        missing < 0
          ? "a node that is not in the file"
          : `node ${missing}, and the file has ${plural(nodes.length, "node")}`;
      report("dangling-link", `the link names ${end}`, line);
      continue;
    }
    degrees[source]++;
    degrees[target]++;
    const pair = Math.min(source, target) * nodes.length + Math.max(source, target);
    const kind = gtaVNodeKind(nodes[source]);
    if (source === target) report("self-link", `the link joins node ${source} to itself`, line);
    if (kind !== gtaVNodeKind(nodes[target])) {
      report("mixed-link", `of nodes ${source} and ${target}, one is for vehicles and one for pedestrians`, line);
    } else if (kind === "vehicle" && pairs.has(pair)) {
      report("duplicate-link", `nodes ${source} and ${target} are already linked`, line);
    }
    pairs.add(pair);
  }
  for (const [index, node] of nodes.entries()) {
    report("limit", nodeExcess(node) ?? linkCountExcess(degrees[index]), node.line, index);
  }
  return findings;
}
