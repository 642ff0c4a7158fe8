import { readPathSections, writePathSections } from "pathpack/gta";
import { describe, expect, it } from "vitest";
import { group, IDE, internal, latin1, rulesOf, section, stub, textOf, VC, valuesOf } from "./support.js";

const firstNode = (header, line) => readPathSections(section(group(header, line))).groups[0].nodes[0];
const utf16 = (text) => Buffer.from(text, "utf16le");

describe("fields", () => {
  it("names the 13 of San Andreas", () => {
    expect(firstNode("2, -1", "1, 08, +1, -1.5, 2e+002, .25, 7.5, 3, 2, 1, 2049, 0.5, 9")).toEqual({
      ...{ type: "external", next: 8, cross: 1, x: -1.5, y: 200, z: 0.25, width: 7.5, left: 3, right: 2 },
      ...{ speed: 1, flags: 2049, spawnRate: 0.5, extra: 9, line: 3 },
    });
  });

  it("reads GTA III headers", () => {
    const { game, groups, placements, models } = readPathSections(textOf(IDE));
    expect([game, placements, models.get(102)]).toEqual(["iii", [], "lamp"]);
    expect(groups[1]).toMatchObject({ kind: "pedestrian", modelId: 100, modelName: "straight", line: 21 });
  });

  it("takes the short lines that the games take, without a word", () => {
    const iii = readPathSections(section(group("ped, 1, a", "2, -1, 0, 1, 2, 3", "0", "0, -1, junk")));
    const vc = readPathSections(section(group("1, -1", "2, -1, 0, 1, 2, 3, 0, 1, 1, 2, 4 trailing", "0, -1")));
    expect([iii.findings, vc.findings]).toEqual([[], []]);
    expect(vc.groups[0].nodes[0]).toMatchObject({ speed: 2, flags: 4, spawnRate: 1 });
  });

  it("treats unknown types as each game does", () => {
    const iii = readPathSections(section(group("ped, 1, a"), group("boat, 2, b")));
    const vc = readPathSections(section(group("3, -1"), group("1, -1")));
    expect([iii, vc].map(({ groups }) => groups.map(({ kind }) => kind))).toEqual([
      ["pedestrian", "pedestrian"],
      ["road"],
    ]);
    expect(rulesOf([...iii.findings, ...vc.findings])).toEqual(["warning unknown-type 15", "warning unknown-type 2"]);
  });
});

describe.each([VC, IDE])("ways of saving", (path) => {
  const text = textOf(path);
  const expected = valuesOf(readPathSections(text).groups);

  it.each([
    ["LF", latin1(text.replaceAll("\r", "")), false],
    ["CR CR LF", latin1(text.replaceAll("\r", "\r\r")), false],
    ["no last line end", latin1(text.trimEnd()), false],
    ["tabs", latin1(text.replaceAll(", ", "\t")), false],
    ["bare commas", latin1(text.replaceAll(", ", ",")), false],
    ["no-break spaces", latin1(text.replaceAll(", ", ",\xa0")), false],
    ["Windows-1252 comments", latin1(text.replaceAll("\r\n", " # caf\xe9 \x96 5\r\n\r\n")), false],
    ["semicolon comments", latin1(text.replaceAll("1\r\n", "1; 5\r\n")), false],
    ["a byte order mark", latin1(`\xef\xbb\xbf${text}`), true],
    ["UTF-16", utf16(`\ufeff${text}`), true],
    ["UTF-16 without a mark", utf16(text), true],
    ["big-endian UTF-16", utf16(`\ufeff${text}`).swap16(), true],
    ["CR only", latin1(text.replaceAll("\n", "")), true],
    ["capitals", latin1(text.replace(/^(path|end|car|ped)/gm, (word) => word.toUpperCase())), true],
    ["a missing end before path", latin1(text.replace("end\r\n", "")), true],
    ["1.0 for 1", latin1(text.replaceAll("\t2, 1,", "\t2.0, 1.0,")), true],
    ["decimal commas", latin1(text.replace(/(\d)\.(\d)/g, "$1,$2").replace(", 160,", ", 160,0,")), true],
    ["an overlong comment", latin1(text.replace("path\r\n", `path\r\n# ${"x".repeat(300)}\r\n`)), true],
  ])("reads %s, and gives the bytes back", (_, bytes, misread) => {
    const file = readPathSections(bytes);
    expect(valuesOf(file.groups)).toEqual(expected);
    expect([...new Set(file.findings.map(({ rule }) => rule))]).toEqual(misread ? ["game-misreads"] : []);
    expect(Buffer.from(writePathSections(file)).equals(bytes)).toBe(true);
  });
});

