import { describe, expect, it } from "vitest";
import { fromHex } from "../../src/base/bytes.js";
import { fromBinary } from "../../src/layout/index.js";
import { component, importText, layoutOf } from "./source.js";

const fieldsOf = async (parts) => (await layoutOf(parts)).fields;
const KIND = "public enum Kind : byte { Free, Paid = 4, Closed } ";

describe("styles give one layout", () => {
  const members = "public Entity m_Road; public Kind m_Kind; public float m_Price;";
  const kind = { name: "Mod.Kind", enum: { Free: 0, Paid: 4, Closed: 5 }, as: "u8" };
  const expected = [
    { name: "road", type: "entity" },
    { name: "kind", type: kind },
    { name: "price", type: "f32", when: { from: "chirpLikes" }, absent: { value: 0.1 } },
  ];
  const start = "reader.Read(out m_Road); reader.Read(out byte k); m_Kind = (Kind)k;";
  it.each([
    [
      "ILSpy",
      `ref Entity road = ref m_Road; reader.Read(out road); reader.Read(out byte value);
       if (reader.context.version >= Version.chirpLikes) { ref float price = ref m_Price; reader.Read(out price); }
       else { m_Price = 0.1f; } m_Kind = (Kind)value;`,
    ],
    [
      "dotPeek",
      `reader.Read(out this.m_Road); byte num; reader.Read(out num); this.m_Kind = (Kind) num; this.m_Price = 1f / 10f;
       Context context = reader.context; if (!(context.version >= Game.Version.chirpLikes)) return;
       reader.Read(out this.m_Price);`,
    ],
    [
      "a goto",
      `${start} m_Price = .1f; if (reader.context.version < Version.chirpLikes) goto label_3;
       reader.Read(out m_Price); label_3: return;`,
    ],
    [
      "try, logging and a flag",
      `try { ${start} var isNew = Version.chirpLikes <= reader.context.version; Log.Info($"{m_Road} {reader.context.version}");
       if (isNew) /* since 1.0 */ reader.Read(out m_Price); else m_Price = 0.1f; } catch (Exception e) { Log.Error(e); throw; }`,
    ],
    [
      "helpers",
      `m_Road = reader.ReadEntity(); Io.ReadKind(reader, out var kind); m_Kind = kind;
       m_Price = reader.context.version < Version.chirpLikes ? Io.OldPrice : Next();
       float Next() { reader.Read(out float x); return x; }`,
    ],
  ])("%s", async (_, read) => {
    const more = `${KIND} static class Io { public const float OldPrice = 0.1f;
      public static Entity ReadEntity<T>(this T r) where T : IReader { r.Read(out Entity e); return e; }
      public static void ReadKind<T>(T r, out Kind kind) where T : IReader { r.Read(out byte b); kind = (Kind)b; } }`;
    expect(await fieldsOf({ members, read, more })).toEqual(expected);
  });
});

