import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { buildPathGraph, findRoute, Router } from "pathpack/graph";
import { describe, expect, it } from "vitest";
import { pathpack, scratchFolder } from "../support/command.js";
import { describeWithData, outsideData } from "../support/outside-data.js";

const NETWORK = { car: "vehicle", boat: "water", foot: "pedestrian" };
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** The rules as the manual states them, and a Dijkstra with no heap and no heuristic. */
function reference(nodes, links, from, to, { mode, includeDisabled, includeNotForNavigation }) {
  const usable = [...nodes.keys()].filter(
    (node) => nodes[node].network === NETWORK[mode] && (includeDisabled || !nodes[node].disabled),
  );
  const squared = (node, [x, y]) => (nodes[node].position[0] - x) ** 2 + (nodes[node].position[1] - y) ** 2;
  const [start, goal] = [from, to].map((point) => usable.toSorted((a, b) => squared(a, point) - squared(b, point))[0]);
  const arcs = links
    .flatMap((link, index) => [
      { link: index, forward: true, from: link.from, to: link.to, lanes: link.forward },
      { link: index, forward: false, from: link.to, to: link.from, lanes: link.backward },
    ])
    .filter((arc) => usable.includes(arc.from) && usable.includes(arc.to) && (arc.lanes > 0 || mode === "foot"))
    .filter(({ link }) => !links[link].shortcut && (includeNotForNavigation || !links[link].notForNavigation));
  const best = nodes.map((_, node) => (node === start ? 0 : Infinity));
  for (const open = [...usable]; open.length > 0; ) {
    const node = open.sort((a, b) => (best[a] < best[b] ? -1 : 1)).shift();
    for (const arc of arcs.filter((candidate) => candidate.from === node)) {
      best[arc.to] = Math.min(best[arc.to], best[node] + distance(nodes[node].position, nodes[arc.to].position));
    }
  }
  return { start, goal, arcs, length: best[goal] ?? Infinity };
}

it("finds what a plain Dijkstra finds, by legal steps", () => {
  const rarely = fc.nat(9).map((value) => value === 0);
  const coordinate = fc.integer({ min: -50, max: 50 });
  const point = fc.tuple(coordinate, coordinate);
  const mode = fc.constantFrom("car", "boat", "foot");
  const node = fc.record({ position: fc.tuple(coordinate, coordinate, coordinate), foreign: rarely, disabled: rarely });
  const link = fc.record({
    from: fc.nat(19),
    to: fc.nat(19),
    forward: fc.nat(2),
    backward: fc.nat(1),
    shortcut: rarely,
    notForNavigation: rarely,
  });
  const options = fc.record({ mode, includeDisabled: fc.boolean(), includeNotForNavigation: fc.boolean() });
  const seen = { none: 0, long: 0 };
  const world = [
    fc.array(node, { minLength: 20, maxLength: 20 }),
    fc.array(link, { minLength: 30, maxLength: 70 }),
  ] as const;
  const property = fc.property(...world, point, point, options, (drawn, links, from, to, chosen) => {
    const nodes = drawn.map((each) => ({ ...each, network: each.foreign ? "track" : NETWORK[chosen.mode] }));
    const expected = reference(nodes, links, from, to, chosen);
    const route = findRoute(buildPathGraph(nodes, links), from, to, chosen);
    expect(route === undefined).toBe(expected.length === Infinity);
    if (!route) return void seen.none++;
    if (route.steps.length > 2) seen.long++;
    expect(route.length).toBeCloseTo(expected.length, 9);
    expect([route.nodes[0], route.nodes.at(-1)]).toEqual([expected.start, expected.goal]);
    expect(route.points).toEqual(route.nodes.map((index) => nodes[index].position));
    route.steps.forEach((step, index) => {
      expect(expected.arcs).toContainEqual(
        expect.objectContaining({ ...step, from: route.nodes[index], to: route.nodes[index + 1] }),
      );
    });
  });
  fc.assert(property, { numRuns: 500 });
  expect(Math.min(seen.none, seen.long)).toBeGreaterThan(30);
});

it("refuses an unknown mode or node, which would look like no route", () => {
  const graph = buildPathGraph([{ position: [0, 0, 0] }], []);
  expect(() => new Router(graph, { mode: "bike" })).toThrow(/expected car, boat, foot/);
  expect(() => new Router(graph).between(0, 1)).toThrow(/no node 1/);
});

