import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { importCSharp, SOURCE_LIMITS } from "../../src/csharp/index.js";
import { projectFile } from "../support/command.js";
import { importAndCompare } from "./compiled.js";
import { component, importText, layoutOf, markedLine, withoutPlaces } from "./source.js";

const PLAIN = { members: "int m_A;", write: "writer.Write(m_A);", read: "reader.Read(out m_A);" };

describe("kinds", () => {
  it.each([
    ["IBufferElementData, ISerializable", { kind: "buffer" }],
    ["ISharedComponentData, ISerializable", { kind: "shared" }],
    ["IComponentData, IEnableableComponent, ISerializable", { enableable: true }],
    ["IComponentData, IEnableableComponent, ISerializable, ISerializeAsEnabled", {}],
    ["IComponentData, IEmptySerializable", { kind: "empty", fields: [] }],
    ["IComponentData, IStrideSerializable", { stride: 4 }],
    ["ISaved", {}],
  ])("%s", async (bases, expected) => {
    const members = "int m_A; public int GetStride(Context context) => sizeof(int);";
    const more = "interface ISaved : Unity.Entities.IComponentData, ISerializable {}";
    const fields = [{ name: "a", type: "i32" }];
    expect(await layoutOf({ ...PLAIN, members, bases, more })).toEqual({ name: "Mod.Toll", fields, ...expected });
  });
});

it.each([
  ["corpus/samples/csharp/Toll.cs", 1],
  ["corpus/samples/csharp/Takings.cs", 1],
  ["spec/examples/tolls-1.0/TollBooth.cs", 1],
  ["spec/examples/tolls-1.1/TollBooth.cs", 1],
  ["test/kit/Statics.cs", 3],
])("follows every type of %s", async (path, count) => {
  const { layouts, problems } = await importAndCompare([{ path, text: readFileSync(projectFile(path), "utf8") }]);
  expect([layouts.length, problems]).toEqual([count, []]);
});

it("joins partial and nested types, with names from other files", async () => {
  const { layouts, problems } = await importAndCompare([
    { path: "Usings.cs", text: "global using static Common.Versions;" },
    {
      path: "A.cs",
      text: `using Mode = Common.Modes.Mode; namespace Mod.Roads;
        public partial class Tolls { [FormerlySerializedAs("Old.Toll, " + "Old")] public partial struct Toll : IComponentData { Mode m_Mode; } }`,
    },
    {
      path: "B.cs",
      text: `namespace Mod { namespace Roads { partial class Tolls { partial struct Toll : ISerializable {
        void ISerializable.Serialize<W>(W w) { w.Write(Second); w.Write((byte)m_Mode); }
        void ISerializable.Deserialize<R>(R r) { r.Read(out int v); if (v < Second) return;
          r.Read(out byte m); m_Mode = (Common.Modes.Mode)m; } } } } }`,
    },
    {
      path: "C.cs",
      text: "namespace Common { static class Versions { public const int Second = 2; } class Modes { [Flags] public enum Mode { A = 1, B = A << 1 } } }",
    },
  ]);
  expect(problems).toEqual([]);
  expect(layouts[0].fields[1].source).toEqual({ file: "B.cs", line: 4 });
  expect(withoutPlaces(layouts)).toEqual([
    {
      name: "Mod.Roads.Tolls+Toll",
      formerNames: ["Old.Toll, Old"],
      ownVersion: { field: "version", current: 2 },
      fields: [
        { name: "version", type: "i32" },
        {
          name: "mode",
          type: { name: "Common.Modes+Mode", flags: { A: 1, B: 2 }, as: "u8" },
          when: { field: "version", is: ">=", value: 2 },
          absent: "default",
        },
      ],
    },
  ]);
});

it("takes a gate that is newer than pathpack from the listing", async () => {
  const more =
    "static class Version { public static readonly Colossal.Version next = new Colossal.Version(1, 400000000000000000L, 0); }";
  const read = "if (reader.context.version >= Version.next) reader.Read(out m_A);";
  expect((await layoutOf({ ...PLAIN, read, more })).fields[0].when).toEqual({ from: "400000000000000000" });
});

it.each(["\r\n", "\r"])("reads a byte order mark and the line ending %j", async (ending) => {
  const text = component({ ...PLAIN, read: `#region Reading\n// é\n${PLAIN.read}\n#endregion` });
  const [clean, other] = await Promise.all([importText(text), importText(`\ufeff${text.replaceAll("\n", ending)}`)]);
  expect(other.layouts).toEqual(clean.layouts);
  expect(clean.layouts).toHaveLength(1);
});