describe("conditions", () => {
  const whenOf = async (test, read = "byte") =>
    (
      await fieldsOf({
        members: "int m_X;",
        read: `reader.Read(out ${read} a); if (${test}) reader.Read(out m_X);`,
        more: KIND,
      })
    )[1].when;
  it.each([
    ["a > 2", { field: "a", is: ">=", value: 3 }],
    ["!(a != 2)", { field: "a", is: "==", value: 2 }],
    ["a is 1 or 3", { field: "a", oneOf: [1, 3] }],
    ["(Kind)a != Kind.Closed", { field: "a", is: "!=", value: 5 }],
    ["(Kind)a is Kind.Paid", { field: "a", is: "==", value: 4 }],
    ["(Kind)a is not Kind.Paid", { field: "a", is: "!=", value: 4 }],
    ["(Kind)a is Kind.Paid or Kind.Closed", { field: "a", oneOf: [4, 5] }],
    ["(a & 6) != 0", { field: "a", anyBit: 6 }],
    ["((Kind)a).HasFlag(Kind.Paid)", { field: "a", anyBit: 4 }],
    ["a / 2 == 3", { field: "a", oneOf: [6, 7] }],
    ["a == byte.MaxValue", { field: "a", is: "==", value: 255 }],
    ["reader.context.version > Version.chirpLikes", { after: "chirpLikes" }],
    ["!reader.context.format.Has(FormatTags.FishResource)", { not: { tag: "FishResource" } }],
    ["reader.context.purpose != Purpose.NewGame", { not: { purpose: "NewGame" } }],
    ["a < 300", undefined],
  ])("%s", async (test, expected) => expect(await whenOf(test)).toEqual(expected));

  it.each([
    ["bool", "!a", { not: { field: "a", is: "==", value: true } }],
    ["float", "a > 0.5f", { field: "a", is: ">", value: 0.5 }],
    ["Entity", "a != Entity.Null", { not: { field: "a", is: "==", value: null } }],
    ["string", 'a == "x"', { field: "a", is: "==", value: "x" }],
    ["int2", "a.y >= 0", { field: "a.y", is: ">=", value: 0 }],
  ])("on a %s", async (type, test, expected) => expect(await whenOf(test, type)).toEqual(expected));

  it("follows a switch with shared labels, a default and a return", async () => {
    const layout = await layoutOf({
      members: "short m_A; byte m_B;",
      read: `reader.Read(out byte form); switch (form) { case 1: case 2: m_A = 7; break; case 3: return;
             default: reader.Read(out m_A); break; } reader.Read(out m_B);`,
    });
    expect(fromBinary(layout, fromHex("02 09"))).toEqual({ form: 2, a: 7, b: 9 });
    expect(fromBinary(layout, fromHex("03"))).toEqual({ form: 3, a: 0, b: 0 });
    expect(fromBinary(layout, fromHex("04 0100 09"))).toEqual({ form: 4, a: 1, b: 9 });
  });

  it("refuses what Deserialize throws for, and gates nothing on it", async () => {
    const layout = await layoutOf({
      members: "byte m_A; List<byte> m_Items;",
      read: `reader.Read(out byte form); if (form > 2) throw new Exception();
             for (int i = 0; i < 1; i++) { reader.Read(out byte item); if (item == 0) throw new Exception(); } reader.Read(out m_A);`,
    });
    expect(layout.fields.filter(({ when }) => when)).toEqual([]);
    expect(fromBinary(layout, fromHex("02 01 09"))).toMatchObject({ form: 2, a: 9 });
    expect(() => fromBinary(layout, fromHex("03 01 09"))).toThrow(/form.*throws an exception/);
    expect(() => fromBinary(layout, fromHex("02 00 09"))).toThrow(/item.*throws an exception/);
  });

  it("runs finally after a return, and refuses nothing that is caught", async () => {
    const fields = await fieldsOf({
      members: "byte m_A, m_B;",
      read: `try { reader.Read(out m_A); if (m_A == 1) return; if (m_A == 2) throw new Exception(); }
             catch { } finally { reader.Read(out m_B); }`,
    });
    expect(fields).toEqual([
      { name: "a", type: "u8" },
      { name: "b", type: "u8" },
    ]);
  });

  it("makes one field of a member that two branches read", async () => {
    const fields = await fieldsOf({
      members: "int m_A, m_B, m_C;",
      read: `reader.Read(out int v); if (v < 2) { reader.Read(out m_A); reader.Read(out m_C); }
             else { reader.Read(out m_A); reader.Read(out m_B); reader.Read(out m_C); }`,
    });
    expect(fields.map(({ name, when }) => name + (when ? "?" : "")).slice(1)).toEqual(["a", "b?", "c"]);
  });
});

