import fc from "fast-check";
import {
  diffPathSections,
  encodePathSection,
  groupsFromText,
  groupsToCsv,
  groupsToJson,
  groupsToNdjson,
  readPathSections,
  writePathSections,
} from "pathpack/gta";
import { describe, expect, it } from "vitest";
import { group, IDE, internal, latin1, section, stub, textOf, VC, valuesOf } from "./support.js";

function edited(bytes, edit, game = undefined) {
  const file = readPathSections(bytes);
  edit(file.groups);
  return Buffer.from(writePathSections(file, game));
}

function groupsOf(game) {
  const [whole, real] = [fc.integer(), fc.double({ min: -1e38, max: 1e38, noNaN: true }).map((value) => value + 0)];
  const type = fc.constantFrom("null", "external", "internal");
  const common = { type, next: whole, cross: whole, x: real, y: real, z: real, width: real, left: whole, right: whole };
  const vc = { ...common, speed: whole, flags: whole, spawnRate: real };
  const node = game === "iii" ? fc.record(common) : fc.oneof(fc.record(vc), fc.record({ ...vc, extra: whole }));
  const attached = fc.record({ modelId: fc.nat(), modelName: fc.stringMatching(/^[\w=+@'"-]{1,8}$/) });
  const header = game === "iii" ? attached : fc.oneof(attached, fc.constant({ modelId: -1 }));
  const kind = fc.constantFrom("pedestrian", "road", ...(game === "vc" ? ["water"] : []));
  const nodes = fc.array(node, { minLength: 12, maxLength: 12 });
  const one = fc.tuple(header, kind, nodes).map(([fields, kind, nodes]) => ({ kind, ...fields, nodes }));
  return fc.array(one, { minLength: 1, maxLength: 3 });
}

describe.each([
  ["iii", IDE],
  ["vc", VC],
])("round trips of %s", (game, path) => {
  it("hold through a new file and each text form", () => {
    fc.assert(
      fc.property(groupsOf(game), (groups) => {
        expect(valuesOf(readPathSections(encodePathSection(groups, game)).groups)).toEqual(valuesOf(groups));
        const data = {
          game,
          files: [
            { name: "=a, b.ide", groups },
            { name: "c.ide", groups },
          ],
        };
        for (const write of [groupsToJson, groupsToNdjson, groupsToCsv]) {
          expect(groupsFromText([...write(data)].join(""))).toEqual(valuesOf(data));
        }
      }),
      { numRuns: 30 },
    );
  });

  it("hold through any splice, which leaves the other lines alone", () => {
    const others = (text) => text.split("\r\n").filter((line) => !/^(\t|car|ped|\d, )/.test(line));
    fc.assert(
      fc.property(groupsOf(game), fc.nat(7), fc.nat(3), (groups, start, count) => {
        const wanted = readPathSections(textOf(path)).groups.toSpliced(start, count, ...groups);
        const bytes = edited(textOf(path), (own) => own.splice(start, count, ...groups));
        expect(valuesOf(readPathSections(bytes).groups)).toEqual(valuesOf(wanted));
        expect(others(bytes.toString())).toEqual(others(textOf(path)));
      }),
      { numRuns: 50 },
    );
  });
});

describe("an edit", () => {
  const line = "  2 ,\t08,0  1.50, 2, 3, 0, 1, 1, 0, 0, 1.0 # caf\xe9\r";
  const text = section(group("1, -1 # head", line));

  it.each([latin1, (source) => Buffer.from(`\ufeff${source}`, "utf16le").swap16()])("changes one word (%#)", (save) => {
    const bytes = edited(save(text), ([{ nodes }]) => Object.assign(nodes[0], { y: -7.25 }));
    expect(bytes).toEqual(save(text.replace("1.50, 2,", "1.50, -7.25,")));
  });

  it("changes a header, and adds fields before the comment", () => {
    const bytes = edited(latin1(text), ([first]) => {
      Object.assign(first, { kind: "water", modelId: 5, modelName: "pier" });
      first.nodes[0].extra = 4;
    });
    expect(bytes).toEqual(latin1(text.replace("1, -1 #", "2, 5, pier #").replace("1.0 #", "1.0, 4 #")));
  });

  it("fills a short line only when the game needs it", () => {
    const walk = section(group("ped 1 a", "2 -1 0 1 2 3"));
    expect(edited(walk, ([{ nodes }]) => nodes[0].x++).toString()).toBe(walk.replace("0 1 2 3", "0 2 2 3"));
    const road = edited(walk, ([first]) => Object.assign(first, { kind: "road" }));
    expect(road.toString()).toBe(walk.replace("ped", "car").replace("2 3", "2 3 0 0 0"));
  });

  it("removes one group and edits the next, each on its own lines", () => {
    const kept = stub(5, 5).replaceAll("\n", " # kept\n");
    const bytes = edited(section(stub(0, 0), kept), (groups) => {
      groups.shift();
      groups[0].nodes[0].x = 81;
    });
    expect(bytes.toString()).toBe(section(kept.replace("80, 240", "81, 240")));
  });

  it.each(["", "path\nend", "path", "inst\nend", "inst\n"])("gives %j its first group", (empty) => {
    const { groups } = readPathSections(section(stub(0, 0)));
    const file = readPathSections(edited(empty, (own) => own.push(...groups), "vc"));
    expect(valuesOf(file.groups)).toEqual(valuesOf(groups));
    expect(file.findings.filter(({ rule }) => rule !== "missing-end")).toEqual([]);
  });

  it("is refused if it cannot be written, or would change another group", () => {
    expect(() => edited(text, ([{ nodes }]) => Object.assign(nodes[3], { x: Number.NaN }))).toThrow(
      /groups\[0\].nodes\[3\].x/,
    );
    expect(() =>
      edited(section(group("ped, 1, a"), group("car, 2, a"), group("bus, 3, a")), (groups) => groups.splice(1, 1)),
    ).toThrow(/read back/);
  });
});

describe("text input", () => {
  const data = { game: "vc", files: [{ name: "paths.ipl", groups: valuesOf(readPathSections(textOf(VC)).groups) }] };
  const json = groupsToJson(data);
  const csv = [...groupsToCsv(data)];

  it("takes sorted keys in UTF-16, and a sorted sheet with semicolons", () => {
    const sorted = JSON.stringify(
      JSON.parse(json),
      (_, value) =>
        value?.constructor === Object
          ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? 1 : -1)))
          : value,
      4,
    );
    expect(groupsFromText(Buffer.from(`\ufeff${sorted.replaceAll("\n", "\r\n")}`, "utf16le"))).toEqual(data);
    const sheet = [csv[0], ...csv.slice(1).reverse()]
      .join("")
      .replaceAll(",", ";")
      .replace(/(\d)\.(\d)/g, "$1,$2");
    expect(groupsFromText(sheet)).toEqual(data);
    expect(groupsFromText(csv.join("").replaceAll(",", ";"))).toEqual(data);
  });

  it.each([
    [json.replace('"x":1600', '"x":"east"'), /line 4, groups\[0\].nodes\[1\].x: bad value/],
    [json.replace('"left"', '"lfet"'), /line 3, groups\[0\].nodes\[0\]: unknown key.*"lfet"/],
    [json.replace('"next":1,', ""), /line 3, .*next: the value is missing/],
    [json.replace(/\n.*"null".*/, ""), /line 2, groups\[0\].nodes: .*expected 12, found 11/],
    [json.replace('"modelId":-1', '"modelId":1,"modelName":"a\\nend"'), /modelName: bad value/],
    [json.replace('"version":1', '"version":2'), /newer pathpack/],
    [json.replace('"x":1600,', '"x":1600'), /line 4: this is not valid JSON/],
    [json.replace(/\n]}\n$/, ",\n]}"), /line 99: this is not valid JSON/],
    [csv.slice(0, 13).join("").replaceAll(",", ";").replace("1600", "1.600"), /line 3, x: .*thousands/],
    [json.slice(0, 500), /cut short/],
    [csv.toSpliced(2, 1).join(""), /line 2, .*expected 12, found 11/],
    [csv.toSpliced(2, 0, csv[1]).join(""), /line 3: slot 0 of this group is also on line 2/],
  ])("says where it is wrong (%#)", (text, message) => {
    expect(() => groupsFromText(text)).toThrow(message);
  });

  it("keeps formulas out of CSV", () => {
    const { groups } = readPathSections(section(group("car, 1, =1+1")));
    expect([...groupsToCsv({ game: "iii", files: [{ name: "@a.ide", groups }] })][1]).toMatch(
      /^iii,'@a.ide,0,road,1,'=1\+1,/,
    );
  });
});

describe("diff", () => {
  const changes = (a, b) =>
    diffPathSections([readPathSections(a)], [readPathSections(b)]).map(({ change, group, node, fields }) =>
      [change, group, node, fields].filter((part) => part !== undefined),
    );
  const [a, b, c] = [stub(0, 0), stub(20, 20), stub(40, 40)];

  it("is not thrown by an insertion, and sees a move", () => {
    const walk = group("0, -1", internal(-1, 9, 9));
    expect(changes(section(a, b, c), section(walk, a.replace("160", "161"), c))).toEqual([
      ["removed", 1],
      ["added", 0],
      ["changed", 1, 0, { y: [160, 161] }],
    ]);
    expect(changes(section(a, b, c), section(b, c, a))).toEqual([["moved", 2]]);
  });

  it("matches attached groups by model, and compares their placements", () => {
    const [one, two] = [group("car, 1, a"), group("ped, 1, a")];
    const inst = (x) => `inst\n1, a, ${x}, 0, 0, 1, 1, 1, 0, 0, 0, 1\nend\n`;
    expect(changes(section(one, two), section(two, one))).toEqual([]);
    expect(changes(section(one) + inst(0), section(one) + inst(5))).toEqual([["removed"], ["added"]]);
  });
});