describe("#if", () => {
  const read =
    "reader.Read(out m_A);\n#if BETA && !(LITE || false)\nreader.Read(out byte extra);\n#elif LITE\nreader.Read(out long wide);\n#endif";
  const names = async (parts, options?) =>
    (await layoutOf({ ...PLAIN, ...parts }, options)).fields.map(({ name }) => name);

  it("follows the symbols that are given", async () => {
    expect(await names({ read }, { define: ["BETA"] })).toEqual(["a", "extra"]);
    expect(await names({ read }, { define: ["BETA", "LITE"] })).toEqual(["a", "wide"]);
    expect(await names({ read }, { define: [] })).toEqual(["a"]);
  });

  it("asks for them only where the bytes hang on one", async () => {
    await expect(names({ read })).rejects.toThrow(/build symbol BETA.*option define/);
    const either = `#if BETA\nvoid More<R>(R r) where R : IReader { r.Read(out byte b); }\n#else\nvoid More<R>(R r) {}\n#endif`;
    await expect(names({ members: `int m_A;\n${either}`, read: "More(reader);" })).rejects.toThrow(/build symbol BETA/);
    expect(await names({ read: '#if DEBUG\nLog.Info("x");\n#endif\nreader.Read(out m_A);' })).toEqual(["a"]);
  });
});

it.each([
  ["a constant", "\n#if BETA\nconst int N = 3;\n#else\nconst int N = 2;\n#endif\n", "reader.Skip(N);"],
  ["a member's type", "\n#if BETA\nlong m_A;\n#else\nint m_A;\n#endif\n", "reader.Read(out m_A);"],
  ["a return", "int m_A;", "#if BETA && !LITE\nreturn;\n#endif\nreader.Read(out m_A);"],
])("asks for the build's symbols where #if decides %s", async (_, members, read) => {
  await expect(layoutOf({ members, read })).rejects.toThrow(/build symbol BETA.*option define/);
});

it("refuses to try endless builds", async () => {
  const text = `#if ${[..."ABCDEFGH"].join(" && ")}\n#endif\n${component(PLAIN)}`;
  await expect(importText(text)).rejects.toThrow(/too many ways.*option define/);
  expect((await importText(text, { define: [] })).layouts).toHaveLength(1);
});

it("finds a component with a comment in its heading, and a namespace by its short name", async () => {
  const { layouts } = await importText(`namespace Mod.Data { static class Sizes { public const int Pad = 2; } }
    namespace Mod { using Data; struct Toll // saved; since 1.0
      : IComponentData, ISerializable { public void Serialize<W>(W w) where W : IWriter {}
        public void Deserialize<R>(R r) where R : IReader { r.Skip(Sizes.Pad); } } }`);
  expect(layouts).toMatchObject([{ name: "Mod.Toll", fields: [{ type: { bytes: 2 } }] }]);
});