describe("what a field reads as", () => {
  const gated = (rest) =>
    `reader.Read(out m_A); if (reader.context.version >= Version.chirpLikes) reader.Read(out m_B); ${rest}`;
  it.each([
    ["float", "", "default"],
    ["float", "else m_B = m_A;", { field: "a" }],
    ["float", "else m_B = m_A * 2;", "computed"],
    ["long", "else m_B = long.MaxValue;", { value: "9223372036854775807" }],
    ["int2", "else m_B = new int2(-1);", { value: { x: -1, y: -1 } }],
    ["quaternion", "else m_B = quaternion.identity;", { value: { x: 0, y: 0, z: 0, w: 1 } }],
    ["Color", "else m_B = new Color(1f, 0f, 0f);", { value: { r: 1, g: 0, b: 0, a: 1 } }],
    ["Entity", "else m_B = Entity.Null;", "default"],
  ])("%s %s", async (type, rest, expected) => {
    expect((await fieldsOf({ members: `${type} m_A, m_B;`, read: gated(rest) }))[1].absent).toEqual(expected);
  });

  it("gives a discarded read no value, and marks a change under a gate", async () => {
    const read = `reader.Read(out m_A); m_A = math.max(m_A, 0f);
      if (reader.context.version < Version.chirpLikes) { reader.Read(out int _); m_A *= 0.01f; }`;
    expect(await fieldsOf({ members: "float m_A;", read })).toEqual([
      { name: "a", type: "f32", adjustedWhen: { before: "chirpLikes" } },
      { name: "unused", type: "i32", when: { before: "chirpLikes" } },
    ]);
  });

  it("lists the fields that are not kept as they are read", async () => {
    const read = `reader.Read(out m_A); reader.Read(out m_B); reader.Read(out m_C); reader.Read(out int old);
      m_B = 0; if (m_C < 0) m_C = 0;`;
    const { notKept } = await importText(component({ members: "int m_A, m_B, m_C;", read }));
    expect(notKept.get("Mod.Toll")).toEqual([
      { field: "b", how: "reset" },
      { field: "c", how: "adjusted" },
      { field: "old", how: "discarded" },
    ]);
  });

  it.each([
    ["m_Stops.Add(stop);", []],
    ["if (stop > 0) m_Stops.Add(stop);", [{ field: "stops", how: "adjusted" }]],
  ])("knows whether a list is kept whole by %s", async (add, expected) => {
    const read = `reader.Read(out int n); for (int i = 0; i < n; i++) { reader.Read(out int stop); ${add} }`;
    const { notKept } = await importText(component({ members: "List<int> m_Stops;", read }));
    expect(notKept.get("Mod.Toll")).toEqual(expected);
  });
});

describe("what is known of .NET and Unity", () => {
  it.each(["Enum.ToObject(typeof(Kind), number)", "math.clamp(number, 0, 5)"])(
    "keeps an enum's names through %s",
    async (call) => {
      const read = `reader.Read(out int number); m_Kind = (Kind)${call};`;
      expect(await fieldsOf({ members: "Kind m_Kind;", read, more: KIND })).toMatchObject([
        { name: "kind", type: { enum: { Free: 0, Paid: 4, Closed: 5 }, as: "i32" } },
      ]);
    },
  );

  it.each([
    ["Quaternion", "w", "f32"],
    ["Vector4", "w", "f32"],
    ["Vector2Int", "y", "i32"],
    ["Vector3Int", "z", "i32"],
  ])("%s.%s is an %s", async (type, part, stored) => {
    const read = `reader.Read(out m_At.${part});`;
    expect(await fieldsOf({ members: `${type} m_At;`, read })).toMatchObject([{ type: stored }]);
  });
});

