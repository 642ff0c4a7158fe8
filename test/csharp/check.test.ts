import { describe, expect, it } from "vitest";
import { component, importText, markedLine, spelt } from "./source.js";

const members = `public int m_A, m_B; public float m_C; public float3 m_At; public bool m_Has; public Entity m_Road;
  public Kind m_Kind; public NativeList<short> m_Stops; public Part m_Part; public short m_Small; int? m_Limit;
  Dictionary<int, int> m_Fees; int[] m_Days; NativeList<int> m_Ids;`;
const more = `public enum Kind { Free, Paid }
  public struct Part : ISerializable { public int m_X, m_Y;
    public void Serialize<W>(W w) where W : IWriter { w.Write(m_X); w.Write(m_Y); }
    public void Deserialize<R>(R r) where R : IReader { r.Read(out m_X); r.Read(out m_Y); } }`;

async function check(write, read, parts = {}) {
  const text = component({ members, more, write: spelt(write), read: spelt(read), ...parts });
  const { findings } = await importText(text);
  return { findings: findings.filter(({ rule }) => rule !== "not-saved"), all: findings, line: markedLine(text) };
}

const STOPS = "W(m_Stops.Length); | foreach (var stop in m_Stops) W(stop);";

describe("planted slips", () => {
  it.each([
    ["a last field that is not read", "not-read", "W(m_A); | W(m_C); !!", "R(m_A);"],
    ["a middle field that is not read", "not-read", "W(m_A); | W(m_C); !! W(m_Road);", "R(m_A); | R(m_Road);"],
    ["the same among equal types", "not-read", "W(m_A); !! W(m_B);", "R(m_B);"],
    ["a last field that is not written", "not-written", "W(m_A);", "R(m_A); | R(m_C); !!"],
    ["a first field that is not written", "not-written", "W(m_B);", "R(m_A); !! R(m_B);"],
    ["a version that is not read", "not-read", "W(1); !! W(m_A);", "R(m_A);"],
    ["a version that is not written", "not-written", "W(m_A);", "R(int version); !! R(m_A);"],
    ["another order", "wrong-order", "W(m_A); | W(m_C);", "R(m_C); !! R(m_A);"],
    ["another order of equal types", "wrong-order", "W(m_A); | W(m_B);", "R(m_B); !! R(m_A);"],
    ["another order through locals", "wrong-order", "W(m_A); | W(m_B);", "R(int a); !! R(int b); m_A = b; m_B = a;"],
    ["parts in another order", "wrong-order", "W(m_At);", "R(m_At.x); | R(m_At.z); !! R(m_At.y);"],
    ["another width", "wrong-type", "W((byte)m_Kind);", "R(int kind); !! m_Kind = (Kind)kind;"],
    ["another type of one width", "wrong-type", "W(m_C);", "R(int c); !! m_C = c;"],
    ["a sign that is lost", "wrong-type", "W((short)m_A);", "R(ushort a); !! m_A = a;"],
    ["a literal of another width", "wrong-type", "W(1); | W(m_A);", "R(byte version); !! R(m_A);"],
    ["arithmetic that widens", "wrong-type", "W(m_Small + 1);", "R(short s); !! m_Small = (short)(s - 1);"],
    ["a choice that widens", "wrong-type", "W(m_Has ? m_Small : m_A);", "R(m_Small); !!"],
    ["a rounding that gives a double", "wrong-type", "W(Math.Round(m_C));", "R(m_C); !!"],
    ["a rounding that gives a float", "wrong-type", "W(Mathf.Round(m_C));", "R(int c); !! m_C = c;"],
    ["a conversion", "wrong-type", "W(Convert.ToByte(m_A));", "R(m_A); !!"],
    ["the larger of two floats", "wrong-type", "W(math.max(m_C, 0f));", "R(int c); !! m_C = c;"],
    ["ticks", "wrong-type", "var now = new DateTime(); W(now.Ticks);", "R(m_A); !!"],
    [
      "a key and its value exchanged",
      "wrong-order",
      "W(m_Fees.Count); foreach (var (day, fee) in m_Fees) { W(day); W(fee); }",
      "R(int n); for (int i = 0; i < n; i++) { | R(int fee); !! R(int day); m_Fees[day] = fee; }",
    ],
    [
      "a count that takes in what is left out",
      "not-written",
      "W(m_Stops.Length); foreach (var stop in m_Stops) if (stop > 0) W(stop);",
      "R(int n); for (int i = 0; i < n; i++) { | R(short s); !! m_Stops.Add(s); }",
    ],
    ["an entity as a number", "wrong-type", "W(m_Road.Index);", "R(m_Road); !!"],
    ["a member read twice", "wrong-member", "W(m_A); | W(m_B);", "R(m_A); | R(m_A); !!"],
    ["a member written twice", "wrong-member", "W(m_A); | W(m_A); !!", "R(m_A); | R(m_B);"],
    [
      "a version that was not raised",
      "own-version",
      "W(1); | W(m_A); | W(m_C); !!",
      "R(int v); R(m_A); | if (v >= 2) R(m_C);",
    ],
    ["a version without its branch", "own-version", "W(3); | W(m_A); !!", "R(int v); | if (v == 2) R(m_A);"],
    [
      "a version that is refused",
      "own-version",
      "W(3); !! W(m_A);",
      "R(int v); | if (v > 2) throw new Exception(); | R(m_A);",
    ],
    ["a gate on the wrong side", "not-read", "W(m_A); !!", "if (reader.context.version < Version.chirpLikes) R(m_A);"],
    ["a condition on one side", "not-written", "W(m_Has); | if (m_Has) W(m_A);", "R(m_Has); | R(m_A); !!"],
    ["conditions that differ", "not-read", "W(m_A); | if (m_A >= 0) W(m_C); !!", "R(m_A); | if (m_A > 0) R(m_C);"],
    [
      "a count of another type",
      "wrong-type",
      STOPS,
      "R(byte n); !! for (int i = 0; i < n; i++) { R(short s); m_Stops.Add(s); }",
    ],
    [
      "an element of another type",
      "wrong-type",
      STOPS,
      "R(int n); for (int i = 0; i < n; i++) { | R(int s); !! m_Stops.Add((short)s); }",
    ],
    [
      "a loop that runs once more",
      "wrong-count",
      STOPS,
      "R(int n); | for (int i = 0; i <= n; i++) { !! R(short s); m_Stops.Add(s); }",
    ],
  ])("%s", async (_, rule, write, read) => {
    const { findings, line } = await check(write, read);
    expect(findings).toMatchObject([{ rule, severity: "error", component: "Mod.Toll", file: "Toll.cs", line }]);
  });

  it("names a nested struct's slip once, as its own", async () => {
    const { findings } = await check("W(m_Part);", "R(m_Part);", { more: more.replace("r.Read(out m_Y);", "") });
    expect(findings).toMatchObject([{ rule: "not-read", component: "Mod.Part" }]);
  });
});

