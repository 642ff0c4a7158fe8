// Slips planted in TollBooth.cs. `/*!*/` marks each line at which it is right to name one.

import { beforeAll, describe, expect, it } from "vitest";
import { markNotKept } from "../../src/fuzz/records/run.js";
import { diffLayouts } from "../../src/layout/evolution/diff-layouts.js";
import { withKitProgram } from "../../src/node/adapter/csharp-tools.js";
import { importAndCompare } from "../csharp/compiled.js";
import { describeWithCompiler, edited, fuzzProgram, TOLL_BOOTH } from "./tools.js";

const write = (what) => `writer.Write(${what});`;
const read = (what) => `reader.Read(out ${what});`;
const at = (code) => [code, `${code} /*!*/`];
const put = (from, to) => [from, `${to} /*!*/`];
const drop = (code) => [code, ""];
const after = (code, added) => [code, `${code}\n${added} /*!*/`];
const then = (code, added) => [code, `${code}\n${added}`];
const swap = (first, second) => [[first, "<first>"], put(second, first), put("<first>", second)];
const version = (number) => ["CurrentVersion = 2", `CurrentVersion = ${number}`];
const field = ["public int m_Lanes;", "public int m_Lanes; public int m_Added;"];
const HEADING = "public struct TollBooth : IComponentData, ISerializable";

// biome-ignore format: one slip a row, as [what, the edits, what fuzz finds]
const FOR_CHECK = [
  ["written but not read", [drop(read("m_Discount")), at(write("m_Discount"))], "unreadable-output"],
  ["read but not written", [drop(write("m_Discount")), at(read("m_Discount"))], "unreadable-output"],
  ["the last field is not read", [drop(read("m_Takings")), at(write("m_Takings"))], "unreadable-output"],
  ["written in another order", [...swap(write("m_Price"), write("m_Discount")), at(read("m_Price"))], "wrong-value"],
  ["read in another order", [...swap(read("m_Road"), read("m_Price")), at(write("m_Road"))], "wrong-value"],
  ["written as a wider type", [put(write("(byte)m_Payment"), write("(int)m_Payment")), at(read("byte payment"))], "unreadable-output"],
  ["written as another type of one size", [put(write("m_Lanes"), write("(float)m_Lanes")), at(read("m_Lanes"))], "unstable"],
  ["one field written in place of another", [put(write("m_Discount"), write("m_Price")), at(read("m_Discount"))], "wrong-value"],
  ["a nested type that reads too little", [drop(read("m_Height")), at(write("m_Height"))], "unreadable-output"],
  ["a version that was not raised", [version(1), at(write("CurrentVersion")), at(write("m_Lanes")), at("if (version >= 2)")], "unreadable-output"],
  ["> in place of >=", [put("if (version >= 2)", "if (version > 2)"), at(write("CurrentVersion")), at(write("m_Lanes"))], "unreadable-output"],
  ["a new version that == leaves out", [version(3), at(write("CurrentVersion")), put("if (version >= 2)", "if (version == 2)"), at(write("m_Lanes"))], "unreadable-output"],
  ["a game gate on the wrong side", [["version >= Game", "version < Game"], at("pathfindState)"), at(write("m_Takings"))], "unreadable-output"],
  ["a version that is written and not read", [["reader.Read(out int version);", "int version = 2;"], at(write("CurrentVersion"))], "unreadable-output"],
];

