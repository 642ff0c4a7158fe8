import { readFileSync } from "node:fs";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import fc from "fast-check";
import { PathElementFlags, PathFlags } from "pathpack";
import {
  checkSave,
  diffSaves,
  generateSave,
  openSave,
  patchSave,
  readPaths,
  readRouteQueue,
  saveToBytes,
  withFreshIds,
} from "pathpack/save";
import { beforeAll, describe, expect, it } from "vitest";
import { projectFile } from "../support/command.js";
import { blocksOf, buffersOf, differing, entriesOf, entryEnding } from "../support/dissect.js";
import { rowsOf } from "../support/rows.js";
import { bytesOf } from "./build.js";

const CITY = readFileSync(projectFile("corpus/samples/city.cok"));
let save;
let paths;
let car;

beforeAll(async () => {
  save = await openSave(CITY);
  paths = [...(await readPaths(save))];
  car = paths.filter(({ owner, elements }) => owner === "car" && elements.length > 3)[5];
});

const step = (target, x = 0) => ({ target, delta: [x, 1], flags: [] });
const pathOf = async (edited, wanted) => [...(await readPaths(edited))].find(({ entity }) => entity === wanted);

describe("what keeps its bytes", () => {
  it("is everything but the edited row", async () => {
    const edited = await patchSave(save, { rows: await rowsOf({ entity: car.entity, elements: [step(7, 0.25)] }) });
    const after = await saveToBytes(edited.save);
    const [entriesBefore, entriesAfter] = [entriesOf(CITY), entriesOf(after)];
    expect(Object.keys(entriesAfter)).toEqual(Object.keys(entriesBefore));
    expect(differing(Object.values(entriesBefore), Object.values(entriesAfter))).toHaveLength(1);

    const [a, b] = [buffersOf(CITY), buffersOf(after)];
    const [buffer, ...otherBuffers] = differing(...[a, b].map((side) => side.map(({ stored }) => stored)));
    const [blocksBefore, blocksAfter] = [blocksOf(a[buffer].content), blocksOf(b[buffer].content)];
    const [block, ...otherBlocks] = differing(blocksBefore, blocksAfter);
    expect([otherBuffers, otherBlocks]).toEqual([[], []]);

    const row = Buffer.from("01000000" + "07000000" + "12" + "0000803e" + "00", "hex");
    const start = blocksAfter[block].indexOf(row);
    const tail = blocksAfter[block].subarray(start + row.length);
    expect(blocksAfter[block].subarray(0, start).equals(blocksBefore[block].subarray(0, start))).toBe(true);
    expect(blocksBefore[block].subarray(-tail.length).equals(tail)).toBe(true);
    expect(blocksBefore[block].readInt32LE(start)).toBe(car.elements.length);
  });

  it("is the whole file when nothing changes", async () => {
    const { save: same, changes } = await patchSave(save, { canonicalize: true, retarget: new Map([[4_000_000, 1]]) });
    expect(changes).toEqual([]);
    expect(CITY.equals(await saveToBytes(same))).toBe(true);
  });

  const ZIP_STYLES = [
    {},
    { zip64: true },
    { dataDescriptor: true },
    { zip64: true, dataDescriptor: true },
    { dataDescriptor: true, dataDescriptorSignature: false },
  ];
  it.each(ZIP_STYLES)("includes the records of a ZIP written with %j", async (style) => {
    const zip = async (entries) => {
      const options = {
        level: 0,
        dataDescriptor: false,
        lastModDate: new Date(2024, 0, 1),
        useWebWorkers: false,
        ...style,
      };
      const writer = new ZipWriter(new Uint8ArrayWriter(), options);
      for (const [name, bytes] of Object.entries(entries))
        await writer.add(name, new Uint8ArrayReader(bytes), { comment: "kept" });
      return writer.close(new TextEncoder().encode("archive comment"));
    };
    const original = await zip({ ...entriesOf(CITY), "Zürich.notes": Buffer.from("unknown entry") });
    const edited = await patchSave(await openSave(original), { select: { owners: ["car"] }, repath: true });
    const after = await saveToBytes((await withFreshIds(edited.save)).save);
    const entries = {};
    for (const entry of await new ZipReader(new Uint8ArrayReader(after)).getEntries()) {
      entries[entry.filename] = await entry.getData(new Uint8ArrayWriter(), {
        checkSignature: true,
        useWebWorkers: false,
      });
    }
    expect(after.length).toBeLessThan(original.length);
    // The same writer, given the edited entries, must arrive at the same archive.
    expect(Buffer.from(await zip(entries)).equals(after)).toBe(true);
  });
});

