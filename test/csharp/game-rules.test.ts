// What the game rejects or loses, although the two methods agree.

import { expect, it } from "vitest";
import { component, importText, spelt } from "./source.js";

async function found({ write = "", read = "", ...parts }) {
  const text = `using System; using Unity.Collections; ${component({ ...parts, write: spelt(write), read: spelt(read) })}`;
  const { findings } = await importText(text);
  return findings.filter(({ rule }) => rule !== "not-saved").map(({ severity, rule }) => `${severity} ${rule}`);
}

const PLAIN = { members: "int m_A;", write: "W(m_A);", read: "R(m_A);" };

it("a component must write a byte, but a buffer's element need not", async () => {
  expect(await found({})).toEqual(["error no-bytes"]);
  expect(await found({ bases: "IBufferElementData, ISerializable" })).toEqual([]);
});

it("IEmptySerializable saves nothing, whatever methods it has", async () => {
  expect(await found({ ...PLAIN, bases: "IComponentData, IEmptySerializable" })).toEqual(["error empty-with-data"]);
});

it.each([
  [4, "W(m_A); W(m_B);", "R(m_A); R(m_B);", ["error wrong-stride"]],
  [3, "W(m_A); W(m_B);", "R(m_A); R(m_B);", []],
  [4, "W(m_A); if (m_A > 0) W(m_B);", "R(m_A); if (m_A > 0) R(m_B);", ["error wrong-stride"]],
])("a stride of %i for %s", async (stride, write, read, expected) => {
  const members = `int m_A; short m_B; public int GetStride(Context context) { return ${stride}; }`;
  expect(await found({ members, write, read, bases: "IComponentData, IStrideSerializable" })).toEqual(expected);
});

it("an entity's numbers are not renumbered", async () => {
  const [members, write] = ["Entity m_Boat; int m_Seed;", "W(m_Boat.Index);"];
  const read = "R(int index); m_Boat = new Entity { Index = index, Version = 1 };";
  expect(await found({ members, write, read })).toEqual(["error entity-number"]);
  expect(await found({ members, write, read: "R(m_Seed);" })).toEqual(["warning entity-number"]);
});

it.each([
  ["[Flags] public enum Serves { Bus = 1, Ferry = 256 }", "m_Serves", ["warning narrow-enum"]],
  ["[Flags] public enum Serves { Bus = 1, Ferry = 256 }", "(m_Serves & ~Serves.Ferry)", []],
  ["[Flags] public enum Serves { Bus = 1, Ferry = 128, All = -1 }", "m_Serves", []],
  ["public enum Serves { None = -1, Bus }", "m_Serves", ["warning narrow-enum"]],
  ["public enum Serves { Bus, Ferry = 255, Count }", "m_Serves", []],
])("%s as a byte from %s", async (more, written, expected) => {
  const parts = {
    members: "Serves m_Serves;",
    write: `W((byte)${written});`,
    read: "R(byte b); m_Serves = (Serves)b;",
  };
  expect(await found({ ...parts, more })).toEqual(expected);
});

it.each([
  ["", ["warning narrow-count"]],
  ["if (m_Stops.Length > 255) throw new Exception();", []],
])("a count as a byte after %j", async (guard, expected) => {
  const write = `${guard} W((byte)m_Stops.Length); for (int i = 0; i < m_Stops.Length; i++) W(m_Stops[i]);`;
  const read =
    "R(byte n); m_Stops = new NativeList<int>(Allocator.Persistent); for (int i = 0; i < n; i++) { R(int s); m_Stops.Add(s); }";
  expect(await found({ members: "NativeList<int> m_Stops;", write, read })).toEqual(expected);
});

it.each([
  [["Old.A, Mod", "Old.B"], []],
  [["Old.A,Mod"], ["Mod.Tag0"]],
  [[" Old.A"], ["Mod.Tag0"]],
  [["Old.A", "Old.A"], ["Mod.Tag1"]],
])("the former names %j", async (names, faulty) => {
  const more = names.map(
    (name, at) => `[FormerlySerializedAs("${name}")] struct Tag${at} : IComponentData, IEmptySerializable { }`,
  );
  const { findings } = await importText(
    component({ ...PLAIN, write: spelt(PLAIN.write), read: spelt(PLAIN.read), more: more.join("\n") }),
  );
  expect(findings).toMatchObject(faulty.map((component) => ({ rule: "former-name", severity: "error", component })));
});

it("two lists that may be of one length are no error", async () => {
  const list = (count, items) => `W(${count}.Length); for (int i = 0; i < m_A.Length; i++) W(${items}[i]);`;
  const fill = (name) =>
    `R(int n${name}); ${name} = new int[n${name}]; for (int i = 0; i < n${name}; i++) R(${name}[i]);`;
  const parts = {
    members: "int[] m_A, m_B;",
    write: list("m_A", "m_A") + list("m_B", "m_B"),
    read: fill("m_A") + fill("m_B"),
  };
  expect(await found(parts)).toEqual(["warning not-compared"]);
});
