import fc from "fast-check";
import { convertToViceCity, summarizeGroupWorld } from "pathpack/gta";
import { describe, expect, it } from "vitest";
import {
  checked,
  external,
  group,
  IDE,
  IPL,
  internal,
  rulesOf,
  section,
  stub,
  textOf,
  VC,
  worldOf,
} from "./support.js";

const town = () => worldOf({ "town.ide": textOf(IDE), "town.ipl": textOf(IPL) });
const roads = (...groups) => worldOf({ "a.ipl": section(...groups) }).vehicle;
const pairs = ({ links }) => links.map(({ from, to }) => [from, to]);
const lanes = ({ links }) => links.map((link) => [link.lanesForward, link.lanesBackward]);
const inst = (...lines) => `inst\n${lines.join("\n")}\nend\n`;
const AT_ORIGIN = "7, a, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1";
const car = (id = 7, x = 0) => group(`car, ${id}, a`, `2, -1, 0, ${x}, 400.9, 0, 160, 1, 1`);

describe("placing", () => {
  it("closes the sample's ring", () => {
    expect(summarizeGroupWorld(town())).toMatchObject({
      vehicle: { nodes: 12, links: 12, joins: 8, openExternals: 0, deadEnds: 0, components: 1 },
      pedestrian: { nodes: 16, links: 20, joins: 16, openExternals: 0, components: 1 },
    });
  });

  it("cuts fractions, ignores scale and turns by the conjugate", () => {
    const { vehicle } = worldOf({
      "a.ide": section(car()),
      "a.ipl": inst("7, a, 100, 200, 10, 3, 3, 3, 0, 0, -0.707107, 0.707107"),
    });
    expect(Object.values(vehicle.nodes[0].position)).toEqual([75, 200, 10].map((value) => expect.closeTo(value, 3)));
    expect(vehicle.nodes[0]).toMatchObject({
      kind: "road",
      file: "a.ide",
      line: 3,
      placement: { file: "a.ipl", line: 2 },
    });
  });

  it("uses the later of two groups for one model", () => {
    const world = worldOf({ "a.ide": section(car(), car(7, 16)), "a.ipl": inst(AT_ORIGIN) });
    expect([world.vehicle.nodes.map(({ position }) => position.x), rulesOf(world.findings)]).toEqual([
      [1],
      ["warning duplicate-group 15"],
    ]);
  });

  it.each([
    ["undefined-model", "8, b", AT_ORIGIN, {}],
    ["dynamic-model", "7, Crate", AT_ORIGIN, { dynamicModels: new Set(["crate"]) }],
    ["bad-placement", "7, a", AT_ORIGIN.slice(0, -3), {}],
  ])("places nothing on %s", (rule, model, line, options) => {
    const world = worldOf({ "a.ide": `objs\n${model}\nend\n${section(car())}`, "a.ipl": inst(line) }, options);
    expect([world.placed, world.findings.map((finding) => finding.rule)]).toEqual([[], [rule]]);
  });

  it("discards GTA III groups in an .ipl", () => {
    expect(checked({ "a.ipl": inst(AT_ORIGIN) + section(car()) })).toEqual(["warning ignored-section 5"]);
  });

  it("attaches in a Vice City .ide, with what that loses, and never in an .ipl", () => {
    const paths = section(group("2, 7, a", internal(-1, 1, 1, { flags: 1 })));
    const placed = worldOf({ "a.ide": paths, "a.ipl": inst("7, a, 5, 10, 20, 30, 1, 1, 1, 0, 0, 0, 1") });
    expect(placed.vehicle.nodes).toMatchObject([{ position: { x: 11, y: 21, z: 30 }, kind: "road", flags: 0 }]);
    expect(worldOf({ "a.ipl": paths }).vehicle.nodes).toMatchObject([{ position: { x: 1 }, kind: "water", flags: 1 }]);
  });
});

describe("joins", () => {
  it("need a gap strictly under 1, at any height", () => {
    expect(pairs(roads(stub(0, 0), stub(1, 0)))).toEqual([]);
    expect(pairs(roads(stub(0, 0), stub(0.99, -0.99, { z: 50 })))).toEqual([[0, 1]]);
  });

  it("equal a search through every earlier external", () => {
    const quarter = fc.integer({ min: -8, max: 8 }).map((value) => value / 4);
    fc.assert(
      fc.property(fc.array(fc.tuple(quarter, quarter), { minLength: 1, maxLength: 30, size: "max" }), (points) => {
        const waiting = [];
        const expected = [];
        points.forEach(([x, y], index) => {
          const gaps = waiting.map((other) => Math.max(Math.abs(points[other][0] - x), Math.abs(points[other][1] - y)));
          if (Math.min(...gaps) < 1) expected.push([waiting.splice(gaps.indexOf(Math.min(...gaps)), 1)[0], index]);
          else waiting.push(index);
        });
        expect(pairs(roads(...points.map(([x, y]) => stub(x, y))))).toEqual(expected);
      }),
    );
  });

  it.each([
    ["0, 2", "2, 0", [2, 0]],
    ["2, 1", "3, 3", [1, 2]],
    ["1, 1", "0, 3", [0, 3]],
    ["1, 0", "2, 0", [0, 1]],
  ])("give lanes %s against %s", (earlier, later, expected) => {
    expect(lanes(roads(stub(0, 0, { lanes: earlier }), stub(0, 0, { lanes: later })))).toEqual([expected]);
  });

  it("pass a one-way direction on, and leave dead ends", () => {
    const { vehicle } = worldOf({ "paths.ipl": textOf(VC) });
    const x = (node) => vehicle.nodes[node].position.x;
    const oneWay = vehicle.links.flatMap(({ from, to, lanesForward, lanesBackward }) =>
      lanesForward && lanesBackward ? [] : [lanesForward ? `${x(from)}>${x(to)}` : `${x(to)}>${x(from)}`],
    );
    expect(oneWay.sort()).toEqual(["0>40", "40>60", "60>100"]);
    expect(vehicle.nodes.filter(({ deadEnd }) => deadEnd).map(({ kind }) => kind)).toEqual(["water", "water"]);
  });
});