describe("edits", () => {
  it("put rows back at any length", async () => {
    const elements = fc.array(fc.record({ target: fc.nat(999), x: fc.constantFrom(0, 0.5, 1) }), {
      minLength: 1,
      maxLength: 300,
      size: "max",
    });
    const property = fc.asyncProperty(fc.nat(paths.length - 1), elements, async (index, wanted) => {
      const rows = await rowsOf({
        entity: paths[index].entity,
        elements: wanted.map(({ target, x }) => step(target, x)),
      });
      const after = await readPaths((await patchSave(save, { rows })).save);
      expect(after.at(index).elements.map(({ target, x }) => ({ target, x }))).toEqual(wanted);
      expect(after.at((index + 1) % paths.length)).toEqual(paths[(index + 1) % paths.length]);
    });
    await fc.assert(property, { numRuns: 15 });
  });

  it("set and clear flags, and swap targets", async () => {
    const [first, second] = car.elements.map(({ target }) => target);
    const { save: edited, changes } = await patchSave(save, {
      select: { entities: [car.entity] },
      setFlags: PathElementFlags.Leader,
      clearFlags: PathElementFlags.PathStart,
      retarget: new Map([
        [first, second],
        [second, first],
      ]),
    });
    const { elements } = await pathOf(edited, car.entity);
    expect(elements.slice(0, 2).map(({ target }) => target)).toEqual([second, first]);
    expect(elements.map(({ flags }) => flags)).toEqual(car.elements.map(({ flags }) => (flags | 0x40) & ~0x02));
    expect(changes.map(({ entity }) => entity)).toEqual([car.entity]);
  });

  it("repath empties the path, sets Obsolete and clears only what would block it", async () => {
    const pathOwner = { index: 1, state: ["Pending", "Failed", "Stuck", "Divert"] };
    const stuck = await patchSave(save, {
      rows: await rowsOf({ entity: car.entity, elements: [step(7), step(8)], pathOwner }),
    });
    expect((await checkSave(stuck.save)).map(({ rule }) => rule)).toEqual(["stuck", "failed"]);
    const mended = await patchSave(stuck.save, { select: { findings: ["stuck"] }, repath: true });
    expect(await pathOf(mended.save, car.entity)).toMatchObject({
      elements: [],
      pathOwner: { elementIndex: 0, state: PathFlags.Obsolete | PathFlags.Divert },
    });
    expect(
      new Set([...(await diffSaves(await readPaths(save), await readPaths(mended.save)))].map(({ entity }) => entity)),
    ).toEqual(new Set([car.entity]));
  });

  it("repath queues a route segment once, and skips other owners with a note", async () => {
    const patch = { select: { owners: ["route-segment", "request"] }, repath: true };
    const once = await patchSave(save, patch);
    const segments = paths.filter(({ owner }) => owner === "route-segment").map(({ entity }) => entity);
    expect((await readRouteQueue(once.save)).segments.toSorted()).toEqual(segments);
    expect([...(await readPaths(once.save))]).toEqual(paths);
    expect(once.notes).toEqual([expect.stringContaining("without a PathOwner")]);
    expect((await patchSave(once.save, patch)).changes).toEqual([]);
  });
});

describe("refusals", () => {
  it.each([
    ["a target out of range", () => ({ elements: [step(save.entityCount)] }), "target out of range"],
    ["a negative target", () => ({ elements: [step(-2)] }), "target out of range"],
    ["an index past the end", () => ({ elements: [step(1)], pathOwner: { index: 2, state: [] } }), "past the end"],
    ["an emptied path", () => ({ elements: [] }), "without Obsolete"],
    ["a row from another save", () => ({ elements: [step(1)], save: "s00000000" }), "another save"],
    ["a row with another owner", () => ({ elements: [step(1)], owner: "train" }), "owner differs"],
    ["an entity with no path", () => ({ elements: [step(1)], entity: 0 }), "no path"],
  ])("%s", async (_, row, message) => {
    const refusal = patchSave(save, { rows: await rowsOf({ entity: car.entity, ...row() }) });
    await expect(refusal).rejects.toMatchObject({ code: "refused", message: expect.stringContaining(message) });
  });

  it("but not a path emptied with Obsolete", async () => {
    const rows = await rowsOf({ entity: car.entity, elements: [], pathOwner: { index: 0, state: ["Obsolete"] } });
    expect((await patchSave(save, { rows })).changes).toHaveLength(1);
  });

  it("a source whose checksum is wrong, which check reports", async () => {
    const damaged = Buffer.from(CITY);
    damaged[CITY.indexOf('"cityName"') + 2] ^= 1;
    const opened = await openSave(damaged);
    expect(await checkSave(opened)).toMatchObject([{ rule: "bad-checksum", severity: "error" }]);
    await expect(patchSave(opened, { canonicalize: true })).rejects.toMatchObject({ code: "bad-checksum" });
  });
});

