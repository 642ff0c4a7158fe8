// Random components, of the kinds of C# in which the bytes hang on what only the compiler's rules tell.
// Nothing here knows those rules: whether the two methods of a component agree is found by running them.

import fc from "fast-check";

const NUMBERS = ["byte", "sbyte", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"];
const VECTORS = ["float2", "float3", "float4", "int2", "int3", "quaternion", "Color", "Color32", "Hash128"];
const WRITABLE = [...NUMBERS, ...VECTORS, "char", "bool", "string", "uint4"];
const MEMBERS = [...NUMBERS, ...VECTORS, "char", "bool", "Vector2", "Vector3", "Quaternion", "Guid", "Metres", "Hull"];

const of = (...items) => fc.constantFrom(...items);
const text = (parts: TemplateStringsArray, ...holes) =>
  fc.tuple(...holes).map((values) => parts.reduce((all, part, at) => `${all}${values[at - 1]}${part}`));
const member = (...types) => of(...types.map((type) => `m_${type}`));

const CONSTANTS = [
  "1",
  "300",
  "-2",
  "5u",
  "7L",
  "8UL",
  "1.5f",
  "2.5",
  "0x80000000",
  "'a'",
  "kSmall",
  "sSmall",
  "byte.MaxValue",
];

const { number } = fc.letrec((tie) => ({
  number: fc.oneof(
    { maxDepth: 2, withCrossShrink: false },
    fc.oneof(
      { weight: 2, arbitrary: member(...NUMBERS, "char", "Metres") },
      of(...CONSTANTS),
      of("m_float3.y", "m_int2.x"),
    ),
    text`(${tie("number")} ${of("+", "-", "*", "+", "&", "|")} ${tie("number")})`,
    text`(${of("-", "+", "~")}(${tie("number")}))`,
    text`(${member("byte", "short", "uint", "long")} ${of("<<", ">>")} 2)`,
    text`(${of("m_bool", "true", "kSmall > 9")} ? ${tie("number")} : ${tie("number")})`,
    text`(m_byte switch { 0 => ${tie("number")}, _ => ${tie("number")} })`,
    text`unchecked((${of(...NUMBERS)})(${tie("number")}))`,
    text`${of("Math.Min", "Math.Max", "Mathf.Min", "Mathf.Max", "math.min", "math.max")}(${tie("number")}, ${tie("number")})`,
    text`${of("Mathf.Clamp", "math.clamp")}(${tie("number")}, 0, ${of("5", "5f", "m_short")})`,
    text`${of("Math.Round", "Math.Sqrt", "Mathf.Round", "Mathf.RoundToInt", "math.abs", "math.floor", "Same", "Pick")}(${tie("number")})`,
  ),
}));

const vector = fc.oneof(
  member(...VECTORS, "Vector2", "Vector3", "Quaternion", "Guid"),
  text`m_float3.${of("xz", "zy", "zyx", "xxyz")}`,
  text`m_int3.${of("xy", "zzz")}`,
  text`(${member("float2", "int2", "int3", "float3")} * ${of("2", "0.5f", "m_byte")})`,
);

/** The type that is read is a guess, which is right often enough. */
const value = fc
  .oneof(
    { weight: 3, arbitrary: fc.tuple(number, of("int", "int", "int", "long", "float", "float", "double", ...NUMBERS)) },
    fc.tuple(vector, of("float2", "float3", ...VECTORS)),
  )
  .map(([written, type]) => ({
    write: `writer.Write(${written});`,
    read: "reader.Read(out m_Kept);",
    typed: { written, type },
  }));

const OPERATORS = of("<", "<=", ">", ">=", "==", "!=");

/** A number that is written as a constant decides whether another is read. */
const gate = fc
  .oneof(
    fc.tuple(of("float"), of("1.1f", "0.7f", "1.5f"), OPERATORS, of("1.1", "1.1f", "0.7", "0.7f", "1.5", "1")),
    fc.tuple(of("double"), of("1.1", "(double)1.1f"), OPERATORS, of("1.1", "1.1f")),
    fc.tuple(of("float"), of("16777216f"), OPERATORS, of("16777217", "16777217.0")),
    fc.tuple(of("uint"), of("0u", "uint.MaxValue"), OPERATORS, of("-1", "0", "~0u")),
  )
  .chain(([type, written, operator, bound]) =>
    of("writer.Write(m_short);", "").map((more) => ({
      write: `writer.Write(${written}); ${more}`,
      read: `reader.Read(out ${type} #); if (# ${operator} ${bound}) reader.Read(out m_short);`,
    })),
  );

const width = of("byte", "byte", "int");
const items = (count, list) =>
  `w.Write((${count})${list}.Length); for (int i = 0; i < ${list}.Length; i++) w.Write(${list}[i]);`;

/** Extension methods. The game's own overloads win where they apply, as for a Vector3 or a NativeList of int. */
const overload = fc.tuple(width, width, fc.nat(5)).map(([written, read, kind]) => {
  const fill = (item) => `r.Read(out ${read} n); for (int i = 0; i < n; i++) { r.Read(out ${item} x); v.Add(x); }`;
  const fresh = (item) => `v = new NativeList<${item}>(Allocator.Temp);`;
  const [writer, reader] = ["public static void Write", "public static void Read"];
  return [
    {
      write: "writer.Write(m_Hull);",
      read: "reader.Read(out m_Hull);",
      more: `${writer}(this IWriter w, Hull v) => w.Write((${written})v);
        ${reader}(this IReader r, out Hull v) { r.Read(out ${read} x); v = (Hull)x; }
        ${reader}<E>(this IReader r, out E v) where E : struct, Enum { r.Read(out string x); Enum.TryParse(x, out v); }`,
    },
    {
      write: "writer.Write(m_Hull);",
      read: "reader.Read(out m_Hull);",
      more: `${writer}<E>(this IWriter w, E v) where E : struct, Enum => w.Write((${written})Convert.ToInt32(v));
        ${writer}<E>(this IWriter w, List<E> v) => w.Write(v.Count);
        ${reader}<E>(this IReader r, out E v, int unused = 0) where E : struct, Enum { r.Read(out ${read} x); v = (E)Enum.ToObject(typeof(E), x); }`,
    },
    {
      write: "writer.Write(m_Vector3);",
      read: "reader.Read(out m_Vector3);",
      more: `${writer}(this IWriter w, Vector3 v) => w.Write(v.x);
        ${reader}(this IReader r, out Vector3 v) { r.Read(out ${read === "int" ? "float" : "float3"} x); v = (float3)x; }`,
    },
    {
      write: "writer.Write(m_Ints);",
      read: "reader.Read(ref m_Ints);",
      more: `${writer}(this IWriter w, NativeList<int> v) { ${items(written, "v")} }
        ${reader}(this IReader r, ref NativeList<int> v) { ${fresh("int")} ${fill("int")} }`,
    },
    {
      write: "writer.Write(m_Smalls);",
      read: "reader.Read(ref m_Smalls);",
      more: `${writer}<T>(this IWriter w, NativeList<T> v) where T : struct, ISerializable { ${items(written, "v")} }
        ${reader}<T>(this IReader r, ref NativeList<T> v) where T : struct, ISerializable { ${fresh("T")} ${fill("T")} }`,
    },
    {
      write: "writer.Write(m_byte, 3);",
      read: "reader.Read(out m_byte, 3);",
      more: `${writer}(this IWriter w, int v, int scale) => w.Write((${written})(v * scale));
        ${writer}(this IWriter w, long v, int scale) => w.Write(v * scale);
        ${reader}(this IReader r, out byte v, int scale) { r.Read(out ${read} x); v = (byte)(x / scale); }`,
    },
  ][kind];
});

const boxed = of("Box<Small>", "Box<Small>", "Box<Wide>", "Box<Box<Small>>");
const generic = fc.tuple(boxed, boxed).map(([written, read]) => ({
  write: `writer.Write(default(${written}));`,
  read: `reader.Read(out ${read} #);`,
}));

export const randomPieces = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(value) },
  fc.tuple(fc.oneof(gate, overload, generic)),
  fc.tuple(gate, overload),
  fc.tuple(overload, generic),
);

