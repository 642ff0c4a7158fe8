// What `decode` writes, changed as people change it, and given back to `encode` and `patch`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parquetReadObjects } from "hyparquet";
import { PathBuffers, parsePathRows, toCsv, toNdjson } from "pathpack";
import { groupsFromText, groupsToCsv, groupsToJson, readPathSections } from "pathpack/gta";
import { openSave, readPaths } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { keepStored } from "../../src/gta/iii-vc/export/from-text.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

const CITY = projectFile("corpus/samples/city.cok");
const VC = projectFile("corpus/samples/gta-iii-vc/vc/paths.ipl");
const editCells = (csv, change) => csv.replace(/^.+$/gm, (line) => change(line.split(",")).join(","));

describe("a Vice City sheet", () => {
  const file = readPathSections(readFileSync(VC), { name: "paths.ipl" });
  const csv = [...groupsToCsv({ game: "vc", files: [file] })].join("");
  const values = (groups) => JSON.parse(JSON.stringify(groups, (key, value) => (key === "line" ? undefined : value)));
  const stored = values(file.groups);
  const lastColumnsDeleted = (text) => editCells(text, (cells) => cells.slice(0, 16));

  it.each([
    ["a mistyped title", csv.replace("flags", "falgs"), "flags"],
    ["its last columns deleted", lastColumnsDeleted(csv), "speed, flags, spawnRate"],
  ])("with %s changes nothing, and gets a note", (_, text, columns) => {
    const { bytes, stderr } = pathpack(["patch", VC, "--paths", "-", "-o", "-"], { input: text });
    expect(bytes.equals(readFileSync(VC))).toBe(true);
    expect(stderr).toContain(`the edits have no ${columns}, so the stored values are kept`);
  });

  it("keeps the stored values of groups that were edited, moved, or came after a deleted one", () => {
    const marked = values(file.groups).map((group, index) => ({
      ...group,
      nodes: group.nodes.map((node, slot) => ({ ...node, speed: node.type === "null" ? 0 : 100 * index + slot })),
    }));
    const edited = values([...marked.slice(2), marked[0]]);
    edited[0].nodes[0].x += 16;
    edited[1].nodes.splice(0, 2, edited[1].nodes[1], edited[1].nodes[0]);
    const text = lastColumnsDeleted([...groupsToCsv({ game: "vc", files: [{ name: "a", groups: edited }] })].join(""));
    const { files, absent } = groupsFromText(text);
    expect(values(keepStored(marked, files[0].groups, absent, "vc"))).toEqual(edited);
  });

  it("names a key that no node of the JSON has", () => {
    const json = groupsToJson({ game: "vc", files: [file] });
    expect(groupsFromText(json).absent).toBeUndefined();
    expect(groupsFromText(json.replace(/"speed":\d+,/g, "")).absent).toEqual(["speed"]);
  });

  it.each([
    ["pandas, which takes null for a gap", csv.replaceAll(",null,", ",,").replace(/(,-?\d+)(?=,)/g, "$1.0")],
    ["R, which writes NA for a gap", editCells(csv, (cells) => cells.map((cell) => cell || "NA"))],
    ["a German spreadsheet, with tabs", csv.replaceAll(",", "\t").replace(/(\d)\.(\d)/g, "$1,$2")],
  ])("is the same after %s", (_, text) => {
    expect(groupsFromText(text).files[0].groups).toEqual(stored);
  });
});

