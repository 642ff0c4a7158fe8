// C# source, in small components that between them use what the importer follows.

import { utf8 } from "../corpus.js";
import { damageList } from "../damage-bytes.js";
import { damageLines, inFile } from "../damage-text.js";
import { target } from "./target.js";

const component = (
  members,
  write,
  read,
  head = "struct Toll : IComponentData",
) => `using Colossal.Serialization.Entities;
namespace Mod {
public ${head}, ISerializable {
${members}
public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter {
${write}
}
public void Deserialize<TReader>(TReader reader) where TReader : IReader {
${read}
}
}
}
`;

export const CSHARP_SEEDS = [
  component(
    "const ushort kVersion = 2;\npublic Entity m_Road;\npublic float m_Price;",
    "writer.Write(kVersion);\nwriter.Write(m_Road);\nwriter.Write(m_Price);",
    "reader.Read(out ushort version);\nreader.Read(out m_Road);\nif (version < 2) { m_Price = 1.5f; return; }\nreader.Read(out m_Price);",
  ),
  component(
    "[Flags] public enum Kind : byte { None = 0, Car = 1 << 0, Bus = 0x2, All = Car | Bus }\npublic Kind m_Kind;\npublic float3 m_At;",
    "writer.Write((byte)m_Kind);\nif ((m_Kind & Kind.Bus) != 0) writer.Write(this.m_At);",
    "reader.Read(out byte kind);\nm_Kind = (Kind)kind;\nif ((m_Kind & Kind.Bus) != 0) { ref float3 at = ref m_At; reader.Read(out at); }",
    "struct Toll : IBufferElementData",
  ),
  component(
    "public int m_Fee;\npublic string m_Name;",
    "#if DEBUG\nLog(m_Fee);\n#endif\nwriter.Write(m_Fee);\nwriter.Write(m_Name);",
    "if (reader.context.version >= Version.taxiFee) reader.Read(out m_Fee);\nif (reader.context.format.Has(FormatTags.FishResource)) reader.Read(out m_Name);",
    "partial struct Toll : IComponentData, IEnableableComponent",
  ),
  component(
    "public int[] m_Fees;",
    "writer.Write(m_Fees.Length);\nfor (int i = 0; i < m_Fees.Length; i++) writer.Write(m_Fees[i]);",
    "reader.Read(out int count);\nm_Fees = new int[count];\nfor (int i = 0; i < count; i++) { reader.Read(out m_Fees[i]); }",
  ),
  component(
    "public byte m_Mode;\npublic long m_Total;",
    "writer.Write(m_Mode);\nswitch (m_Mode) { case 1: case 2: writer.Write(m_Total); break; default: break; }",
    "try {\nreader.Read(out m_Mode);\nswitch (m_Mode) { case 1: case 2: reader.Read(out m_Total); break; default: m_Total = -1L; break; }\n} catch { }",
  ),
];

const LINES = CSHARP_SEEDS.flatMap((source) => source.split("\n"));
const WORDS = [
  ...new Set(CSHARP_SEEDS.join(" ").match(/\w+/g)),
  "Toll",
  "while",
  "goto",
  "static",
  "null",
  "var",
  "new Toll()",
];

/** Most damage to text only stops the parser, so most of this keeps the syntax whole. */
function damageSource(text, random) {
  if (random.chance(0.3)) return damageLines(text, random);
  if (random.chance(0.5)) {
    const { index, 0: word } = random.pick([...text.matchAll(/\w+/g)]) ?? { index: 0, 0: "" };
    return text.slice(0, index) + random.pick(WORDS) + text.slice(index + word.length);
  }
  const lines = text.split("\n");
  const mixed = random.chance(0.5)
    ? damageList(lines, random)
    : lines.toSpliced(random.below(lines.length), 0, random.pick(LINES));
  return mixed.join("\n");
}

export function csharpTargets() {
  const commands = ["info @", "check @", "convert @ -o out.json", "diff @ %", "diff % @"];
  return [target("csharp", 2, "in/Toll.cs", CSHARP_SEEDS.map(utf8), inFile(damageSource), commands)];
}
