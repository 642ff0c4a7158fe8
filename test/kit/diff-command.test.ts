import { writeFileSync } from "node:fs";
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

it("a component that cannot be followed is not taken for a removed one", () => {
  const { differences, stderr } = diff([["m_Lanes = 1;", "Unknown.Read(reader);"]]);
  expect([differences, stderr]).toEqual([[], expect.stringContaining("not compared: new.cs:60")]);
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
