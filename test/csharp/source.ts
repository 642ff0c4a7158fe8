import { importAndCompare } from "./compiled.js";

/** One component, with each statement of its methods on a line of its own, for tests of line numbers. */
export function component({ members = "", write = "", read = "", bases = "IComponentData, ISerializable", more = "" }) {
  return `using Colossal.Serialization.Entities; using Unity.Entities; using Unity.Mathematics; using Game;
namespace Mod {
public struct Toll : ${bases} {
${members}
public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter {
${write}
}
public void Deserialize<TReader>(TReader reader) where TReader : IReader {
${read}
}
}
${more}
}`;
}

export const importText = (text, options?) => importAndCompare([{ path: "Toll.cs", text }], options);

/** The line that the comment `// here` marks. */
export const markedLine = (text) => text.split("\n").findIndex((line) => line.includes("// here")) + 1;

export const withoutPlaces = (value) =>
  JSON.parse(JSON.stringify(value, (key, inner) => (key === "source" ? undefined : inner)));

/** The layout of a component that must import without a problem. */
export async function layoutOf(parts, options?) {
  const { layouts, problems } = await importText(component(parts), options);
  if (problems.length > 0) throw problems[0].error;
  return withoutPlaces(layouts.find(({ name }) => name === "Mod.Toll"));
}

/** `W(x)` and `R(x)` stand for the calls, `|` for a new line, and `!!` marks the line that must be named. */
export const spelt = (text) =>
  text
    .replaceAll("W(", "writer.Write(")
    .replaceAll("R(", "reader.Read(out ")
    .replaceAll("!!", "// here\n")
    .replaceAll(" | ", "\n");
