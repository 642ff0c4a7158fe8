import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { decodePathBuffers, Version } from "pathpack";
import { checkSave, generatePaths, generateRaw, generateSave, openSave, readPaths } from "pathpack/save";
import { readTraffic } from "pathpack/traffic";
import { describe, expect, it } from "vitest";
import { bytesOf } from "../save/build.js";
import { errorOf } from "../support/codecs.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

describe("the library", () => {
  it("remakes the bundled sample byte for byte, and another city from another seed", async () => {
    const options = { seed: 1, paths: 600, elements: 13_000, terrainBytes: 4096, version: "1.4.2f1" };
    const sample = readFileSync(projectFile("corpus/samples/city.cok"));
    expect((await bytesOf(generateSave(options))).equals(sample)).toBe(true);
    expect(generateRaw({ seed: 1 })).not.toEqual(generateRaw({ seed: 2 }));
  });

  it("gives exactly the size asked for, from any seed", () => {
    const sizes = fc.record({ seed: fc.nat(), paths: fc.integer({ min: 1, max: 40 }), elements: fc.nat(300) });
    const property = fc.property(sizes, (options) => {
      const { buffers, information } = generatePaths(options);
      expect([buffers.length, information.length, buffers.elementCount]).toEqual([
        options.paths,
        options.paths,
        options.elements,
      ]);
    });
    fc.assert(property, { numRuns: 40 });
    expect(generateRaw({ paths: 0 })).toHaveLength(0);
  });

  it.each([
    ["0.10.0a1", undefined, undefined, false],
    ["totalPathfindCost", undefined, undefined, true],
    ["usedPathfindMethods", 2, undefined, true],
    ["1.1.5f1", 2, undefined, true],
    ["1.3.3f1", 2, 12, true],
    ["1.4.2f1", 2, 33, true],
    ["1.6.0f1", 2, 37, true],
  ])("writes the header and layouts of %s", async (version, bufferFormat, tags, hasFlags) => {
    const options = { paths: 30, version };
    const save = await openSave(await bytesOf(generateSave({ ...options, container: "stream", terrainBytes: 999 })));
    const { buffers, problems } = await readPaths(save);
    expect(save.version).toEqual(Version.parse(version));
    expect([save.header.bufferFormat, save.header.formatTags?.length, save.trailingSize]).toEqual([
      bufferFormat,
      tags,
      0,
    ]);
    expect(problems).toEqual([]);
    expect(await checkSave(save, { deep: true })).toEqual([]);
    // The earliest builds measured a road's flow in another way.
    const unread = (await readTraffic(save)).problems.map(({ component }) => component);
    expect(unread).toEqual(bufferFormat ? [] : ["Game.Net.Road"]);
    expect(buffers.flags.some(Boolean)).toBe(hasFlags);
    expect([...buffers]).toEqual([...decodePathBuffers(generateRaw(options), { version })]);
  });

  it("fills a city up to the lanes, entities and archetypes asked for, without a fault", async () => {
    const sizes = { lanes: 12_001, entities: 30_000, archetypes: 150 };
    const save = await openSave(await bytesOf(generateSave({ paths: 50, ...sizes })));
    const lanes = save.archetypesWith("Game.Net.Lane").reduce((sum, { entityCount }) => sum + entityCount, 0);
    const distinct = new Set(
      save.archetypes.map(({ components }) => String(components.map(({ name }) => name).sort())),
    );
    expect({ lanes, entities: save.entityCount, archetypes: distinct.size }).toEqual(sizes);
    expect(await checkSave(save, { deep: true })).toEqual([]);
    expect(save.version).toEqual(Version.parse("1.4.2f1"));
  });

  it("writes a package of stored entries with ids, checksums and a byte order mark", async () => {
    const generated = generateSave({ paths: 20 });
    const bytes = await bytesOf(generated);
    const files = unzipSync(bytes);
    const text = (suffix) => Buffer.from(files[`Pathpack Falls.${suffix}`]).toString();
    const ids = [text("SaveGameData.cid"), text("SaveGameMetadata.cid"), generated.packageId];
    expect(new Set(ids.filter((id) => /^[0-9a-f]{32}$/.test(id))).size).toBe(3);
    expect(text("SaveGameMetadata")).toMatch(new RegExp(`^\ufeff\\{.*${ids[0]}`, "s"));
    const { entries } = (await openSave(bytes)).package;
    expect(entries).toMatchObject(
      Object.entries(files).map(([name, data]) => ({ name, stored: true, crc32: crc32(data) })),
    );
  });

  it("splits large terrain over buffers, which do not compress", async () => {
    const save = await openSave(await bytesOf(generateSave({ paths: 1, terrainBytes: 140e6, codecs: { crc32 } })));
    expect(save.systemBuffers.slice(0, 2).map(({ size }) => size)).toEqual([100e6 + 4, 40e6 + 4]);
    expect(save.stream.size).toBeGreaterThan(140e6);
    expect(crc32(await save.stream.read(0, save.stream.size))).toBe(save.package.dataEntry.crc32);
  });

  it.each([
    [{ paths: 1e9 }, "limit"],
    [{ elements: Number.POSITIVE_INFINITY }, "limit"],
    [{ terrainBytes: 1e15 }, "limit"],
    [{ terrainBytes: 2e9, version: "0.10.0a1" }, "limit"],
    [{ lanes: 1e9 }, "limit"],
    [{ paths: -1 }, "usage"],
    [{ seed: 0.5 }, "usage"],
    [{ paths: 0, elements: 1 }, "usage"],
  ])("refuses %o before it makes anything", (options, code) => {
    expect(errorOf(() => generateSave(options)).code).toBe(code);
  });
});

