import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { edited, TOLL_BOOTH } from "./tools.js";

function diff(edits, ...flags) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "old.cs"), TOLL_BOOTH);
  writeFileSync(join(cwd, "new.cs"), edited(TOLL_BOOTH, ...edits));
  const { status, stdout, stderr } = pathpack(["diff", "old.cs", "new.cs", "--json", ...flags], { cwd });
  return { status, stderr, ...JSON.parse(stdout) };
}

function diffFolders(old, now) {
  const cwd = scratchFolder();
  for (const [folder, content] of Object.entries({ old, now })) {
    mkdirSync(join(cwd, folder));
    writeFileSync(join(cwd, folder, "Mod.cs"), "class Mod {}");
    writeFileSync(join(cwd, folder, "TollBooth.cs"), content);
  }
  const { status, stdout, stderr } = pathpack(["diff", "old", "now", "--json", "--breaking"], { cwd });
  return { status, stderr, ...JSON.parse(stdout) };
}

const renamed = Array(3).fill(["m_Discount", "m_Rebate"]);

it("a harmless change is a difference, but not with --breaking", () => {
  expect(diff(renamed)).toMatchObject({ status: 1, differences: [{ component: "Tolls.TollBooth", breaking: false }] });
  expect(diff(renamed, "--breaking")).toMatchObject({ status: 0, differences: [] });
});

it("a break has its place in both sources, and a record", () => {
  const places = { file: "new.cs", line: 55, oldFile: "old.cs", oldLine: 55 };
  expect(diff([["float m_Price", "int m_Price"]], "--breaking")).toMatchObject({
    status: 1,
    differences: [
      { breaking: true, rule: "changed-type", field: "price", ...places, record: { hex: expect.any(String) } },
    ],
  });
});

const unfollowed = ["m_Lanes = 1;", "Unknown.Read(reader);"];
const UNFOLLOWED = edited(TOLL_BOOTH, unfollowed);
const NOT_COMPARED = {
  status: 1,
  differences: [{ component: "Tolls.TollBooth", rule: "not-compared", breaking: true }],
};

it("a component that loses its layout fails, and is not taken for a removed one", () => {
  const result = diff([unfollowed], "--breaking", "--component", "TollBooth");
  expect(result).toMatchObject(NOT_COMPARED);
  expect(result.differences).toMatchObject([{ file: "new.cs", line: 60, oldFile: "old.cs" }]);
});

const FORMER = '[FormerlySerializedAs("Tolls.TollBooth, Tolls")] public struct TollGate';
const LATIN1 = Buffer.from(`// Größe\n${TOLL_BOOTH}`, "latin1");

it.each([
  ["only the new one has a layout", UNFOLLOWED, TOLL_BOOTH],
  ["neither has, and the source changed", UNFOLLOWED, edited(UNFOLLOWED, ["float m_Price", "int m_Price"])],
  ["it was renamed and lost its layout", TOLL_BOOTH, edited(UNFOLLOWED, ["public struct TollBooth", FORMER])],
  ["the new file cannot be read", TOLL_BOOTH, LATIN1],
  ["the old file cannot be read", LATIN1, TOLL_BOOTH],
])("--breaking fails if %s", (_, old, now) => {
  expect(diffFolders(old, now)).toMatchObject(NOT_COMPARED);
});

it.each([
  ["unchanged", UNFOLLOWED, UNFOLLOWED.replaceAll("\n", "\r\n")],
  ["new", "", UNFOLLOWED],
  ["removed", UNFOLLOWED, ""],
])("a component without a layout is only a note if it is %s", (_, old, now) => {
  expect(diffFolders(old, now)).toEqual({
    status: 0,
    differences: [],
    stderr: expect.stringContaining("not compared"),
  });
});

it("--component takes a renamed component's old name or its new one, and no other", () => {
  for (const name of ["TollBooth", "tollgate"]) {
    const { differences } = diff([["struct TollBooth", "struct TollGate"]], "--component", name);
    expect(differences).toMatchObject([{ component: "Tolls.TollGate", rule: "renamed-component" }]);
  }
  const file = projectFile("test/kit/TollBooth.cs");
  expect(pathpack(["diff", file, file, "--component", "TollBoth"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("did you mean Tolls.TollBooth?"),
  });
});

it("a nested type that is added is named where its owner reads it", () => {
  const edits = [
    ["public Sign m_Sign;", "public Sign m_Sign, m_Second;"],
    ["writer.Write(m_Sign);", "writer.Write(m_Sign); writer.Write(m_Second);"],
    ["reader.Read(out m_Sign);", "reader.Read(out m_Sign); reader.Read(out m_Second);"],
  ];
  expect(diff(edits).differences).toMatchObject([{ rule: "added-field", field: "second", line: 59 }]);
});

it("a removed field whose bytes are skipped in old records is no break", () => {
  const edits = [
    ["CurrentVersion = 2", "CurrentVersion = 3"],
    ["writer.Write(m_Discount);", ""],
    ["reader.Read(out m_Discount);", "if (version < 3) reader.Skip(4);"],
  ];
  expect(diff(edits).differences).toMatchObject([{ breaking: false, rule: "renamed-field" }]);
});
