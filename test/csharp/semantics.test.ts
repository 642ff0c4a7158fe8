// Code whose meaning is easily mistaken. It gets the layout that C#'s rules give it, or none.

import { describe, expect, it } from "vitest";
import { fromHex } from "../../src/base/bytes.js";
import { fromBinary } from "../../src/layout/index.js";
import { component, importText, layoutOf, spelt } from "./source.js";

const members = `byte m_A, m_B; List<int> m_List; FixedList64Bytes<int> m_Fixed; Part m_Part;
  static readonly int s_Late = 1; static Toll() { s_Late = 2; } [System.Diagnostics.CodeAnalysis.UnscopedRef] ref byte Slot() => ref m_A;
  static int Next<T>(T r) where T : IReader { r.Read(out int n); return n; }
  [Conditional("DEBUG")] void Trace<T>(T r) where T : IReader { r.Read(out int n); }`;
const more = `class Box { public int v, size; }
  class Part : ISerializable { public byte x; public int form = 2;
    public void Serialize<T>(T w) where T : IWriter {}
    public virtual void Deserialize<T>(T r) where T : IReader { r.Read(out x); More(r); }
    public virtual void More<T>(T r) where T : IReader {} }
  class Wide : Part { short y; public override void More<T>(T r) { r.Read(out y); } }
  class Tail : Part { byte z; public override void Deserialize<T>(T r) { base.Deserialize(r); r.Read(out z); } }
  struct Head : ISerializable { public byte v; public void Serialize<T>(T w) where T : IWriter {}
    public void Deserialize<T>(T r) where T : IReader { r.Read(out v); v++; } }
  struct Odd { public static bool operator >=(Odd a, int b) => false; public static bool operator <=(Odd a, int b) => false;
    public int this[int i] => 1; }
  [StructLayout(LayoutKind.Explicit)] struct Both { [FieldOffset(0)] public int all; [FieldOffset(0)] public byte low; }
  enum OwnTags { Extra }`;

describe("the records that are read to their end", () => {
  it.each([
    ["a byte that wraps", "R(byte v); v++; if (v == 0) R(m_A);", ["ff 07", "00"]],
    ["a cast to signed", "R(byte v); if ((sbyte)v < 0) R(m_A);", ["80 07", "7f"]],
    ["a cast to unsigned", "R(int v); if ((uint)v > 5) R(m_A);", ["ffffffff 07", "06000000 07", "05000000"]],
    ["a sign that is extended", "R(sbyte v); if ((v & 0x100) != 0) R(m_A);", ["80 07", "7f"]],
    ["a number that becomes a float", "R(byte v); float f = v; if (f / 2 > 1) R(m_A);", ["03 07", "02"]],
    ["a long shift", "R(byte v); if ((v << 33) == 2) R(m_A);", ["01 07", "02"]],
    ["a count that is cast", "R(uint n); for (int i = 0; i < (int)n; i++) R(m_A);", ["02000000 07 08"]],
    ["a nullable zero", "int? n = null; R(bool h); if (h) n = 0; if (n != null) R(m_A);", ["01 07", "00"]],
    ["HasValue", "int? n = null; R(bool h); if (h) n = 0; if (n.HasValue) R(m_A);", ["01 07", "00"]],
    ["a null string", "string s = null; if (string.IsNullOrEmpty(s)) R(m_A);", ["07"]],
    ["two names of an object", "var a = new Box(); var b = a; R(b.v); if (a.v > 0) R(m_A);", ["01000000 07"]],
    ["a name that moves on", "var a = new Box(); var b = a; b = new Box(); b.v = 1; if (a.v == 0) R(m_A);", ["07"]],
    ["a vector's index", "int2 p = default; R(p.x); if (p[0] > 0) R(m_A);", ["01000000 07", "00000000"]],
    ["one pass that reads", "for (int i = 0; i < 4; i++) if (i == 2) R(m_A);", ["07"]],
    [
      "passes that read nothing",
      "R(bool h); R(byte n); for (int i = 0; i < n; i++) if (h) R(m_A);",
      ["01 02 07 08", "00 02"],
    ],
    [
      "a grid without columns",
      "R(byte w); R(byte h); for (int x = 0; x < w; x++) for (int y = 0; y < h; y++) R(m_A);",
      ["02 01 07 08", "02 00"],
    ],
    [
      "a throw in a loop that does not run",
      "R(bool h); R(byte n); for (int i = 0; i < n; i++) { R(m_A); if (h) throw new Exception(); }",
      ["01 00", "00 01 07"],
    ],
    [
      "brackets that look like a cast",
      "R(bool h); var box = new Box(); if ((!(h) && box.v <= 9)) R(m_A);",
      ["00 07", "01"],
    ],
    ["the same before a minus", "R(byte v); if ((v) - 1 > 0) R(m_A);", ["02 07", "01"]],
    ["not before and", "R(byte v); if (v is not 1 and not 2) R(m_A);", ["00 07", "01", "02"]],
    [
      "is before ||",
      "R(byte v); R(byte w); if (v is 1 || w is > 2 and < 5 && v is not 0) R(m_A);",
      ["01 00 07", "02 03 07", "00 03", "02 05"],
    ],
    ["an override", "Part p = new Wide(); p.More(reader);", ["0700"]],
    ["an override that a base calls", "m_Part = new Wide(); reader.Read(m_Part);", ["07 0800"]],
    ["a call of the base", "m_Part = new Tail(); reader.Read(m_Part);", ["07 08"]],
    ["a base's initializer", "if (new Wide().form == 2) R(m_A);", ["07"]],
    ["?.", "R(bool h); if (h) m_Part = new Part(); m_Part?.Deserialize(reader);", ["01 07", "00"]],
    [
      "goto case",
      "R(byte v); switch (v) { case 2: R(m_B); goto case 1; case 1: R(m_A); break; }",
      ["02 07 08", "01 07", "03"],
    ],
    ["a case with a type", "R(byte v); switch (v) { case byte k when k > 2: R(m_A); break; }", ["03 07", "02"]],
    ["as", "(reader as IReader).Read(out m_A);", ["07"]],
  ])("%s", async (_, read, records) => {
    const layout = await layoutOf({ members, more, read: spelt(read) });
    for (const record of records) {
      expect(() => fromBinary(layout, fromHex(record))).not.toThrow();
      expect(() => fromBinary(layout, fromHex(`${record} 00`))).toThrow();
    }
  });
});