describe("the command", () => {
  it.each([
    ["a.cok", [], ["a.cok", "a.cok.cid"]],
    ["a.SaveGameData", ["--game-version", "0.10.0a1"], ["a.SaveGameData"]],
    ["a.bin", ["--framing", "block"], ["a.bin"]],
  ])("writes %s, which info reads", (name, flags, files) => {
    const cwd = scratchFolder();
    expect(pathpack(["generate", "-o", name, "--paths", "20", "--elements", "321", ...flags], { cwd }).status).toBe(0);
    expect(readdirSync(cwd).sort()).toEqual(files);
    const { stdout } = pathpack(["info", name, "--json", ...(name === "a.bin" ? flags : [])], { cwd });
    expect(JSON.parse(stdout)).toMatchObject({ buffers: 20, elements: 321 });
  });

  it("writes records, or one path without a count, to standard output", () => {
    const run = (...flags) => pathpack(["generate", "-o", "-", ...flags]).bytes;
    expect(run("--type", "path-information", "--paths", "7")).toHaveLength(7 * 24);
    expect(
      decodePathBuffers(run("--framing", "elements", "--elements", "9"), { framing: "elements" }).elementCount,
    ).toBe(9);
  });

  it("replaces an output only with --force, and gives the same bytes in any time zone", () => {
    const cwd = scratchFolder();
    const run = (TZ, ...flags) => pathpack(["generate", "-o", "a.cok", ...flags], { cwd, env: { ...process.env, TZ } });
    run("UTC");
    const first = readFileSync(join(cwd, "a.cok"));
    expect(run("UTC", "--seed", "2")).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
    expect(run("Pacific/Auckland", "--force").status).toBe(0);
    expect(readFileSync(join(cwd, "a.cok")).equals(first)).toBe(true);
  });

  it.each([
    ["a.cok --paths 99999999999", /--paths.*0 to 2000000/],
    ["a.cok --framing block", /does not apply to a save/],
    ["a.bin --terrain 5", /does not apply to a raw file/],
    ["a.bin --framing elements --paths 2", /run together/],
  ])("refuses -o %s, and writes nothing", (line, stderr) => {
    const cwd = scratchFolder();
    expect(pathpack(["generate", "-o", ...line.split(" ")], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(stderr),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });
});