const USINGS = `using System; using System.Collections.Generic; using Colossal; using Colossal.Serialization.Entities;
using Unity.Collections; using Unity.Entities; using Unity.Mathematics; using UnityEngine; using Parts;`;

const record = (heading, members, write, read) => `public struct ${heading} { ${members}
  public void Serialize<W>(W writer) where W : IWriter { ${write} }
  public void Deserialize<R>(R reader) where R : IReader { ${read} } }`;

/** What all the components use. */
export const PARTS = `${USINGS} namespace Parts {
public enum Hull { Wood, Steel }
public struct Metres { public float v; public static implicit operator float(Metres m) => m.v; }
${record("Small : ISerializable", "byte a;", "writer.Write(a);", "reader.Read(out a);")}
${record("Wide : ISerializable", "long a;", "writer.Write(a);", "reader.Read(out a);")}
${record("Box<T> : ISerializable where T : struct, ISerializable", "T item; bool has;", "writer.Write(item); writer.Write(has);", "reader.Read(out item); reader.Read(out has);")}
}`;

/** `Written` gives the type of the overload that the compiler takes for a piece's expression. */
export function componentSource(namespace: string, pieces): string {
  const members = `${MEMBERS.map((type) => `${type} m_${type};`).join(" ")} NativeList<int> m_Ints; NativeList<Small> m_Smalls;
  ${pieces[0].typed?.type ?? "int"} m_Kept; const int kSmall = 3; static readonly int sSmall = 3;
  static T Same<T>(T v) => v; static byte Pick(short v) => 1; static long Pick(uint v) => 2; static float Pick(double v) => 3;
  public override string ToString() => ${pieces[0].typed ? `Written.As(${pieces[0].typed.written})` : '""'};`;
  const [write, read] = ["write", "read"].map((side) =>
    pieces.map((piece, at) => piece[side].replaceAll("#", `local${at}`)).join("\n"),
  );
  return `${USINGS} namespace ${namespace} {
${record("Toll : IComponentData, ISerializable", members, write, read)}
public static class Io { ${pieces.map(({ more = "" }) => more).join("\n")} } }`;
}

/** For each component a probe, which reads a seed, and writes the type of the expression and then a filled component. */
export function probesSource(namespaces: readonly string[]): string {
  return `${USINGS} using System.Reflection;
public static class Written { ${WRITABLE.map((type) => `public static string As(${type} v) => "${type}";`).join(" ")} }
public class Probe<T> : ISerializable where T : ISerializable {
  int seed;
  public void Deserialize<R>(R reader) where R : IReader => reader.Read(out seed);
  public void Serialize<W>(W writer) where W : IWriter {
    object filled = default(T);
    foreach (FieldInfo field in typeof(T).GetFields(BindingFlags.Instance | BindingFlags.NonPublic)) {
      Type type = field.FieldType;
      if (type.IsPrimitive && type != typeof(char)) field.SetValue(filled, Convert.ChangeType(seed, type));
      if (type.Name != "NativeList\`1") continue;
      object list = Activator.CreateInstance(type, Allocator.Temp);
      type.GetProperty("Length").SetValue(list, seed);
      field.SetValue(filled, list);
    }
    writer.Write(filled.ToString());
    ((T)filled).Serialize(writer);
  }
}
${namespaces.map((name) => `public class Probe${name} : Probe<${name}.Toll> { }`).join("\n")}`;
}
