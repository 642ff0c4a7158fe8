import { expect, it } from "vitest";
import { importAndCompare } from "./compiled.js";
import { component, importText } from "./source.js";

const toll = (bases, more = "") =>
  component({
    members: "int m_Price; public bool Equals(Toll other) => true;",
    write: "writer.Write(m_Price);",
    read: "reader.Read(out m_Price);",
    bases,
    more,
  });

const GAME = "Colossal.Serialization.Entities";

it.each([
  [`using Saved = ${GAME}.ISerializable;`, "IComponentData, Saved", ""],
  [`using Saved = ${GAME}.ISerializable; using Data = Unity.Entities.IComponentData;`, "Data, Saved", ""],
  [`using E = ${GAME};`, "IComponentData, E::ISerializable", ""],
  [`using Saved = global::${GAME}.ISerializable;`, "IMine", "interface IMine : IComponentData, Saved {}"],
])("follows the alias in %s", async (alias, bases, more) => {
  expect(await importText(`${alias}\n${toll(bases, more)}`)).toMatchObject({
    layouts: [{ name: "Mod.Toll", fields: [{ name: "price", type: "i32" }] }],
    problems: [],
  });
});

it("follows a global alias to a tag, which has no methods", async () => {
  const { layouts } = await importAndCompare([
    { path: "Usings.cs", text: `global using Tag = ${GAME}.IEmptySerializable;` },
    { path: "Closed.cs", text: "struct Closed : IComponentData, Tag {}" },
  ]);
  expect(layouts).toMatchObject([{ name: "Closed", kind: "empty" }]);
});

it.each([
  ["IComponentData, Library.ISaved", "", "whether it is saved depends on ISaved"],
  ["ISavedComponent<Toll>", "", "whether it is saved depends on ISavedComponent"],
  ["IComponentData, IMine", "interface IMine : ISaved {}", "whether it is saved depends on ISaved"],
  ["ILibraryComponent, ISerializable", "", "whether it is a component depends on ILibraryComponent"],
  ["IComponentData, System.IEquatable<Toll>", "", "is no ISerializable"],
])("reports a type with the methods and the bases %s", async (bases, more, reason) => {
  expect(await importText(toll(bases, more))).toMatchObject({
    layouts: [],
    problems: [{ component: "Mod.Toll", file: "Toll.cs", line: 3, reason: expect.stringContaining(reason) }],
  });
});

it("reports it when the interface and the methods are in different files", async () => {
  const { problems } = await importAndCompare([
    { path: "A.cs", text: "partial struct Toll : IComponentData, ISaved {}" },
    { path: "B.cs", text: "partial struct Toll { public void Deserialize<T>(T reader) where T : IReader {} }" },
    { path: "C.cs", text: "partial struct Toll { public void Serialize<T>(T writer) where T : IWriter {} }" },
  ]);
  expect(problems).toMatchObject([{ component: "Toll", file: "A.cs", line: 1 }]);
});

it("says nothing of a system, or of a component that is not meant to be saved", async () => {
  const system = toll("GameSystemBase, ISaved", "struct Hover : IComponentData, IOther {}").replace("struct", "class");
  expect(await importText(system)).toMatchObject({ layouts: [], problems: [] });
});