describe("what cannot be followed", () => {
  const other = "public struct Fine : IComponentData, IEmptySerializable {}";
  it.each([
    ["a condition from elsewhere", "if (Settings.Extra) // here\n reader.Read(out m_A);", /Settings.Extra/],
    ["an unknown gate", "if (reader.context.version >= Version.nextYear) // here\n reader.Read(out m_A);", /nextYear/],
    ["a field that can change", "if (s_Form > 1) // here\n reader.Read(out m_A);", /s_Form/],
    ["an early return", "if (Clock.IsLate()) return; // here\n reader.Read(out m_A);", /IsLate/],
    [
      "two fields compared",
      "reader.Read(out int a); reader.Read(out int b);\nif (a < b) // here\n reader.Read(out m_A);",
      /a < b/,
    ],
    ["foreign code", "Library.Load(reader, ref m_A); // here", /reader goes to Load/],
    ["a foreign extension", "m_A = reader.ReadVarInt(); // here", /ReadVarInt/],
    ["a reader that is kept", "Shared.Current = reader; // here", /kept/],
    ["a lambda", "Run(() => reader.Read(out int a)); // here", /lambda/],
    ["an unknown type", "reader.Read(out Mystery m); // here", /Mystery/],
    ["a loop to a marker", "bool more; do { // here\n reader.Read(out more); } while (more);", /how often/],
    [
      "a loop that is left",
      "for (int i = 0; i < 9; i++) { // here\n reader.Read(out m_A); if (m_A == 0) break; }",
      /can end/,
    ],
    ["a changed counter", "for (int i = 0; i < 9; i++) { // here\n reader.Read(out m_A); i += m_A; }", /how often/],
    ["a changed bound", "reader.Read(out int n);\nfor (int i = 0; i < n; i++) // here\n reader.Read(out n);", /count/],
    [
      "a computed count",
      "reader.Read(out int n);\nfor (int i = 0; i < n * 2; i++) // here\n reader.Read(out m_A);",
      /count/,
    ],
    ["an array made elsewhere", "reader.Read(m_Array); // here", /count/],
    [
      "a test of the last pass",
      "reader.Read(out int n); bool b = true; for (int i = 0; i < n; i++)\nif (b) // here\n reader.Read(out b);",
      /"b"/,
    ],
    [
      "a read after an exception",
      "try { reader.Read(out m_A); }\ncatch { reader.Read(out byte b); } // here",
      /exception/,
    ],
    ["a jump back", "again: reader.Read(out m_A);\nif (m_A > 0) goto again; // here", /goto/],
    ["recursion", "Deserialize(reader); // here", /calls itself/],
    ["a struct within itself", "reader.Read(out Toll inner);", /contains itself/],
    ["broken syntax", "reader.Read(out m_A; // here", /parsed/],
    ["loops within loops", `${"for (;;) ".repeat(25)}reader.Read(out m_A); // here`, /nested/],
    ["deep nesting", `m_A = ${"(".repeat(3000)}1${")".repeat(3000)}; // here`, /nested/],
  ])("%s", async (_, read, reason) => {
    const text = component({ members: "int m_A; static int s_Form = 2; NativeArray<int> m_Array;", read, more: other });
    const { layouts, problems } = await importText(text);
    expect(layouts.map(({ name }) => name)).toEqual(["Mod.Fine"]);
    const line = markedLine(text) || 3;
    expect(problems).toMatchObject([
      { component: "Mod.Toll", file: "Toll.cs", line, reason: expect.stringMatching(reason) },
    ]);
  });

  it("a type that is declared twice", async () => {
    const { problems } = await importAndCompare(["A.cs", "B.cs"].map((path) => ({ path, text: component(PLAIN) })));
    expect(problems).toMatchObject([{ file: "A.cs", reason: "it is declared again at B.cs:3" }]);
  });

  it("conditions that multiply", async () => {
    const bits = Array.from({ length: 40 }, (_, index) => index);
    const read = `${bits.map((bit) => `reader.Read(out bool b${bit});`).join("")} if (${bits.map((bit) => `b${bit}`).join(" ^ ")}) reader.Read(out m_A);`;
    expect((await importText(component({ ...PLAIN, read }))).problems).toMatchObject([
      { reason: expect.stringMatching(/too many/) },
    ]);
  });
});

it("makes a key of any member's name", async () => {
  const names = ["m_Größe", "m_2D", "Constructor", "@class", "m_ID", "URLPath"];
  const { fields } = await layoutOf({
    members: `int ${names};`,
    read: names.map((name) => `reader.Read(out ${name});`).join(""),
  });
  expect(fields.map(({ name }) => name)).toEqual(["größe", "_2D", "_constructor", "class", "id", "urlPath"]);
});

it("refuses #if nested without end", async () => {
  const { problems } = await importText(`${"#if A\n".repeat(100_000)}${component(PLAIN)}`);
  expect(problems).toMatchObject([{ file: "Toll.cs", line: 33, reason: expect.stringMatching(/nested/) }]);
  expect((await importText(`#if ${"(".repeat(100_000)}\n${component(PLAIN)}`)).problems).toHaveLength(1);
});

it("gives up on text that would keep the parser busy for minutes", async () => {
  const { problems } = await importText(component({ ...PLAIN, members: `void F() {} ${"<!--".repeat(3000)}` }));
  expect(problems).toMatchObject([{ file: "Toll.cs", reason: expect.stringMatching(/parsed/) }]);
});

it("refuses too much source, and what is no source", async () => {
  await expect(importText(" ".repeat(SOURCE_LIMITS.fileSize + 1))).rejects.toMatchObject({
    code: "limit",
    file: "Toll.cs",
  });
  await expect(importCSharp(Array(SOURCE_LIMITS.files + 1).fill({ path: "", text: "" }))).rejects.toMatchObject({
    code: "limit",
  });
  await expect(importCSharp([{ path: "A.cs" }])).rejects.toMatchObject({ code: "usage", path: "files[0].text" });
});

it("gives up on short code whose conditions keep growing", async () => {
  const read = `try { Deserialize(out m_Mode);
    switch (m_Mode) { case 1: case 2: Deserialize(out m_Total); break; default: m_Total = -1L; break; } } catch { }`;
  const { problems } = await importText(component({ members: "byte m_Mode; long m_Total;", read }));
  expect(problems).toMatchObject([{ reason: "its conditions combine in too many ways to follow" }]);
});