describe("correct code", () => {
  it.each([
    ["a vector read in parts", "W(m_At);", "R(m_At.x); R(m_At.y); R(m_At.z);"],
    ["a struct read in parts", "W(m_Part);", "R(m_Part.m_X); R(m_Part.m_Y);"],
    ["a loop that is spelt out", "for (int i = 0; i < 3; i++) W(m_At[i]);", "R(m_At);"],
    [
      "old branches",
      "W(3); W(m_C);",
      "R(int v); if (v < 2) { R(byte old); } if (v >= 3) R(m_C); else { R(int c); m_C = c; }",
    ],
    ["an optional field", "W(m_Has); if (!m_Has) return; W(m_A);", "R(m_Has); if (m_Has) R(m_A);"],
    [
      "a test that is stored",
      "W(m_Road != Entity.Null); if (m_Road != Entity.Null) W(m_Road);",
      "R(bool has); if (has) R(m_Road);",
    ],
    [
      "packed bits",
      "byte f = 0; if (m_A != 0) f |= 1; if (m_Has) f |= 2; W(f); if (m_A != 0) W(m_A);",
      "R(byte f); m_Has = (f & 2) != 0; if ((f & 1) != 0) R(m_A);",
    ],
    [
      "opposite tests of an enum",
      "W((byte)m_Kind); if (m_Kind == Kind.Paid) W(m_C);",
      "R(byte k); m_Kind = (Kind)k; if (m_Kind != Kind.Free) R(m_C);",
    ],
    ["a list", "W(m_Ids.Length); foreach (var id in m_Ids) W(id);", "reader.Read(m_Ids);"],
    [
      "a list that may be missing",
      `if (!m_Stops.IsCreated) { W(0); return; } ${STOPS}`,
      "R(int n); if (n > 0) for (int i = 0; i < n; i++) { R(short s); m_Stops.Add(s); }",
    ],
    ["a check of what is read", "W(m_A); W(m_B);", "R(m_A); if (m_A < 0) throw new Exception(); R(m_B);"],
    ["a vector from a known function", "W(math.abs(m_At)); W(m_A);", "R(m_At); R(m_A);"],
    [
      "a nullable",
      "W(m_Limit.HasValue); if (m_Limit.HasValue) W(m_Limit.Value);",
      "R(bool has); if (has) { R(int limit); m_Limit = limit; }",
    ],
    [
      "a list that is spelt out",
      "W(2); W(m_A); W(m_B);",
      "R(int n); for (int i = 0; i < n; i++) { R(int x); m_Ids.Add(x); }",
    ],
    ["a bool as a number", "W(m_Has ? 1 : 0);", "R(int has); m_Has = has != 0;"],
    ["a throw for null", "W(m_A);", "R(m_A); var owner = Registry.Find(m_A) ?? throw new Exception();"],
    ["a placeholder that is skipped", "W(m_A); W(0); W(m_B);", "R(m_A); reader.Skip(4); R(m_B);"],
    ["padding in other steps", "W(m_A); W((byte)0); W((byte)0);", "R(m_A); R(ushort padding);"],
    [
      "a dictionary",
      "W(m_Fees.Count); foreach (var pair in m_Fees) { W(pair.Key); W(pair.Value); }",
      "R(int n); for (int i = 0; i < n; i++) { R(int day); R(int fee); m_Fees[day] = fee; }",
    ],
    ["a placeholder", "W(0); W(m_A);", "R(int _); R(m_A);"],
  ])("%s", async (_, write, read) => expect((await check(write, read)).findings).toEqual([]));
});