describe("own versions", () => {
  const read = "reader.Read(out int v); if (v >= 2) reader.Read(out m_A);";
  it.each([
    ["a literal", "", "writer.Write(3);"],
    ["a constant", "const int Current = 1 + 2;", "writer.Write(Current);"],
    ["a property", "static int Current => 3;", "writer.Write(Current);"],
    [
      "a member that the constructor sets",
      "int m_Version; public Toll() { m_Version = 3; }",
      "writer.Write(m_Version);",
    ],
  ])("%s", async (_, members, write) => {
    const layout = await layoutOf({ members: `int m_A; ${members}`, write: `${write} writer.Write(m_A);`, read });
    expect(layout.ownVersion).toEqual({ field: "version", current: 3 });
  });

  it("reads records from before and after a marker came in front", async () => {
    const layout = await layoutOf({
      members: "byte m_Schema, m_A;",
      write: "writer.Write(uint.MaxValue); writer.Write((byte)2); writer.Write(m_A);",
      read: `reader.Read(out uint marker); if (marker == uint.MaxValue) reader.Read(out m_Schema); else m_Schema = 1;
             if (m_Schema >= 2) reader.Read(out m_A);`,
    });
    expect(layout.ownVersion).toEqual({ field: "schema", current: 2 });
    expect(fromBinary(layout, fromHex("ffffffff 02 09"))).toEqual({ marker: 0xffffffff, schema: 2, a: 9 });
    expect(fromBinary(layout, fromHex("05000000"))).toEqual({ marker: 5, schema: 1, a: 0 });
  });
});

describe("lists", () => {
  it.each([
    [
      "List<short>",
      "reader.Read(out int n); m_Stops = new List<short>(n); for (var i = 0; i < n; i++) { reader.Read(out short s); m_Stops.Add(s); }",
    ],
    [
      "short[]",
      "reader.Read(out int n); m_Stops = new short[n]; for (int i = 0; i < m_Stops.Length; ++i) reader.Read(out m_Stops[i]);",
    ],
    ["List<short>", "reader.Read(out int n); while (n-- > 0) { reader.Read(out short s); m_Stops.Add(s); }"],
    [
      "List<short>",
      "reader.Read(out int n); var all = new List<short>(); int i = 0; while (i < n) { reader.Read(out short s); all.Add(s); i += 1; } m_Stops = all;",
    ],
    [
      "NativeArray<ushort>",
      "reader.Read(out int n); m_Stops = new NativeArray<ushort>(n, Allocator.Persistent); reader.Read(m_Stops);",
      "u16",
    ],
    ["NativeList<int>", "m_Stops = new(Allocator.Persistent); reader.Read(m_Stops);", "i32"],
  ])("%s: %s", async (type, read, list = "i16") => {
    expect(await fieldsOf({ members: `${type} m_Stops;`, read })).toEqual([
      { name: "stops", type: { list, length: "i32" } },
    ]);
  });

  it("reads elements with fields and conditions, counted by an earlier field", async () => {
    const layout = await layoutOf({
      members: "byte m_Count, m_Form; FixedList64Bytes<Stop> m_Stops;",
      read: `reader.Read(out m_Count); reader.Read(out m_Form); for (int i = 1; i <= m_Count; i++) { var stop = new Stop();
             reader.Read(out stop.m_Form); if (m_Form == 1 && stop.m_Form > 0) reader.Read(out stop.m_Wait); m_Stops.Add(stop); }`,
      more: "struct Stop { public byte m_Form, m_Wait; }",
    });
    const { stops } = fromBinary(layout, fromHex("02 01 00 05 07"));
    expect(stops.map(Object.values)).toEqual([[0], [5, 7]]);
  });

  it("follows a short loop pass by pass where the passes differ", async () => {
    const layout = await layoutOf({
      members: "int3 m_Lanes;",
      read: "reader.Read(out byte mask); for (int i = 0; i < 3; i++) if ((mask & (1 << i)) != 0) { reader.Read(out int lane); m_Lanes[i] = lane; }",
    });
    expect(Object.values(fromBinary(layout, fromHex("04 09000000")))).toEqual([4, 0, 0, 9]);
  });

  it("reads a block, and skipped bytes", async () => {
    const layout = await layoutOf({
      members: "byte m_A;",
      read: "var block = reader.Begin(out int size); reader.Read(out m_A); reader.End(block); reader.Skip(2);",
    });
    expect(layout.fields.map(({ type }) => type)).toEqual([
      { block: { fields: [{ name: "a", type: "u8" }] } },
      { bytes: 2 },
    ]);
  });
});

