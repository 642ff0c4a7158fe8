// What hangs on the compiler's rules for types and overloads. test/kit/random-csharp.test.ts holds them to the compiler itself.

import { describe, expect, it } from "vitest";
import { component, importText, layoutOf, spelt } from "./source.js";

const withUsings = (parts) =>
  `using System; using System.Collections.Generic; using Unity.Collections; using UnityEngine; ${component(parts)}`;

async function errorsOf(parts) {
  const { findings, problems } = await importText(
    withUsings({ ...parts, write: spelt(parts.write), read: spelt(parts.read) }),
  );
  expect(problems).toEqual([]);
  return findings.filter(({ rule }) => rule !== "not-saved").map(({ rule }) => rule);
}

describe("the type of what is written", () => {
  const members =
    "public byte m_Byte; public uint m_Uint; public int m_Int; public float3 m_At; public Vector3 m_Place; public bool m_On;";
  it.each([
    ["m_Uint + m_Int", "long", "uint"],
    ["m_Uint + 1", "uint", "long"],
    ["m_Byte + m_Byte", "int", "byte"],
    ["m_On ? m_Byte : 0", "int", "byte"],
    ["Mathf.Clamp(m_Byte, 0, 5)", "int", "byte"],
    ["Math.Max(m_Byte, m_Byte)", "byte", "int"],
    ["Math.Round(m_At.x)", "double", "float"],
    ["m_At.xz", "float2", "float3"],
    ["m_Place", "float3", "float2"],
  ])("%s is a %s and no %s", async (written, right, wrong) => {
    const readAs = (type) =>
      errorsOf({ members: `${members} public ${type} m_Kept;`, write: `W(${written});`, read: "R(m_Kept);" });
    expect(await readAs(right)).toEqual([]);
    expect(await readAs(wrong)).toEqual([expect.stringMatching(/^(wrong-type|not-read|not-written)$/)]);
  });

  it("is not compared where only other code knows it", async () => {
    const parts = { members: "public int m_A;", write: "W(Library.Encode(m_A));", read: "R(m_A);" };
    expect(await errorsOf(parts)).toEqual(["not-compared"]);
  });
});

it.each([
  ["version > 1.1", { is: ">=", value: Math.fround(1.1) }],
  ["version > 0.7", { is: ">", value: Math.fround(0.7) }],
])("%s compares a float with a double", async (test, when) => {
  const layout = await layoutOf({ members: "int m_B;", read: spelt(`R(float version); if (${test}) R(m_B);`) });
  expect(layout.fields[1].when).toEqual({ field: "version", ...when });
});

describe("a mod's own overloads", () => {
  const more = `public enum Hull { Wood, Steel } public static class Io {
    public static void Write(this IWriter w, Hull hull) { w.Write((byte)hull); }
    public static void Read(this IReader r, out Hull hull) { r.Read(out byte b); hull = (Hull)b; }
    public static void Write(this IWriter w, Vector3 place) { w.Write(place.x); }
    public static void Read(this IReader r, ref NativeList<int> list) {
      r.Read(out byte n); list = new NativeList<int>(Allocator.Persistent);
      for (int i = 0; i < n; i++) { r.Read(out int x); list.Add(x); } } }`;
  const fieldsOf = async (members, read) => (await importText(withUsings({ members, read, more }))).layouts[0].fields;

  it("are followed where the game has none", async () => {
    expect(await fieldsOf("Hull m_Hull;", "reader.Read(out m_Hull);")).toMatchObject([
      { name: "hull", type: { enum: { Wood: 0, Steel: 1 }, as: "u8" } },
    ]);
    expect(await fieldsOf("NativeList<int> m_Cars;", "reader.Read(ref m_Cars);")).toMatchObject([
      { name: "cars", type: { list: "i32", length: "u8" } },
    ]);
  });

  it("give way to one of the game's, also through a conversion", async () => {
    expect(
      await fieldsOf("NativeList<int> m_Cars;", "m_Cars = new NativeList<int>(Allocator.Temp); reader.Read(m_Cars);"),
    ).toMatchObject([{ type: { list: "i32", length: "i32" } }]);
    const parts = {
      members: "Vector3 m_Place;",
      write: "W(m_Place);",
      read: "R(float3 place); m_Place = place;",
      more,
    };
    expect(await errorsOf(parts)).toEqual([]);
  });

  it("are not guessed where the source lacks them", async () => {
    const { layouts, problems } = await importText(
      withUsings({ members: "NativeList<int> m_Cars;", read: "reader.Read(ref m_Cars);" }),
    );
    expect({ layouts, problems }).toMatchObject({
      layouts: [],
      problems: [{ reason: expect.stringContaining("no such Read") }],
    });
  });
});

it("a generic struct has the layout of its arguments", async () => {
  const record = (heading, members, calls) => `public struct ${heading} { ${members}
    public void Serialize<W>(W writer) where W : IWriter { ${spelt(calls.replaceAll("X(", "W("))} }
    public void Deserialize<T0>(T0 reader) where T0 : IReader { ${spelt(calls.replaceAll("X(", "R("))} } }`;
  const more = `${record("Stop : ISerializable", "short m_Berth;", "X(m_Berth);")}
    ${record("Pair<T> : ISerializable where T : struct, ISerializable", "T m_First, m_Second;", "X(m_First); X(m_Second);")}`;
  const layout = await layoutOf({
    members: "Pair<Stop> m_Ends;",
    write: "writer.Write(m_Ends);",
    read: "reader.Read(out m_Ends);",
    more,
  });
  const stop = { name: "Mod.Stop", fields: [{ name: "berth", type: "i16" }] };
  const fields = [
    { name: "first", type: stop },
    { name: "second", type: stop },
  ];
  expect(layout.fields).toEqual([{ name: "ends", type: { name: "Mod.Pair`1[Mod.Stop]", fields } }]);
});

it("a 64-bit constant at the head of a record is no version", async () => {
  const layout = await layoutOf({
    members: "int m_A;",
    write: spelt("W(0x544F4C4C53); W(m_A);"),
    read: spelt("R(long _); R(m_A);"),
  });
  expect(layout).toEqual({
    name: "Mod.Toll",
    fields: [
      { name: "unused", type: "i64" },
      { name: "a", type: "i32" },
    ],
  });
});