describe("check", () => {
  it("finds nothing in the samples", () => {
    expect([
      ...checked({ "paths.ipl": textOf(VC) }),
      ...checked({ "a.ide": textOf(IDE), "a.ipl": textOf(IPL) }),
    ]).toEqual([]);
  });

  it.each([
    ["error slot-order 4", [group("1, -1", external(1, 0, 0), internal(-1, 0, 5))]],
    ["error bad-next 3", [group("1, -1", internal(12, 0, 0))]],
    ["error bad-next 3", [group("1, -1", internal(5, 0, 0))]],
    ["error bad-next 4", [group("1, -1", internal(2, 0, 0), external(2, 5, 5), external(-1, 9, 9))]],
    ["error untied-external 4", [group("1, -1", internal(-1, 0, 0), external(-1, 5, 5))]],
    ["error bad-lanes 4", [stub(0, 0, { lanes: "0, 0" })]],
    ["error bad-lanes 4", [stub(0, 0, { lanes: "2, -1" })]],
    ["error over-limit 4", [stub(0, -4097)]],
    ["error over-limit 3", [stub(0, 4086)]],
    ["warning open-external 30", [stub(0, 0), stub(0, 0.5), stub(0.5, 0)]],
    ["warning lane-mismatch 17", [stub(0, 0, { lanes: "2, 1" }), stub(0, 0, { lanes: "2, 1" })]],
    ["warning duplicate-group 15", [stub(0, 0), stub(0, 0)]],
    ["warning island 16", [stub(0, 0), stub(50, 0)]],
    ["warning island 3", [group("0, -1", internal(-1, 0, 0))]],
    ["warning height-gap 17", [stub(0, 0), stub(0, 0, { z: 3 })]],
    ["warning mixed-join 17", [stub(0, 0), stub(0, 0).replace("1, -1", "2, -1")]],
    ["warning too-many-lanes 4", [stub(0, 0, { lanes: "4, 4" })]],
    ["warning width-capped 3", [group("1, -1", internal(-1, 0, 0, { width: 16 }))]],
    ["warning self-link 3", [group("1, -1", internal(0, 0, 0))]],
    ["warning laneless-link 3", [group("1, -1", internal(1, 0, 0), internal(-1, 5, 5))]],
  ])("reports %s (%#)", (expected, groups) => {
    const found = checked({ "a.ipl": section(...groups) });
    expect(found).toContain(expected);
    expect(found.filter((finding) => finding.startsWith("error") && finding !== expected)).toEqual([]);
  });

  it.each([
    ["model-ids", 4501, { "a.ide": section(car(4499), car(4500)) }, 15],
    ["model-range", 2049, { "a.ide": section(car(1, -32768), car(2, 32767), car(3, 32768)) }, 29],
    [
      "placed-objects",
      2,
      { "a.ide": section(group("1, 7, a", internal(-1, 0, 0))), "a.ipl": inst(AT_ORIGIN, AT_ORIGIN) },
      3,
    ],
    [
      "vehicle-groups",
      1025,
      { "a.ipl": section(...Array.from({ length: 1025 }, (_, x) => stub(x, 0))) },
      2 + 13 * 1024,
    ],
  ])("reports %s until it is raised to %i", (name, needed, files, line) => {
    const errors = (limits) => checked(files, limits).filter((finding) => finding.startsWith("error"));
    expect([errors({}), errors({ [name]: needed })]).toEqual([[`error over-limit ${line}`], []]);
  });
});

describe("convert", () => {
  it("keeps every position, link, lane and crossing", () => {
    const source = town();
    const { world } = convertToViceCity(source);
    const shape = ({ nodes, links }) => [
      nodes.map(({ position }) => position),
      pairs({ links }),
      lanes({ links }),
      links.map(({ crossing }) => crossing),
    ];
    expect([shape(world.vehicle), shape(world.pedestrian)]).toEqual([shape(source.vehicle), shape(source.pedestrian)]);
    expect(new Set(world.files[0].groups.flatMap(({ nodes }) => nodes.map(({ width }) => width)))).toEqual(
      new Set([0]),
    );
  });

  it("tells of lanes that Vice City leaves at 0", () => {
    const road = group("car, 7, a", "2, 1, 0, 0, 0, 0, 160, 1, 1", "2, -1, 1, 99, 0, 0, 160, 1, 1");
    const { losses } = convertToViceCity(worldOf({ "a.ide": section(road, car(8)), "a.ipl": inst(AT_ORIGIN) }));
    expect(losses.join("\n")).toMatch(/lane counts of 1 link.*lines 3\)\n.*2 nodes.*\n1 crossing mark.*\n1 group that/);
  });
});