it("a copy gets distinct fresh ids, and its metadata names them", async () => {
  const { save: copy, packageId } = await withFreshIds(save);
  const after = await saveToBytes(copy);
  const idsOf = (file) =>
    Object.entries(entriesOf(file)).flatMap(([name, id]) => (name.endsWith(".cid") ? [`${id}`] : []));
  const [old, fresh] = [idsOf(CITY), idsOf(after)];
  for (const id of [...fresh, packageId]) expect(id).toMatch(/^[0-9a-f]{32}$/);
  expect(new Set([...old, ...fresh, packageId]).size).toBe(2 * old.length + 1);
  const metadata = old.reduce((text, id, index) => text.replace(id, fresh[index]), `${entryEnding(CITY, "Metadata")}`);
  expect(`${entryEnding(after, "Metadata")}`).toBe(metadata);
  expect(metadata).toContain(`${entryEnding(after, "SaveGameData.cid")}`);
  expect(entryEnding(after, "SaveGameData").equals(entryEnding(CITY, "SaveGameData"))).toBe(true);
});

it("notes a selected entity that has no path", async () => {
  const { changes, notes } = await patchSave(save, { select: { entities: [car.entity, 0] }, repath: true });
  expect([changes.length, notes]).toEqual([1, ["entity 0 has no path"]]);
});

it("opens an ArrayBuffer, as fetch gives it", async () => {
  expect((await openSave(new Uint8Array(CITY).buffer)).hash).toBe(save.hash);
});

it("drops what an old save has no place for only with consent, and says so", async () => {
  const old = await openSave(await bytesOf(generateSave({ version: "0.10.0a1", paths: 50 })));
  const { entity } = [...(await readPaths(old))].find(({ information }) => information);
  const information = {
    origin: 1,
    destination: 2,
    distance: 3,
    duration: 4,
    totalCost: 5,
    methods: ["Road"],
    state: [],
  };
  const rows = await rowsOf({ entity, elements: [step(7)], information });
  await expect(patchSave(old, { rows })).rejects.toMatchObject({ code: "loss", entity, path: "information" });
  const { save: edited, notes } = await patchSave(old, { rows, allowLoss: true });
  expect(notes).toEqual([expect.stringContaining("dropped from the information of 1 path")]);
  const written = (await pathOf(edited, entity)).information;
  expect([written.origin, written.duration, written.totalCost, written.methods]).toEqual([1, 4, 0, 0]);
  await expect(patchSave(old, { setFlags: 1 })).rejects.toThrow(/^entity \d+, elements\[0\]: .* no place for flags/);
});

it.each([
  [{ select: { entity: 4645 } }, /select: there is no option "entity"; did you mean entities/],
  [{ select: { entities: 4645 } }, /select.entities: .*a list/],
  [{ select: { entities: ["4645"] } }, /select.entities\[0\]/],
  [{ select: { owners: ["cars"] } }, /select.owners\[0\]/],
  [{ select: [4645] }, /patch.select: .*an object/],
  [{ select: new Set([4645]) }, /select: .*found an instance of Set/],
  [{ select: Promise.resolve({ entities: [4645] }) }, /await it first/],
  [{ entities: [4645] }, /no option "entities"/],
])("refuses %j, which would not select what was meant", async (patch, message) => {
  await expect(patchSave(save, { setFlags: 1, ...patch })).rejects.toThrow(message);
});

it("takes a selection that can be gone through only once, and buffer numbers across archetypes", async () => {
  const { changes } = await patchSave(save, {
    setFlags: 0x80,
    select: { entities: [car.entity].values(), buffers: [paths.indexOf(car)] },
  });
  expect(changes.map(({ entity }) => entity)).toEqual([car.entity]);
});