describe("errors", () => {
  const short = (text) => text.slice(0, text.lastIndexOf("\n"));
  const walk = group("0, -1", internal(-1, 0, 0));

  it.each([
    ["11 nodes before a header", section(short(stub(0, 0)), stub(5, 5)), 14, /line 2 has 11 node lines/],
    ["11 nodes before a pedestrian header", section(short(walk), walk), 14, /line 2 has 11 node lines/],
    ["11 nodes before the end", section(short(group("car, 1, a"))), 14, /11 node lines/],
    ["13 nodes", section(stub(0, 0), internal(-1, 0, 0), stub(5, 5)), 15, /line 2 has 13 node lines/],
    ["binary data", "bnry\0\0\0\x01", 1, /binary data/],
    ["no header", section(internal(-1, 0, 0)), 2, /no group header/],
    ["a letter in a number", section(group("1, -1", internal(-1, "1", 0).replace("16", "1O"))), 3, /bad x.*"1O"/],
    ["a fraction for a slot", section(group("1, -1", internal(1.5, 0, 0))), 3, /bad next/],
    ["a float past f32", section(group("1, -1", internal(-1, 1e39, 0))), 3, /bad x/],
    ["a typographic minus", section(group("1, -1", internal(-1, -1, 0).replace("-16", "\u221216"))), 3, /minus/],
    ["a comment in another syntax", section(group("1, -1", "// note")), 3, /bad node type/],
    ["groups of two games", section(stub(0, 0), group("car, 1, a")), 15, /Vice City's form/],
  ])("names the line of %s", (_, text, line, message) => {
    const error = expect.objectContaining({ file: "a.ipl", line, message: expect.stringMatching(message) });
    expect(() => readPathSections(text, { name: "a.ipl" })).toThrow(error);
  });

  it("goes on after a bad group when asked to", () => {
    const file = readPathSections(section(short(stub(0, 0)), stub(5, 5)), { recover: true });
    expect([file.groups.length, rulesOf(file.findings)]).toEqual([1, ["error group-size 14"]]);
  });

  it.each([
    [`path\n${stub(0, 0)}\n`, "warning missing-end 14"],
    [`inst\nend\n${stub(0, 0)}`, "warning stray-lines 4"],
    ["# title\nsomething else", "warning stray-lines 2"],
    [section(group("1, -1", "2, -1, 0, 1, 2, 3")), "warning missing-fields 3"],
    [section(group("1, -1", `${internal(-1, 0, 0)}, 1, 2`)), "warning extra-fields 3"],
  ])("warns of what may be lost (%#)", (text, warning) => {
    expect(rulesOf(readPathSections(text).findings)).toEqual([warning]);
  });
});

it("warns of a 13th number among lines of 12, but not in San Andreas's files", () => {
  const [plain, split] = ["2,-1,0,1,2,3,0,1,1,0,0,1", "2,-1,0,1,5,2,3,0,1,1,0,0,1"];
  const rules = (...lines) => rulesOf(readPathSections(section(group("1,-1", ...lines))).findings);
  expect(rules(plain, split, plain)).toEqual(["warning extra-fields 4"]);
  expect(rules(split, split, plain)).toEqual([]);
});

it("warns if unknown line ends make the file one comment", () => {
  const { findings } = readPathSections(`# roads\n${section(stub(0, 0))}`.replaceAll("\n", "\u2028"));
  expect(rulesOf(findings)).toEqual(["warning stray-lines 1"]);
});
