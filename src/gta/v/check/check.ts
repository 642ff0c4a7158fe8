// Checks a network of squares, or a list.

import { checkArgument } from "../../../base/arguments.js";
import { formatPath } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import { plural } from "../../../base/wording.js";
import { gtaVNodeKind, HALF_DISABLED } from "../model/fields.js";
import { isInRegion, yndAreaBounds } from "../model/grid.js";
import { excessesOf, laneExcess, linkCountExcess, nodeExcess } from "../model/limits.js";
import { lanesMirror, sameAddress, YndNetwork } from "../model/network.js";
import { checkPathList, type GtaVPathList } from "../model/path-list.js";
import type { YndAddress, YndLink, YndNode, YndSquare } from "../model/square.js";
import { type GtaVRule, gtaVFinding } from "./rules.js";

type Report = (rule: GtaVRule, message: string, id?: number) => void;

/** One finding for each broken record. A link into a square that the network lacks is no fault. */
export function checkYndNetwork(network: YndNetwork): Finding[] {
  checkArgument(network, YndNetwork, "network");
  const findings: Finding[] = [];
  for (const square of network.squares) {
    const { area, content, origin } = square;
    const file = origin.file ?? square.fileName;
    const report: Report = (rule, message, id) => {
      const where = id === undefined ? { file } : { file, node: network.nameOf({ area, id }) };
      findings.push(gtaVFinding(rule, message, where));
    };
    for (const fault of origin.layoutFaults ?? []) report("record-order", fault);
    // What was read from a .ynd fits in one.
    for (const { message, node, steps } of origin.bytes ? [] : excessesOf(content)) {
      report("limit", steps && node === undefined ? `in ${formatPath(steps)}, ${message}` : message, node);
    }
    checkNodes(square, report);
    checkJunctions(square, report);
    for (const [id, node] of content.nodes.entries()) {
      for (const link of node.links) checkLink(network, node, { area, id }, link, report);
    }
  }
  return findings;
}

/** As in "dangling-link at 489:12: the link …". */
export function describeError({ rule, node, message }: Finding): string {
  return `${rule}${node ? ` at ${node}` : ""}: ${message}`;
}

/** The first error of a network that it did not have before. */
export function newErrorIn(before: YndNetwork, after: YndNetwork): Finding | undefined {
  const [known, found] = [before, after].map((own) =>
    checkYndNetwork(own).filter(({ severity }) => severity === "error"),
  );
  const seen = new Set(known.map(({ rule, node }) => `${rule} ${node}`));
  return found.find(({ rule, node }) => !seen.has(`${rule} ${node}`));
}

export function describeLanes({ lanesForward, lanesBack }: YndLink): string {
  return `${lanesForward} forward and ${lanesBack} back`;
}

function checkNodes({ area, content }: YndSquare, report: Report): void {
  const { nodes, vehicleNodes, pedestrianNodes } = content;
  const bounds = yndAreaBounds(area);
  const vehicles = nodes.filter((node) => gtaVNodeKind(node) === "vehicle").length;
  if (vehicles !== vehicleNodes || nodes.length - vehicles !== pedestrianNodes) {
    const stated = `${vehicleNodes} vehicle and ${pedestrianNodes} pedestrian nodes`;
    report("node-count", `the file states ${stated}, and has ${vehicles} and ${nodes.length - vehicles}`);
  }
  for (const [id, node] of nodes.entries()) {
    if (!sameAddress(node, { area, id })) {
      report("node-address", `it calls itself ${node.area}:${node.id}, but is node ${id} of area ${area}`, id);
    }
    if (id >= vehicles && gtaVNodeKind(node) === "vehicle") {
      report("node-order", "this vehicle node comes after a pedestrian node", id);
    }
    if (!isInRegion(node, bounds)) report("outside-square", `(${node.x}, ${node.y}) is not in this square`, id);
    if (node.flags & HALF_DISABLED) report("half-disabled", "only one of its two bits for Disabled is set", id);
  }
}

function checkJunctions({ area, content: { nodes, junctions, references } }: YndSquare, report: Report): void {
  let ordered = references.length === junctions.length;
  for (const [index, { area: itsArea, id, junction }] of references.entries()) {
    if (itsArea !== area || !nodes[id]) {
      report("junction-reference", `reference ${index} names node ${itsArea}:${id}, which this square does not have`);
    } else if (!junctions[junction]) {
      report("junction-reference", `its height map is number ${junction}, of ${junctions.length}`, id);
    }
    ordered &&= junction === index && (index === 0 || references[index - 1].id < id);
  }
  if (ordered) return;
  const counts = `${plural(references.length, "reference")} and ${plural(junctions.length, "junction")}`;
  report("junction-order", `the ${counts} do not pair up in ascending order of node`);
}

function checkLink(network: YndNetwork, node: YndNode, from: YndAddress, link: YndLink, report: Report): void {
  const say = (rule: GtaVRule, text: string): void =>
    report(rule, `the link to ${network.nameOf(link)} ${text}`, from.id);
  // The stock map repeats links between pedestrian nodes.
  if (gtaVNodeKind(node) === "vehicle" && node.links.find((other) => sameAddress(other, link)) !== link) {
    say("duplicate-link", "is stored more than once");
  }
  const target = network.node(link);
  if (!target) {
    const count = network.square(link.area)?.content.nodes.length;
    const why = count === undefined ? "the grid has no such square" : `that square has ${plural(count, "node")}`;
    if (!network.lacks(link.area)) say("dangling-link", `leads to no node: ${why}`);
    return;
  }
  if (target === node) say("self-link", "leads back to the same node");
  const reverse = target.links.find((back) => sameAddress(back, from));
  if (!reverse) {
    say("no-reverse-link", "has no record at that end");
    return;
  }
  if (gtaVNodeKind(node) !== gtaVNodeKind(target)) say("mixed-link", "joins a vehicle node and a pedestrian node");
  if (!target.links.some((back) => sameAddress(back, from) && lanesMirror(link, back))) {
    say("lanes-not-mirrored", `has lanes ${describeLanes(link)}, and its reverse ${describeLanes(reverse)}`);
  }
}

/** The limits are those of the .ynd files that the list would become. */
export function checkGtaVPathList(list: GtaVPathList, file?: string): Finding[] {
  checkPathList(list);
  const { nodes, links } = list;
  const findings: Finding[] = [];
  const report = (rule: GtaVRule, message: string | undefined, line?: number, node?: number): void => {
    if (message) findings.push(gtaVFinding(rule, message, { file, line, node }));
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
