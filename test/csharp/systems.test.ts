import { expect, it } from "vitest";
import { importText, spelt, withoutPlaces } from "./source.js";

const USINGS = `using System.Collections.Generic; using Colossal.Serialization.Entities; using Game; using Unity.Collections;
using Unity.Entities; using Unity.Jobs;`;

const methods = (write, read, modifier = "") => `
public ${modifier} void Serialize<TWriter>(TWriter writer) where TWriter : IWriter { ${spelt(write)} }
public ${modifier} void Deserialize<TReader>(TReader reader) where TReader : IReader { ${spelt(read)} }`;

const system = ({ members, write, read, bases = "GameSystemBase, IDefaultSerializable", more = "" }) =>
  importText(`${USINGS} namespace Mod { public partial class Ledger : ${bases} { ${members}
protected override void OnUpdate() { } public void SetDefaults(Context context) { }
${methods(write, read)} } ${more} }`);

it.each([
  "GameSystemBase, IDefaultSerializable",
  "GameSystemBase, ISerializable",
  "Game.UI.UISystemBase, ISerializable",
])("a class of %s has a layout, and its other fields are no finding", async (bases) => {
  const { layouts, findings } = await system({
    bases,
    members: "int m_Crossings; float m_Scratch; Dictionary<Entity, string> m_Names;",
    write: "W(m_Crossings); W(m_Names.Count); foreach (var pair in m_Names) { W(pair.Key); W(pair.Value); }",
    read: "R(m_Crossings); R(int n); m_Names.Clear(); for (int i = 0; i < n; i++) { R(Entity e); R(string s); m_Names[e] = s; }",
  });
  const pair = [
    { name: "key", type: "entity" },
    { name: "value", type: "string" },
  ];
  const fields = [
    { name: "crossings", type: "i32" },
    { name: "names", type: { list: { fields: pair }, length: "i32" } },
  ];
  expect(withoutPlaces(layouts)).toEqual([{ name: "Mod.Ledger", kind: "system", fields }]);
  expect(findings).toEqual([]);
});

it("a system's slip is an error", async () => {
  const { findings } = await system({ members: "int m_A; float m_B;", write: "W(m_A); W(m_B);", read: "R(m_A);" });
  expect(findings).toMatchObject([{ rule: "not-read", severity: "error", component: "Mod.Ledger" }]);
});

it("a system is not blank when it is loaded", async () => {
  const gated = await system({
    members: "int m_A;",
    write: "W(m_A);",
    read: "if (reader.context.version >= Game.Version.taxiFee) R(m_A);",
  });
  expect(gated.layouts[0].fields).toMatchObject([{ name: "a", absent: "computed" }]);
  const switched = await system({
    members: "bool m_On; int m_A;",
    write: "if (m_On) W(m_A);",
    read: "if (m_On) R(m_A);",
  });
  expect(switched).toMatchObject({ layouts: [], problems: [{ component: "Mod.Ledger" }] });
});

it("only a readonly array keeps the length that it was made with", async () => {
  const withArray = (modifier) =>
    system({
      members: `${modifier} int[] m_Fares = new int[3];`,
      write: "for (int i = 0; i < m_Fares.Length; i++) W(m_Fares[i]);",
      read: "for (int i = 0; i < m_Fares.Length; i++) R(m_Fares[i]);",
    });
  expect(await withArray("readonly")).toMatchObject({
    layouts: [{ fields: [{ name: "fares", type: { list: "i32", length: 3 } }] }],
    findings: [],
  });
  expect((await withArray("public")).layouts).toEqual([]);
});

it("a system may inherit its methods, and override what they call", async () => {
  const { layouts, problems } = await importText(`${USINGS} namespace Mod {
public abstract class Saving : GameSystemBase, IDefaultSerializable {
  public void SetDefaults(Context context) { }
  protected abstract void Load<TReader>(TReader reader) where TReader : IReader;
  protected abstract void Save<TWriter>(TWriter writer) where TWriter : IWriter;
  ${methods("W(1); Save(writer);", "R(int version); Load(reader);")} }
public class Ledger : Saving { long m_Takings; protected override void OnUpdate() { }
  protected override void Load<TReader>(TReader reader) { reader.Read(out m_Takings); }
  protected override void Save<TWriter>(TWriter writer) { writer.Write(m_Takings); } } }`);
  expect(problems).toEqual([]);
  expect(layouts).toMatchObject([
    { name: "Mod.Ledger", kind: "system", ownVersion: { current: 1 }, fields: [{ type: "i32" }, { name: "takings" }] },
  ]);
});

it("a job system is named, and a class that it stores is still checked", async () => {
  const { layouts, problems, findings } = await importText(`${USINGS} namespace Mod {
public class Noise : GameSystemBase, IJobSerializable { protected override void OnUpdate() { }
  public JobHandle Serialize<T>(EntityWriterData data, JobHandle job) where T : struct, IWriter => job;
  public JobHandle Deserialize<T>(EntityReaderData data, JobHandle job) where T : struct, IReader => job;
  public JobHandle SetDefaults(Context context) => default; }
public class Settings : ISerializable { long m_Seed;
  ${methods("W(0); W(m_Seed);", "R(int version); if (version >= 1) R(m_Seed);")} } }`);
  expect(layouts).toEqual([]);
  expect(problems).toMatchObject([{ component: "Mod.Noise", isJobSystem: true }]);
  expect(findings).toMatchObject([{ rule: "own-version", severity: "error", component: "Mod.Settings" }]);
});

it("a constant that is first met behind a gate holds everywhere", async () => {
  const { layouts } = await system({
    members: "int m_A, m_B;",
    write: "W(m_A); W(m_B);",
    read: "R(bool on); if (on && reader.context.version >= Gates.Second) R(m_A); if (reader.context.version >= Gates.Second) R(m_B);",
    more: "static class Gates { public static readonly Colossal.Version Second = new Colossal.Version(1, 49558292154051845L, 0); }",
  });
  expect(layouts[0].fields[2].when).toEqual({ from: "taxiDispatchCenter" });
});

it("a value is not unused if something made of it goes to other code", async () => {
  const { layouts, findings } = await system({
    members: "static int s_Rate;",
    write: "W(s_Rate / 2); W(1); W((byte)7);",
    read: `R(int num); s_Rate = num * 2; R(int size); var array = new NativeArray<byte>(size, Allocator.Temp);
      reader.Read(array); Registry.Put(array.ToArray());`,
  });
  expect([layouts[0].fields.map(({ name }) => name), findings]).toEqual([["value", "items"], []]);
});
