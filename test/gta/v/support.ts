import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import {
  checkYndNetwork,
  readYnd,
  writeYnd,
  YndSquare,
  yndLinkFlagBytes,
  yndNetworks,
  yndNodeFlagBytes,
} from "pathpack/gta";
import { nodeCodecs } from "pathpack/node";
import { projectFile } from "../../support/command.js";

export const sample = (path) => projectFile(`corpus/samples/gta-v/${path}`);
export const sampleText = (path) => readFileSync(sample(path), "utf8");

export const squaresIn = (folder) =>
  readdirSync(folder)
    .filter((file) => file.endsWith(".ynd"))
    .map((file) => readYnd(readFileSync(join(folder, file)), { file, codecs: nodeCodecs }));

export const town = () => yndNetworks(squaresIn(sample("map")))[0];
export const brokenTown = () => yndNetworks([...squaresIn(sample("map")), ...squaresIn(sample("mod/stream"))])[0];

/** Through our writer, where `writeYnd` alone would give the original bytes. */
export const rewritten = ({ number, content }) =>
  readYnd(writeYnd(new YndSquare(number, content), { codecs: nodeCodecs }), { number, codecs: nodeCodecs });

export function ruleCounts(network) {
  const counts = {};
  for (const { rule } of checkYndNetwork(network)) counts[rule] = (counts[rule] ?? 0) + 1;
  return counts;
}

/** A .ynd whose inflated data `change` has edited. */
export function tampered(bytes, change) {
  const data = inflateRawSync(bytes.subarray(16));
  change(data);
  return Buffer.concat([bytes.subarray(0, 16), deflateRawSync(data)]);
}

/** Every link record and height map by the positions of its nodes, which no renumbering may change. */
export function roadsOf(network, keep = (_node) => true) {
  const place = ({ x, y, z }) => `${x},${y},${z}`;
  const roads = [];
  network.forEachNode((node, { id }, { content }) => {
    if (!keep(node)) return;
    const reference = content.references.find((candidate) => candidate.id === id);
    const links = node.links
      .filter((link) => keep(network.node(link)))
      .map((link) => `${place(network.node(link))}/${link.lanesForward}`);
    roads.push(`${place(node)} ${node.flags} ${links} ${reference && content.junctions[reference.junction].heights}`);
  });
  return roads;
}

/** As the notes in expected.json define it. */
export function contentSha256({ content: { nodes, junctions, references } }) {
  const lines = [
    ...nodes.flatMap((node) => [
      ["N", node.area, node.id, node.street, node.x * 4, node.y * 4, node.z * 32, ...yndNodeFlagBytes(node)],
      ...node.links.map((link) => ["L", link.area, link.id, ...yndLinkFlagBytes(link), link.length]),
    ]),
    ...junctions.map((j) => [
      "J",
      j.x * 4,
      j.y * 4,
      j.minZ * 32,
      j.maxZ * 32,
      j.columns,
      j.rows,
      Buffer.from(j.heights).toString("hex"),
    ]),
    ...references.map(({ area, id, junction, unknown }) => ["R", area, id, junction, unknown]),
  ];
  return createHash("sha256")
    .update(lines.map((line) => line.join(" ")).join("\n"))
    .digest("hex");
}