it("tells a bridge from the road below it by a height", () => {
  const ends = [0, 12].flatMap((z) => [0, 50].map((x) => ({ position: [x, z / 12, z] })));
  const graph = buildPathGraph(
    ends,
    [0, 2].map((from) => ({ from, to: from + 1 })),
  );
  expect(findRoute(graph, [0, 0], [50, 0]).nodes).toEqual([0, 1]);
  expect(findRoute(graph, [0, 0, 11], [50, 0, 11]).nodes).toEqual([2, 3]);
});

describe("the command, on a GTA V square of four nodes", () => {
  // 0 -> 1 is one-way; 0 - 2 is a shortcut; 1 - 2 is not for navigation; node 3 is disabled.
  const node = (x, y, disabled = 0) => [x, y, 0, disabled, ...Array(18).fill(0)].join(", ");
  const IPL = [
    "vnod",
    node(0, 0),
    node(30, 0),
    node(30, 40),
    node(0, 40, 1),
    "end",
    "link",
    "0,1,0,1,0,0",
    "0,2,0,1,1,8",
    "1,2,0,1,1,16",
    "3,0,0,1,1,0",
    "3,2,0,1,1,0",
    "end",
    "",
  ];
  function route(from, to, ...flags) {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "paths.ipl"), IPL.join("\n"));
    return { ...pathpack(["route", "paths.ipl", "--from", from, "--to", to, ...flags], { cwd }), cwd };
  }

  it("snaps to the nearest nodes and respects one-way roads", () => {
    expect(JSON.parse(route("-5,-5", "29,3", "--json").stdout)).toMatchObject({
      length: 30,
      points: [
        [0, 0, 0],
        [30, 0, 0],
      ],
    });
    expect(route("30,0", "0,0")).toMatchObject({ status: 1, stdout: "" });
  });

  it("never takes a shortcut, and takes not-for-navigation links unless told to avoid them", () => {
    expect(route("0,0", "30,40").stdout).toMatch(/^70\.0 m, 2 links/);
    expect(route("0,0,0", "30,40,0").stdout).toMatch(/^70\.0 m, 2 links/);
    expect(route("0,0", "30,40", "--avoid-not-for-navigation")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("there is one without --avoid-not-for-navigation"),
    });
  });

  it("gives a path buffer whose targets are links and whose deltas are directions", () => {
    const { bytes } = route("0,0", "30,40", "--include-disabled", "--avoid-not-for-navigation", "--format", "raw");
    expect(bytes.toString("hex")).toBe("02000000" + "03000000" + "0102" + "04000000" + "1000");
  });

  it("draws the route", () => {
    const { cwd } = route("0,0", "30,0", "-o", "route.svg");
    expect(readFileSync(join(cwd, "route.svg"), "utf8")).toMatch(/>from<.*>to<.*Route of 30\.0 m/s);
  });

  it("refuses a bad point", () => {
    expect(route("0", "1,1")).toMatchObject({ status: 2, stderr: expect.stringContaining("X,Y") });
  });
});

describeWithData("real networks", () => {
  it.each([
    ["car", "gta3-vc/vc-stock/paths.ipl", "-1000,-900", "400,1100"],
    ["foot", "gta3-vc/vc-stock/paths.ipl", "-900,-500", "400,1100"],
    ["car", "gta5/ynd/mh-npctrafficbehavior", "-1000,-2700", "-200,6300"],
    ["car", "gta5/ynd/mh-npctrafficbehavior", "195,-934", "-1037,-2737"],
  ])("have a route by %s across %s, no shorter than the straight line", (mode, input, from, to, ...flags) => {
    const run = pathpack(["route", outsideData(input), "--mode", mode, "--from", from, "--to", to, "--json", ...flags]);
    const { length, points } = JSON.parse(run.stdout);
    expect(length).toBeCloseTo(
      points.slice(1).reduce((sum, point, index) => sum + distance(point, points[index]), 0),
      6,
    );
    expect(length).toBeGreaterThan(distance(points[0], points.at(-1)));
    expect(distance(to.split(",").map(Number), points.at(-1))).toBeLessThan(100);
  });
});
