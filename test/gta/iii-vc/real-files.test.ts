import { readFileSync } from "node:fs";
import {
  buildGroupWorld,
  checkGroupWorld,
  convertToViceCity,
  groupGraphComponents,
  groupsFromText,
  groupsToJson,
  readPathSections,
  summarizeGroupWorld,
  writePathSections,
} from "pathpack/gta";
import { expect, it } from "vitest";
import { pathpack } from "../../support/command.js";
import { describeWithData, outsideData } from "../../support/outside-data.js";

const bytesOf = (name) => readFileSync(outsideData("gta3-vc", name));
const read = (name) => readPathSections(bytesOf(name), { name });
const expected = () => JSON.parse(bytesOf("expected.json").toString());

function expectGraphs(world, { car, ped }) {
  const summary = summarizeGroupWorld(world);
  for (const [name, figures] of [
    ["vehicle", car],
    ["pedestrian", ped],
  ]) {
    const { placedGroups, nodes, links, joins, components, unjoinedExternals: openExternals } = figures;
    expect(summary[name]).toMatchObject({ placedGroups, nodes, links, joins, components, openExternals });
    const graph = world[name];
    expect(
      groupGraphComponents(graph)
        .slice(0, 6)
        .map(({ length }) => length),
    ).toEqual(figures.largestComponents);
    const lengthOf = ({ from, to }) =>
      Math.hypot(..."xyz".split("").map((axis) => graph.nodes[from].position[axis] - graph.nodes[to].position[axis]));
    expect(graph.links.reduce((sum, link) => sum + lengthOf(link), 0)).toBeCloseTo(figures.totalLinkLength, 0);
  }
}

function expectTraffic(world, { car, totals }) {
  const { vehicle, limits } = summarizeGroupWorld(world);
  const { deadEndNodes: deadEnds, oneWayLinks, linksWithNoLanes: lanelessLinks } = car.fromReimplementationOnly;
  expect(vehicle).toMatchObject({ deadEnds, oneWayLinks, lanelessLinks });
  expect(limits.slice(0, 3).map(({ used }) => used)).toEqual([totals.nodes, totals.vehicleLinks, totals.connections]);
}

describeWithData("real files", () => {
  it("have the expected groups, and come back byte for byte through JSON", () => {
    for (const [name, { groups: count }] of Object.entries(expected().files)) {
      const file = read(name);
      expect([name, file.groups.length, file.findings]).toEqual([name, count ?? 0, []]);
      const [{ groups }] = groupsFromText(groupsToJson({ game: file.game ?? "vc", files: [file] })).files;
      expect(bytesOf(name).equals(writePathSections({ ...file, groups }))).toBe(true);
    }
  }, 30_000);

  it("give stock Vice City's world, without errors", () => {
    const world = buildGroupWorld([read("vc-stock/paths.ipl")]);
    expectGraphs(world, expected().worlds["vc-stock"]);
    expectTraffic(world, expected().worlds["vc-stock"]);
    const findings = checkGroupWorld(world);
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
    const counts = ["open-external", "lane-mismatch", "width-capped", "external-links"].map(
      (name) => findings.filter(({ rule }) => rule === name).length,
    );
    expect(counts).toEqual([178, 41, 273, 1]);
  });

  it("give the Upstate world, also after conversion", () => {
    const figures = expected().worlds["gta3-mod-upstate"];
    const world = buildGroupWorld([...figures.ideOrder, ...figures.iplOrder].map(read));
    expectGraphs(world, figures);
    expectTraffic(world, figures);
    expectGraphs(convertToViceCity(world).world, figures);
  });

  it("are found through Upstate's gta3.dat", () => {
    const { stdout, stderr } = pathpack(["info", outsideData("gta3-vc/gta3-mod-upstate/data/gta3.dat"), "--json"]);
    const { car, ped } = expected().worlds["gta3-mod-upstate"];
    expect(JSON.parse(stdout)).toMatchObject({ vehicle: { links: car.links }, pedestrian: { links: ped.links } });
    expect(stderr).toContain("generic.IDE is listed, but missing");
  });
});