describe("code that may be correct has no error", () => {
  it.each([
    [
      "an array of a fixed size",
      "foreach (var day in m_Days) W(day);",
      "m_Days = new int[7]; for (int i = 0; i < 7; i++) R(m_Days[i]);",
    ],
    [
      "a count in a member",
      "W(m_A); foreach (var day in m_Days) W(day);",
      "R(m_A); for (int i = 0; i < m_A; i++) R(m_Days[i]);",
    ],
    [
      "a list that is counted and filtered",
      "int n = 0; foreach (var s in m_Stops) if (s > 0) n++; W(n); foreach (var s in m_Stops) if (s > 0) W(s);",
      "R(int n); for (int i = 0; i < n; i++) { R(short s); m_Stops.Add(s); }",
    ],
    ["a block that is skipped", "var b = writer.Begin(); W(m_A); writer.End(b);", "R(int size); reader.Skip(size);"],
    ["a slip in one build", "W(m_A); | #if BETA | W(m_B); | #endif | ", "R(m_A);"],
    ["a Serialize that is not written yet", "throw new NotImplementedException();", "R(m_A);"],
  ])("%s", async (_, write, read) => {
    const { findings } = await check(write, read);
    expect(findings[0]).toMatchObject({ rule: "not-compared", severity: "warning" });
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  });
});

it("finds a constant count that is not that of the items behind it", async () => {
  const { findings } = await check("W(3); W(m_A); W(m_B);", "R(int n); for (int i = 0; i < n; i++) R(m_Days[i]);");
  expect(findings).toMatchObject([{ severity: "error" }]);
});

it("compares a loop whose count is computed from a constant", async () => {
  const { findings } = await check("W(-1);", "R(int n); for (int i = 1; i < n; i++) R(m_A);");
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
});

it("compares a record that packs many bools into one number", async () => {
  const each = (line) => Array.from({ length: 20 }, (_, bit) => line(`m_Is${bit}`, 2 ** bit)).join(" ");
  const { all } = await check(
    `int bits = 0; ${each((name, mask) => `if (${name}) bits |= ${mask};`)} W(bits);`,
    `R(int bits); ${each((name, mask) => `${name} = (bits & ${mask}) != 0;`)}`,
    { members: each((name) => `bool ${name};`) },
  );
  expect(all).toEqual([]);
});

describe("warnings", () => {
  it.each([
    ["discarded", "W(m_A); W(m_B);", "R(m_A); | R(int b); !!"],
    ["reset", "W(m_A);", "R(m_A); !! m_A = 0;"],
    ["other-sign", "W((int)m_Kind);", "R(uint k); !! m_Kind = (Kind)k;"],
    ["not-compared", "W(m_C); if (m_C > 0) W(m_A);", "R(m_C); if (m_C <= 0) return; | R(m_A); !!"],
    ["not-compared", "W(Library.Settings);", "R(m_A); | R(m_B); !!"],
    ["not-compared", "if (Library.IsOff) return; W(Library.Settings);", "R(m_A); | R(m_B); !!"],
    ["not-compared", "Library.Save(writer, m_A); !!", "R(m_A);"],
  ])("%s", async (rule, write, read) => {
    const { findings, line } = await check(write, read);
    expect(findings).toMatchObject([{ rule, severity: "warning", line }]);
  });

  it("names the condition that kept them from being compared", async () => {
    const { findings } = await check("if (Library.IsOff) return; W(m_A);", "R(m_A);");
    expect(findings).toMatchObject([{ message: expect.stringMatching(/m_A \(int\).*"Library.IsOff", at line 8/) }]);
  });

  it("not-saved, unless Deserialize computes the field", async () => {
    const fields = "int m_A, m_Twice; const int Max = 1; int Half => m_A / 2;\nint m_Lost; // here";
    const { all, line } = await check("W(m_A);", "R(m_A); m_Twice = m_A * 2;", { members: fields });
    expect(all).toMatchObject([{ rule: "not-saved", line, message: expect.stringContaining("m_Lost") }]);
  });

  it("stale-version, unless the member is brought up to date", async () => {
    const parts = { members: "int m_Version, m_A; public Toll() { m_Version = 2; }" };
    const [write, read] = ["W(m_Version); !! W(m_A);", "R(m_Version); if (m_Version >= 2) R(m_A);"];
    const { findings, line } = await check(write, read, parts);
    expect(findings).toMatchObject([{ rule: "stale-version", severity: "warning", line }]);
    expect((await check(write, `${read} m_Version = 2;`, parts)).findings).toEqual([]);
  });
});