describe("no layout, in place of a wrong one", () => {
  const loop = "R(int n); for (int i = 0; i < n; i++)";
  it.each([
    ["a read from the second pass on", `${loop} if (i > 0) R(m_A);`],
    [
      "a flag that a later pass sets",
      `bool a = false, b = false; ${loop} { R(m_A); if (b) R(m_B); if (a) b = true; a = true; }`,
    ],
    ["a bound that reads", "for (int i = 0; i < Next(reader); i++) R(m_A);"],
    [
      "a counter that a function moves",
      "R(int n); int i = 0; void Hop() { i++; } for (; i < n; i++) { R(m_A); Hop(); }",
    ],
    ["a short count that changes its sign", "R(short n); for (int i = 0; i < (ushort)n; i++) R(m_A);"],
    ["a lambda that counts", "int n = 1; Run(() => n++); if (n == 2) R(m_A);"],
    ["a lambda that is called later", "int n; Action set = () => n = 2; n = 1; set(); if (n == 2) R(m_A);"],
    ["an object that other code fills", "var a = new Box(); Library.Fill(a); if (a.v > 0) R(m_A);"],
    ["an array that other code fills", "var a = new int[1]; Library.Fill(a); if (a[0] > 0) R(m_A);"],
    ["a struct's unknown method", "BitField32 b = default; b.SetBits(1, true); if (b.m_Value != 0) R(m_A);"],
    ["an extension of the record", "this.Prepare(); if (m_A > 0) R(m_B);"],
    ["a list that shrinks", "R(int n); m_Fixed.Resize(n); m_Fixed.RemoveAt(0); foreach (var x in m_Fixed) R(m_A);"],
    ["an element by a computed index", "var a = new int[2]; R(int i); a[i] = 1; if (a[0] == 1) R(m_A);"],
    ["a property of the engine", "for (int i = 0; i < m_Fixed.Capacity; i++) R(m_A);"],
    ["a new list and null", "m_List = new List<int>(); if (m_List != null) R(m_A);"],
    ["a static constructor", "if (s_Late == 2) R(m_A);"],
    ["an operator", "Odd odd = default; if (odd >= 0) R(m_A);"],
    ["an indexer", "Odd odd = default; if (odd[0] == 1) R(m_A);"],
    ["fields that overlap", "Both both = default; R(both.all); if (both.low > 0) R(m_A);"],
    ["a nested member that is changed", "R(Head head); if (head.v == 2) R(m_A);"],
    ["an object of any class", "m_Part = Library.Make<Part>(); reader.Read(m_Part);"],
    ["a ref that is returned", "R(Slot()); if (m_A > 0) R(m_B);"],
    ["a ref that is changed", "R(bool h); ref byte t = ref m_A; if (h) t = ref m_B; R(t); if (m_A > 0) R(int x);"],
    ["a reader in an array", "var all = new IReader[] { reader }; all[0].Read(out m_A);"],
    ["Read as a delegate", "Getter get = reader.Read; get(out m_A);"],
    ["a class that is its own base", "var ring = new Ring();", "class Ring : Ring {}"],
    ["a method for one build", "Trace(reader);"],
    ["a tag that is not the game's", "if (reader.context.format.Has(OwnTags.Extra)) R(m_A);"],
    ["a tag in a variable", "if (reader.context.format.Has(Library.CurrentTag)) R(m_A);"],
    [
      "a block that is not always there",
      "R(bool h); ReaderBlock b = default; if (h) b = reader.Begin(); R(m_A); if (h) reader.End(b);",
    ],
    ["a goto to an earlier case", "R(int v); switch (v) { case 1: R(m_A); break; case 2: goto case 1; }"],
  ])("%s", async (_, read, own = "") => {
    const { layouts, problems } = await importText(component({ members, more: more + own, read: spelt(read) }));
    expect(layouts).toEqual([]);
    expect(problems).toMatchObject([{ component: "Mod.Toll", error: { code: "unsupported" } }]);
  });
});

it("keeps what goes into a list by another name, or into an object that is handed on", async () => {
  const read =
    spelt(`var list = m_List = new List<int>(); R(int n); for (int i = 0; i < n; i++) { R(int x); list.Add(x); }
    var box = new Box(); R(int number); box.size = number; Registry.Put(box); reader.Skip(2);`);
  const { layouts, findings } = await importText(component({ members, more, read }));
  expect(layouts[0].fields.map(({ name }) => name)).toEqual(["list", "size", "unused"]);
  expect(findings.filter(({ rule }) => rule === "discarded")).toEqual([]);
});