describe("types", () => {
  const inner = (kind, read) => `public ${kind} Part : ISerializable { public byte m_Form, m_X;
    public void Serialize<W>(W w) where W : IWriter { w.Write(m_X); } public void Deserialize<R>(R r) where R : IReader { ${read} } }`;

  it.each(["reader.Read(out m_Part);", "m_Part.Deserialize(reader);"])("names a nested struct: %s", async (read) => {
    expect(await fieldsOf({ members: "Part m_Part;", read, more: inner("struct", "r.Read(out m_X);") })).toEqual([
      { name: "part", type: { name: "Mod.Part", fields: [{ name: "x", type: "u8" }] } },
    ]);
  });

  it.each([
    ["struct", "m_Part.Deserialize(reader);"],
    ["class", "reader.Read(m_Part);"],
  ])("follows a %s that is told its version by its owner", async (kind, call) => {
    const layout = await layoutOf({
      members: "Part m_Part;",
      read: `reader.Read(out byte form); m_Part = new Part { m_Form = form }; ${call}`,
      more: inner(kind, "if (m_Form > 1) r.Read(out m_X);"),
    });
    expect(fromBinary(layout, fromHex("02 07"))).toEqual({ partForm: 2, partX: 7 });
    expect(fromBinary(layout, fromHex("01"))).toEqual({ partForm: 1, partX: 0 });
  });

  it("follows the class that a stored name chooses", async () => {
    const layout = await layoutOf({
      read: `reader.Read(out string kind);
             IPart part = kind switch { nameof(Part) => new Part(), _ => throw new Exception() }; reader.Read(part);`,
      more: `interface IPart : ISerializable {} ${inner("class", "r.Read(out m_X);").replace("ISerializable", "IPart")}`,
    });
    expect(fromBinary(layout, fromHex("04000000 50617274 07"))).toEqual({ kind: "Part", x: 7 });
  });

  it("takes the game's enums and structs from the catalogue", async () => {
    const [method, node] = await fieldsOf({
      members: "Game.Pathfind.PathMethod m_Method; Game.Pathfind.PathNode m_Node;",
      read: "reader.Read(out ushort m); m_Method = (Game.Pathfind.PathMethod)m; reader.Read(out m_Node);",
    });
    expect(method.type).toMatchObject({
      name: "Game.Pathfind.PathMethod",
      flags: { Pedestrian: 1, Road: 2 },
      as: "u16",
    });
    expect(node.type.fields.map(({ type }) => type)).toEqual(["entity", "u32"]);
  });

  it("names the numbers that code turns into an enum", async () => {
    const [{ type }] = await fieldsOf({
      members: "Cargo m_Cargo; static Cargo Of(int bit) => bit < 0 ? Cargo.None : (Cargo)(1L << bit);",
      read: "reader.Read(out sbyte bit); m_Cargo = Of(bit);",
      more: "enum Cargo : ulong { None, Coal, Oil = 1UL << 40 }",
    });
    expect(type.enum).toEqual({ None: -1, Coal: 0, Oil: 40 });
  });

  it("goes through properties, and names the parts of a member", async () => {
    const fields = await fieldsOf({
      members:
        "public int Count { get; private set; } int _fee; int Fee { get => _fee; set => _fee = value; } Bounds1 m_Range;",
      read: "reader.Read(out int a); reader.Read(out int b); (Count, Fee) = (a, b); reader.Read(out m_Range.max);",
    });
    expect(fields.map(({ name, type }) => `${name} ${type}`)).toEqual(["count i32", "fee i32", "rangeMax f32"]);
  });
});
