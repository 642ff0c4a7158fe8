import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromHex } from "pathpack";
import { adapterOf, fuzzComponents } from "pathpack/fuzz";
import { layoutsToJson } from "pathpack/layout";
import { describe, expect, it } from "vitest";
import { projectFile, scratchFolder } from "../support/command.js";
import { fuzz } from "./run-fuzz.js";

const Toll = {
  name: "Mod.Toll",
  ownVersion: { field: "version", current: 2 },
  fields: [
    { name: "version", type: "u8" },
    { name: "price", type: "u16" },
    { name: "lanes", type: "u16", when: { field: "version", is: ">=", value: 2 } },
    { name: "hasRoad", type: "bool" },
    { name: "road", type: "entity", when: { field: "hasRoad", is: "==", value: true } },
  ],
};

/** Toll's code, written apart from its layout. `change` stands between loading and saving. */
function tollAdapter({ change = (toll) => toll, hasLanes = (version) => version >= 2, requests = [] } = {}) {
  return () =>
    adapterOf((line) => {
      const [, , , component, hex = ""] = line.split(" ");
      if (component !== "Mod.Toll") return "skip";
      requests.push(line);
      const data = Buffer.from(fromHex(hex));
      let at = 0;
      function next(size, method) {
        at += size;
        return data[method](at - size);
      }
      try {
        const version = next(1, "readUInt8");
        const loaded = { price: next(2, "readUInt16LE"), lanes: hasLanes(version) ? next(2, "readUInt16LE") : 1 };
        const { price, lanes, road } = change({ ...loaded, road: next(1, "readUInt8") ? next(4, "readInt32LE") : -1 });
        const saved = Buffer.from([2, price, price >> 8, lanes, lanes >> 8, road < 0 ? 0 : 1, 0, 0, 0, 0]);
        saved.writeInt32LE(road, 6);
        return `ok ${at} ${saved.toString("hex", 0, road < 0 ? 6 : 10)}`;
      } catch {
        return "error cut short";
      }
    });
}

const run = (behaviour, options = {}) => fuzzComponents(tollAdapter(behaviour), [Toll], { seed: 1, ...options });
const hexOf = ({ request }) => request.split(" ")[4];

it("passes correct code, also where it works out hasRoad afresh, and sends every own version", async () => {
  const requests = [];
  expect(await run({ requests })).toMatchObject({ ok: true, skipped: 0, components: [{ warnings: [] }] });
  expect(new Set(requests.map((request) => hexOf({ request }).slice(0, 2)))).toEqual(new Set(["01", "02"]));
});

it("sends the same records for the same seed", async () => {
  const [a, b, c] = [[], [], []];
  await Promise.all([run({ requests: a }), run({ requests: b }), run({ requests: c }, { seed: 2 })]);
  expect(a).toEqual(b);
  expect(a).not.toEqual(c);
});

it.each([
  ["refused-valid", "01000000", { hasLanes: () => true }],
  ["wrong-value", "020000010000", { change: (toll) => ({ ...toll, lanes: toll.price }) }],
  ["wrong-value", "020000000000", { change: (toll) => ({ ...toll, price: toll.price + 1 }) }],
])("finds %s and shrinks it to %s", async (kind, hex, behaviour) => {
  const { ok, failure } = await run(behaviour);
  expect([ok, failure.kind, hexOf(failure), failure.minimal]).toEqual([false, kind, hex, true]);
});

it("finds a loss that only large values show", async () => {
  const { failure } = await run({ change: (toll) => ({ ...toll, price: toll.price & 0xff }) });
  expect(failure.difference.field).toBe("price");
});

it("finds a change on every load, also where the layout says that the value is adjusted", async () => {
  const adjusted = { ...Toll, fields: Toll.fields.map((field) => ({ ...field, adjustedWhen: { all: [] } })) };
  const doubling = tollAdapter({ change: (toll) => ({ ...toll, price: 2 * toll.price }) });
  expect((await fuzzComponents(doubling, [adjusted], { seed: 1 })).failure.kind).toBe("unstable");
});

it("only warns of a field that is reset", async () => {
  const { ok, components } = await run({ change: (toll) => ({ ...toll, price: 7 }) });
  expect([ok, components[0].warnings]).toEqual([
    true,
    [{ field: "price", message: "price: it comes back as 7, whatever was saved" }],
  ]);
});

it.each([
  ["InvalidDataException: no gzip", null],
  ["IndexOutOfRangeException", expect.objectContaining({ kind: "refused-valid" })],
])("random bytes that end in %s", async (error, failure) => {
  const Packed = { name: "Mod.Packed", fields: [{ name: "data", type: { list: "u8", length: "u8" } }] };
  const answer = (line) =>
    !line.includes("Mod.Packed") ? "skip" : line.endsWith(" 00") ? "ok 1 00" : `error ${error}`;
  expect((await fuzzComponents(() => adapterOf(answer), [Packed], { seed: 1 })).failure).toEqual(failure);
});

it("fails when nothing could be run, and says why", async () => {
  const { ok, components } = await run({}, { replay: [["record 1 - Mod.Toll 02"]] });
  expect([ok, components[0].skipReason]).toEqual([false, "the record fits no layout that was given"]);
});

describe("an adapter without the record request", () => {
  const replying = (code) => [process.execPath, "-e", `process.stdin.on("data", () => ${code})`];

  it.each([
    [
      "skips",
      2,
      [process.execPath, "--import", "tsx", projectFile("spec/adapters/adapter.ts")],
      "lacks the record request",
    ],
    ["gives an error", 2, replying('console.log("error unknown verb")'), "lacks the record request"],
    ["crashes", 1, replying("process.exit(3)"), "it may lack the record request"],
  ])("is named as such when it %s", (_, expected, adapter, message) => {
    const file = join(scratchFolder(), "toll.json");
    writeFileSync(file, layoutsToJson({ layouts: [Toll] }));
    const { status, stdout, stderr } = fuzz(["--component", "Toll", "--layouts", file, "--runs", "1"], adapter);
    expect([status, stdout + stderr]).toEqual([expected, expect.stringContaining(message)]);
  });
});

it.each([{ runs: -1 }, { runs: 1.5 }, { timeout: 0 }])("refuses %o", async (options) => {
  await expect(run({}, options)).rejects.toMatchObject({ code: "usage", path: `options.${Object.keys(options)[0]}` });
});

it("takes an answer that is no line for junk", async () => {
  const { failure } = await fuzzComponents(() => adapterOf(() => undefined), [Toll]);
  expect(failure).toMatchObject({ kind: "junk", message: expect.stringContaining("undefined in place of a line") });
});

it("does not shrink an undeclared version to one that was never written", async () => {
  const { ownVersion: _, ...undeclared } = Toll;
  const raising = tollAdapter({ change: (toll) => ({ ...toll, price: toll.price + 1 }) });
  expect(hexOf((await fuzzComponents(raising, [undeclared], { seed: 1 })).failure)).toBe("01000000");
});
