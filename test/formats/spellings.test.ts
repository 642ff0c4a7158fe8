// `--type` and `--component` are two spellings of one thing, so every command must answer alike under both.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pathpack, scratchFolder } from "../support/command.js";

const RUNS = 3;

// Built as bytes by the format's rules, with the values that the checks look for.
const int32 = (value) => [value, value >> 8, value >> 16, value >> 24].map((byte) => byte & 0xff);
const entity = fc.constantFrom(7, 300, -1, -7).map(int32);
const float = fc.constantFrom(0x3e800000, 0x42f10000, 0x7fa00001).map(int32);
const axis = fc.oneof(
  fc.constantFrom([0], [1]),
  float.map((bits) => [2, ...bits]),
);
const element = (size) =>
  fc
    .tuple(entity, axis, axis, fc.constantFrom(0, 2, 0x41))
    .map(([target, x, y, flags]) => [
      ...target,
      x[0] | (y[0] << 4),
      ...x.slice(1),
      ...y.slice(1),
      ...[flags].slice(0, size - 5),
    ]);
const buffer = (size) => fc.array(element(size), { maxLength: 3 }).map((all) => [...int32(all.length), ...all.flat()]);
const record = (size) =>
  fc
    .tuple(entity, entity, float, float, float, fc.constantFrom([0, 0, 0, 0], [6, 0, 0x42, 0]))
    .map((fields) => fields.flat().slice(0, size));

const PATHS = { spellings: ["--type path-element", "--component PathElement"], row: buffer };
const RECORDS = { spellings: ["--type path-information", "--component PathInformation"], row: record };
const ERAS = [
  { ...PATHS, version: "1.4.2f1", size: 6 },
  { ...PATHS, version: "0.10.0a1", size: 5 },
  { ...RECORDS, version: "1.4.2f1", size: 24 },
  { ...RECORDS, version: "totalPathfindCost", size: 20 },
];

/** Two files of one era. The first may be cut short, and the version may be left to a guess. */
const inputs = fc.constantFrom(...ERAS).chain(({ row, size, ...era }) => {
  const rows = fc.array(row(size), { minLength: 2, maxLength: 3 }).map((all) => all.flat());
  const rarely = fc.nat(3).map((number) => number === 3);
  return fc.record({ era: fc.constant(era), a: rows, b: rows, isCut: rarely, isGuessed: rarely, isBlock: rarely });
});

function folderFor({ era, a, b, isCut, isGuessed, isBlock }) {
  const cwd = scratchFolder();
  for (const [name, bytes] of Object.entries({ a: isCut ? a.slice(0, -1) : a, b }))
    writeFileSync(join(cwd, name), Uint8Array.from(isBlock ? [...int32(bytes.length), ...bytes] : bytes));
  return (line, spelling, input?) => {
    const version = isGuessed ? [] : [line.startsWith("migrate") ? "--from" : "--game-version", era.version];
    const flags = [...version, ...(isBlock ? ["--framing", "block"] : []), ...era.spellings[spelling].split(" ")];
    const { status, bytes, stderr } = pathpack([...line.split(" "), ...flags], { cwd, input });
    // Advice repeats the command as it was typed.
    return { status, stdout: bytes.toString("latin1").replaceAll(era.spellings[spelling], ""), stderr };
  };
}

const always = (check, seed) =>
  fc.assert(
    fc.property(inputs, (given) => void check(folderFor(given), given)),
    { numRuns: RUNS, seed: fc.readConfigureGlobal().seed + seed, endOnFailure: true },
  );

describe("both spellings give the same output and exit status", () => {
  it.each(
    [
      "info a --json",
      "check a",
      "explain a",
      "diff a b --json",
      "decode a --buffer 1 --format raw",
      "migrate a --to 0.10.0a1 -o -",
      "migrate a --allow-loss --to usedPathfindMethods -o -",
      "patch a --set-flags Leader --buffer 1 -o -",
    ].map((line, seed) => [line, seed]),
  )("%s", (line, seed) => always((run) => expect(run(line, 1)).toEqual(run(line, 0)), seed));
});

// The manual gives each spelling its own shape of row, so here it is the bytes that come back which must be the same.
it.each(["ndjson", "csv"])("%s rows in either shape are read under either spelling", (form) =>
  always((run, { b, isBlock, isGuessed }) => {
    const texts = [0, 1].map((spelling) => run(`decode b --format ${form}`, spelling));
    expect([texts[1].status, texts[1].stderr]).toEqual([texts[0].status, texts[0].stderr]);
    if (isGuessed) return;
    const original = Buffer.from(isBlock ? [...int32(b.length), ...b] : b).toString("latin1");
    for (const [spelling, { stdout }] of texts.entries())
      expect(run("encode - -o -", 1 - spelling, stdout)).toMatchObject({ status: 0, stdout: original });
  }, form.length),
);

describe.each([
  ["PathInformation", [1, 2, 3].map((k) => [...int32(k), ...Array(20).fill(0)]), /(?<=origin":|^2,)3/m],
  ["PathElement", [1, 2, 3].map((k) => [...int32(1), ...int32(k), 0x10, 0]), /(?<=target":|^2,0,)3/m],
])("a selected row of %s", (name, rows, three) => {
  const flags = ["--component", name, "--game-version", "1.4.2f1"];
  function patched(text) {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "rows"), text);
    return pathpack(["patch", "-", "--rows", "rows", "-o", "-", ...flags], { cwd, input: Buffer.from(rows.flat()) });
  }
  const decoded = (form) =>
    pathpack(["decode", "-", "--buffer", "2", "--format", form, ...flags], { input: Buffer.from(rows.flat()) }).stdout;

  it.each(["ndjson", "csv"])("goes back to where it came from, as %s", (form) => {
    expect([...patched(decoded(form).replace(three, "9")).bytes]).toEqual(
      rows.flat().map((byte) => (byte === 3 ? 9 : byte)),
    );
  });

  it("is refused without its number", () => {
    const unnumbered = decoded("ndjson").replace(/"(record|buffer)":2,/, "");
    expect(patched(unnumbered)).toMatchObject({ status: 2, stderr: expect.stringContaining("one for one") });
  });
});