describe("a save's rows", () => {
  const decoded = (form) => pathpack(["decode", CITY, "--format", form]);
  const encoded = (input) => pathpack(["encode", "-", "-o", "-"], { input }).bytes;

  it("stay a save's with keys and columns that GTA's have too", () => {
    const raw = decoded("raw").bytes;
    const csv = decoded("csv").stdout.replace(/^(.+)$/gm, "$1,density,street,modelId");
    const ndjson = decoded("ndjson").stdout.replace(/^\{/gm, '{"density":1,"modelId":2,"groups":[],');
    expect([csv, ndjson].map((text) => encoded(text).equals(raw))).toEqual([true, true]);
  });

  it("are the same after R, which writes NA for a gap", async () => {
    const csv = decoded("csv").stdout;
    const [plain, marked] = await Promise.all(
      [csv, editCells(csv, (cells) => cells.map((cell) => cell || "NA"))].map((text) => parsePathRows(text)),
    );
    expect(marked).toEqual(plain);
  });

  it("get tabs in a .tsv file, and are the same there and in Parquet", async () => {
    const cwd = scratchFolder();
    const csv = decoded("csv").stdout;
    for (const flags of [
      ["-o", "a.tsv"],
      ["-o", "b.tsv", "--format", "csv"],
      ["-o", "c.parquet"],
    ]) {
      expect(pathpack(["decode", CITY, ...flags], { cwd }).status).toBe(0);
    }
    const read = (name) => readFileSync(join(cwd, name));
    expect([`${read("a.tsv")}`, `${read("b.tsv")}`]).toEqual(Array(2).fill(csv.replaceAll(",", "\t")));
    const [titles, ...lines] = csv
      .trimEnd()
      .split("\n")
      .map((line) => line.split(","));
    const typed = (title, cell, cells) => {
      if (title === "flags") return cells[3] === "" ? null : cell;
      if (title === "owner" || title === "save") return cell;
      return cell === "" ? null : title === "x" || title === "y" ? Math.fround(Number(cell)) : Number(cell);
    };
    expect(await parquetReadObjects({ file: new Uint8Array(read("c.parquet")).buffer })).toEqual(
      lines.map((cells) => Object.fromEntries(titles.map((title, at) => [title, typed(title, cells[at], cells)]))),
    );
  });

  it("have the same state in the command, which writes it from columns, as in the library", async () => {
    const save = await openSave(readFileSync(CITY));
    const paths = await readPaths(save);
    const rows = { buffers: paths.buffers, selected: Array(paths.length).keys(), save: save.hash };
    const expected = [...toNdjson({ ...rows, detailsOf: (buffer) => paths.detailsOf(buffer) })].join("");
    expect(expected).toMatch(/"pathOwner".*"information"/);
    expect(decoded("ndjson").stdout).toBe(expected);
  });

  it("are warned of when they are too many for a spreadsheet, and read back at just that length", () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "empty.bin"), new Uint8Array(4 * 65_535));
    const { stdout, stderr } = pathpack(["decode", "empty.bin", "--format", "csv"], { cwd });
    expect(stderr).toContain("this sheet has 65,536 lines");
    expect(encoded(stdout).length).toBe(4 * 65_535);
  });
});

describe("the short cut for our own JSON", () => {
  const bits = fc.oneof(fc.constantFrom(0, 0x3f800000), fc.integer({ min: 0x30000000, max: 0x3f800000 }));
  const element = fc.tuple(fc.integer({ min: -1, max: 10_000_000 }), bits, bits, fc.nat(255));
  const lineOf = (elements) => {
    const buffers = new PathBuffers();
    buffers.addBuffer();
    for (const fields of elements) buffers.addBits(...fields);
    return [...toNdjson({ buffers, selected: [0] })].join("").trim();
  };
  const outcome = (text) =>
    parsePathRows(text).then(
      ({ buffers }) => [...buffers].map((path) => path.map((one) => [one.target, one.xBits, one.yBits, one.flags])),
      ({ code }) => code,
    );

  it("gives back what we write", () =>
    fc.assert(
      fc.asyncProperty(fc.array(element), async (elements) => {
        expect(await outcome(lineOf(elements))).toEqual([elements]);
      }),
    ));

  it("agrees with the general reader on a row with a character changed", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(element, { maxLength: 2 }),
        fc.nat(),
        fc.constantFrom(...'0,.-e]}" ', ""),
        async (elements, at, character) => {
          const line = lineOf(elements);
          const position = 13 + (at % (line.length - 13));
          const changed = line.slice(0, position) + character + line.slice(position + 1);
          expect(await outcome(changed)).toEqual(await outcome(changed.replace('"elements":', '"elements": ')));
        },
      ),
      { numRuns: 500 },
    ));

  it("for sheets agrees with it too, which a space before each number calls in", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(element, { minLength: 2, maxLength: 4 }),
        fc.nat(),
        fc.constantFrom(...'09,.-e"x', ""),
        async (elements, at, character) => {
          const buffers = new PathBuffers();
          for (const fields of elements) buffers.addBits(...fields);
          const [header, ...lines] = [...toCsv({ buffers, selected: [0], save: "s1" })].join("").split("\n");
          const body = lines.join("\n");
          const position = at % body.length;
          const changed = body.slice(0, position) + character + body.slice(position + 1);
          const plain = changed.replace(/^(?=\d)/gm, " ");
          expect(await outcome(`${header}\n${changed}`)).toEqual(await outcome(`${header}\n${plain}`));
        },
      ),
      { numRuns: 300 },
    ));

  it("leaves a list inside another key alone", async () => {
    const line = `{"old":${lineOf([[1, 0, 0, 0]])},${lineOf([[2, 0, 0, 0]]).slice(1)}`;
    expect(await outcome(line)).toEqual([[[2, 0, 0, 0]]]);
  });
});
