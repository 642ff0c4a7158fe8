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

function diffFolders(old, now, ...flags) {
  const cwd = scratchFolder();
  for (const [folder, content] of Object.entries({ old, now })) {
    mkdirSync(join(cwd, folder));
    writeFileSync(join(cwd, folder, "Mod.cs"), "class Mod {}");
    writeFileSync(join(cwd, folder, "TollBooth.cs"), content);
  }
  const { status, stdout, stderr } = pathpack(["diff", "old", "now", "--json", "--breaking", ...flags], { cwd });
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
  status: 2,
  differences: [],
  unread: expect.arrayContaining([expect.objectContaining({ name: "Tolls.TollBooth", rule: "not-compared" })]),
};

it("a component that loses its layout fails, and is not taken for a removed one", () => {
  const result = diff([unfollowed], "--breaking", "--component", "TollBooth");
  expect(result).toMatchObject(NOT_COMPARED);
  expect(result.unread).toMatchObject([{ message: expect.stringContaining("new.cs:60") }]);
});

const FORMER = '[FormerlySerializedAs("Tolls.TollBooth, Tolls")] public struct TollGate';
const BROKEN = edited(TOLL_BOOTH, ["public struct TollBooth", "public struct ( TollBooth"]);

it.each([
  ["only the new one has a layout", UNFOLLOWED, TOLL_BOOTH],
  ["neither has, and the source changed", UNFOLLOWED, edited(UNFOLLOWED, ["float m_Price", "int m_Price"])],
  ["it was renamed and lost its layout", TOLL_BOOTH, edited(UNFOLLOWED, ["public struct TollBooth", FORMER])],
  ["the new file cannot be parsed", TOLL_BOOTH, BROKEN],
  ["the old file cannot be parsed", BROKEN, TOLL_BOOTH],
])("--breaking fails if %s", (_, old, now) => {
  expect(diffFolders(old, now)).toMatchObject(NOT_COMPARED);
});

it.each([
  ["unchanged", UNFOLLOWED, UNFOLLOWED.replaceAll("\n", "\r\n")],
  ["new", "", UNFOLLOWED],
])("a component without a layout that is %s passes only once it is accepted", (_, old, now) => {
  expect(diffFolders(old, now)).toMatchObject({ status: 2, differences: [], unread: [{ rule: "no-layout" }] });
  expect(diffFolders(old, now, "--ignore", "no-layout:TollBooth")).toMatchObject({ status: 0, differences: [] });
});

it.each([TOLL_BOOTH, UNFOLLOWED])("a removed component is a break until it is accepted", (old) => {
  expect(diffFolders(old, "")).toMatchObject({ status: 1, differences: [{ rule: "removed-component" }] });
  expect(diffFolders(old, "", "--ignore", "removed-component:TollBooth").status).toBe(0);
});

it("a layout file records what has no layout, so that a change to it still fails", () => {
  const cwd = scratchFolder();
  const other = "struct Tag : IComponentData, IEmptySerializable {}";
  writeFileSync(join(cwd, "mod.cs"), UNFOLLOWED + other);
  expect(pathpack(["convert", "mod.cs", "-o", "old.json"], { cwd }).status).toBe(0);
  const compare = () => pathpack(["diff", "old.json", "mod.cs", "--ignore", "no-layout:TollBooth"], { cwd });
  expect(compare().status).toBe(0);
  writeFileSync(join(cwd, "mod.cs"), edited(UNFOLLOWED, ["float m_Price", "int m_Price"]) + other);
  expect(compare()).toMatchObject({ status: 2, stdout: expect.stringContaining("its source changed") });
});

it.each([
  ["Other.csproj", "", 1],
  ["Tolls.csproj", "<AssemblyName>$(MSBuildProjectName)2</AssemblyName>", 1],
  ["Other.csproj", "<!-- <AssemblyName>A</AssemblyName> --><AssemblyName> Tolls </AssemblyName>", 0],
  ["Other.csproj", "<AssemblyName>$(FromElsewhere)</AssemblyName>", 0],
])("the assembly's name comes from the project: %s %s", (project, property, status) => {
  const cwd = scratchFolder();
  for (const folder of ["old", "now"]) {
    mkdirSync(join(cwd, folder, "Components"), { recursive: true });
    writeFileSync(join(cwd, folder, "Components", "TollBooth.cs"), TOLL_BOOTH);
  }
  writeFileSync(join(cwd, "old", "Tolls.csproj"), "<Project/>");
  writeFileSync(join(cwd, "now", project), `<Project><PropertyGroup>${property}</PropertyGroup></Project>`);
  expect(pathpack(["diff", "old", "now/", "--breaking"], { cwd }).status).toBe(status);
});

it("--component and --ignore take a renamed component's old name or its new one, and no other", () => {
  for (const name of ["TollBooth", "tollgate"]) {
    const { differences } = diff([["struct TollBooth", "struct TollGate"]], "--component", name);
    expect(differences).toMatchObject([{ component: "Tolls.TollGate", rule: "renamed-component" }]);
    expect(diff([["struct TollBooth", "struct TollGate"]], "--ignore", `renamed-component:${name}`).status).toBe(0);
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
