import { readFileSync } from "node:fs";
import {
  checkGtaVPathList,
  checkYndNetwork,
  GtaVNodeFlags,
  gtaVFigures,
  readGtaVPathsIpl,
  readYnd,
  YndNetwork,
  YndSquare,
} from "pathpack/gta";
import { expect, it } from "vitest";
import { brokenTown, ruleCounts, sample, sampleText, tampered, town } from "./support.js";

/** The town, with square 528 edited. Its nodes 0 to 4 are for vehicles, 5 and 6 for pedestrians. */
function rulesAfter(change) {
  const network = town();
  const { content } = network.square(528);
  change(content, content.nodes);
  return ruleCounts(new YndNetwork([...network.squares, new YndSquare(528, content)]));
}
const linkTo = (nodes, id) => ({ ...nodes[6].links[0], id });

it("finds nothing in the town, or in one square of it", () => {
  expect(ruleCounts(town())).toEqual({});
  const alone = new YndNetwork([town().square(528)]);
  expect(ruleCounts(alone)).toEqual({});
  expect(gtaVFigures(alone)).toMatchObject({ linksToSquaresNotGiven: 5, squaresNotGiven: [496, 527] });
});

it("says where each broken record is", () => {
  expect(checkYndNetwork(brokenTown())).toMatchObject([
    { rule: "lanes-not-mirrored", severity: "warning", file: "nodes496.ynd", node: "496:3" },
    { rule: "no-reverse-link", severity: "error", file: "nodes527.ynd", node: "527:1" },
    { rule: "lanes-not-mirrored", node: "528:1" },
    { rule: "dangling-link", severity: "error", file: "nodes528.ynd", node: "528:2" },
  ]);
});

it.each([
  [{ "node-count": 1 }, (content) => content.vehicleNodes++],
  [{ "node-address": 1 }, (_, nodes) => (nodes[1].id = 0)],
  [{ "node-order": 1 }, (content, nodes) => nodes.push({ ...nodes[0], id: 7, links: [] }) && content.vehicleNodes++],
  [{ "outside-square": 1 }, (_, nodes) => (nodes[1].x = 512.25)],
  [{ "half-disabled": 1 }, (_, nodes) => (nodes[1].flags = GtaVNodeFlags.Disabled | GtaVNodeFlags.CurrentlyEnabled)],
  [{ "mixed-link": 2 }, (_, nodes) => nodes[0].links.push(linkTo(nodes, 6)) && nodes[6].links.push(linkTo(nodes, 0))],
  [{ "self-link": 1 }, (_, nodes) => nodes[0].links.push(linkTo(nodes, 0))],
  [{ "duplicate-link": 1 }, (_, nodes) => nodes[0].links.push({ ...nodes[0].links[0] })],
  [{ "dangling-link": 1 }, (_, nodes) => nodes[0].links.push({ ...nodes[0].links[0], area: 1024 })],
  [{ "junction-reference": 1 }, ({ references }) => (references[1].id = 99)],
  [{ "junction-order": 1 }, ({ references }) => references.reverse()],
  [{ limit: 1 }, (_, nodes) => (nodes[0].z = 1024)],
  [{ limit: 1 }, (_, nodes) => nodes[6].links.push(...Array(31).fill(nodes[6].links[0]))],
])("reports %o", (rules, change) => {
  expect(rulesAfter(change)).toEqual(rules);
});

it("is quiet about what the stock map has", () => {
  const rules = rulesAfter((_, nodes) => {
    nodes[1].x = 512;
    nodes[2].flags |= GtaVNodeFlags.HeightMap;
    nodes[2].links[0].flags ^= 1;
    nodes[6].links.push({ ...nodes[6].links[0] });
  });
  expect(rules).toEqual({});
});

it("reports link records that no node owns", () => {
  const bytes = tampered(readFileSync(sample("map/nodes528.ynd")), (data) => data[0x30]++);
  expect(ruleCounts(new YndNetwork([readYnd(bytes)]))).toEqual({ "record-order": 1 });
});

it("checks a paths.ipl, by line", () => {
  const extra = ["0, 20, 0, 1, 1, 0", "0, 17, 0, 1, 1, 0", "1, 0, 0, 1, 1, 0", "0, 9, 0, 8, 1, 0"];
  const list = readGtaVPathsIpl(sampleText("paths.ipl").replace("link\r\n", `link\r\n${extra.join("\r\n")}\r\n`));
  expect(checkGtaVPathList(list).map(({ rule, line }) => `${line} ${rule}`)).toEqual([
    "24 dangling-link",
    "25 mixed-link",
    "27 limit",
    "28 duplicate-link",
  ]);
});