// Each of these agrees with itself, and breaks only the saves of the unedited file.
// biome-ignore format: as above
const FOR_DIFF = [
  ["a field added with no gate", [field, then(write("m_Price"), write("m_Added")), after(read("m_Price"), read("m_Added"))], "refused-valid"],
  ["a field added under today's version", [field, then(write("m_Lanes"), write("m_Added")), after(read("m_Lanes"), read("m_Added"))], "refused-valid"],
  ["a field taken out", [drop(write("m_Discount")), drop(read("m_Discount")), at(read("byte payment"))], "left-over"],
  ["a wider type", [["public uint m_Takings", "public ulong m_Takings"], at(read("m_Takings"))], "refused-valid"],
  ["another type of one size", [["public float m_Price", "public int m_Price"], at(read("m_Price"))], "wrong-value"],
  ["both methods in a new order", [...swap(write("m_Price"), write("m_Discount")), ...swap(read("m_Price"), read("m_Discount"))], "wrong-value"],
  ["a dropped branch of the own version", [drop("if (version >= 2)"), at(read("m_Lanes"))], "refused-valid"],
  ["a dropped game gate", [drop("if (reader.context.version >= Game.Version.pathfindState)"), at(read("m_Takings"))], "refused-valid"],
  ["a change in a nested type", [["public ushort m_Height", "public byte m_Height"], at(read("m_Height"))], "left-over"],
  ["a name put into the middle of an enum", [["Cash, Card", "Cash, Coupon, Card"], at(read("byte payment"))]],
  ["a component made shared", [put(HEADING, HEADING.replace("IComponentData", "ISharedComponentData"))]],
  ["a new name without FormerlySerializedAs", [put(HEADING, HEADING.replace("TollBooth", "TollGate"))]],
];

const SLIPS = [...FOR_CHECK, ...FOR_DIFF].map(([what, edits, found], index) => {
  const inOwnNamespace = (text) => ({
    path: `Slip${index}.cs`,
    text: text.replace("namespace Tolls", `namespace Slip${index}`),
  });
  const file = inOwnNamespace(edited(TOLL_BOOTH, ...edits));
  const lines = file.text.split("\n").flatMap((line, row) => (line.includes("/*!*/") ? row + 1 : []));
  return { what, found, file, lines, original: inOwnNamespace(TOLL_BOOTH), isForDiff: index >= FOR_CHECK.length };
});

const imports = new Map();
const importOf = (file) => imports.get(file) ?? imports.set(file, importAndCompare([file])).get(file);

it("the unedited file has no finding", async () => {
  expect((await importOf(SLIPS[0].original)).findings).toEqual([]);
});

describe("check names the line of", () => {
  it.each(SLIPS.filter(({ isForDiff }) => !isForDiff))("$what", async ({ file, lines }) => {
    const errors = (await importOf(file)).findings.filter(({ severity }) => severity === "error");
    expect(errors.length).toBeGreaterThan(0);
    for (const { line } of errors) expect(lines).toContain(line);
  });
});

describe("diff names the line of", () => {
  it.each(SLIPS.filter(({ isForDiff }) => isForDiff))("$what", async ({ file, original, lines }) => {
    const [old, now] = [await importOf(original), await importOf(file)];
    expect(now.findings.filter(({ severity }) => severity === "error")).toEqual([]);
    const breaks = diffLayouts(old.layouts, now.layouts).filter(({ breaking }) => breaking);
    expect(breaks).toHaveLength(1);
    expect(lines).toContain(breaks[0].source.line);
  });
});

describeWithCompiler("fuzz finds", () => {
  const inBytes = SLIPS.filter(({ found }) => found);
  const failures = new Map();

  // One build serves them all.
  beforeAll(async () => {
    const imported = await Promise.all(inBytes.map(({ file }) => importOf(file)));
    const build = {
      source: inBytes.map(({ file }) => file),
      components: imported.flatMap(({ layouts }) => layouts),
      defines: [],
    };
    await withKitProgram(build, undefined, async (command) => {
      for (const [index, slip] of inBytes.entries()) {
        const earlier = slip.isForDiff ? [(await importOf(slip.original)).layouts] : [];
        failures.set(slip, (await fuzzProgram(command, markNotKept(imported[index]), { earlier })).failure);
      }
    });
  });

  it.each(inBytes)("$what", (slip) => {
    expect(failures.get(slip)).toMatchObject({ kind: slip.found, reproduced: true, minimal: true });
  });
});
