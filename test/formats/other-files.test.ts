import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { runCommand } from "../damage/commands.js";
import { utf8 } from "../damage/corpus.js";
import { memoryHost } from "../damage/memory-host.js";
import { pathpack, projectFile } from "../support/command.js";

const sample = (path) => new Uint8Array(readFileSync(projectFile(`corpus/samples/${path}`)));
// One vehicle node and nothing else: a header, the node, and the format's fixed filler.
const sanAndreas = new Uint8Array(1200);
sanAndreas.set([1, 0, 0, 0, 1]);

const FILES = new Map([
  ["city.cok", sample("city.cok")],
  ["paths.ipl", sample("gta-iii-vc/vc/paths.ipl")],
  ["NODES0.DAT", sanAndreas.subarray(0, 48)],
  ["renamed", sanAndreas],
  ["map.geojson", utf8('{"type":"FeatureCollection","features":[\n{"type":"Feature","properties":{"density":1}}]}')],
  ["zeros.cok", new Uint8Array(100_000)],
  ["zeros.ipl", new Uint8Array(500)],
  ["nodes1.ynd", utf8("<!DOCTYPE html><title>Not found</title>")],
  ["packed.cok", gzipSync("x")],
  ["rows.xlsx", zipSync({ "[Content_Types].xml": utf8("") })],
  ["starts-like-gzip.bin", Uint8Array.of(0x1f, 0x8b, 8, 0, 0x10, 0)],
  ["empty-paths.bin", new Uint8Array(400)],
]);

it.each([
  ["info NODES0.DAT", "San Andreas"],
  ["check renamed", "San Andreas"],
  ["info map.geojson", "this is GeoJSON"],
  ["encode map.geojson -o out", "this is GeoJSON"],
  ["patch city.cok --paths map.geojson", "this is GeoJSON"],
  ["patch paths.ipl --paths rows.xlsx", "this is a workbook"],
  ["encode city.cok -o out", "this is a Cities: Skylines II save"],
  ["check zeros.cok", "nothing but zeros"],
  ["check zeros.ipl", "nothing but zeros"],
  ["info nodes1.ynd", "this is a web page"],
  ["info packed.cok", "this is a gzip archive"],
])("%s says what the file is", async (line, message) => {
  await expect(runCommand(line, memoryHost(FILES))).rejects.toThrow(message);
});

it.each(["info starts-like-gzip.bin --framing elements", "info empty-paths.bin"])("%s is still raw", async (line) => {
  await expect(runCommand(line, memoryHost(FILES))).resolves.toBeUndefined();
});

it("says that other bytes are not recognised", () => {
  const { status, stderr } = pathpack(["info", "-"], { input: Buffer.from("fedcba9876543210", "hex") });
  expect([status, stderr]).toEqual([2, expect.stringContaining("this file is not recognised")]);
});
