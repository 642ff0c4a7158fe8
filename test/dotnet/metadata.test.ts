import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Metadata } from "../../src/dotnet/metadata.js";
import { PRIMITIVES } from "../../src/dotnet/signatures.js";
import { lacksRoslyn, listedByDotnet, sdk } from "./roslyn.js";

const CODES = Object.fromEntries(Object.entries(PRIMITIVES).map(([code, name]) => [name, code]));
const bitsOf = (number) => (Number.isNaN(number) ? "NaN" : new BigInt64Array(Float64Array.of(number).buffer)[0]);

/** The lines of Tool.cs, from our reader. */
function* listed(metadata: Metadata) {
  const nameOf = (type) => {
    if (!type) return "";
    if (type.kind === "primitive") return `#${CODES[type.name]}`;
    if (type.kind !== "named") return `${type.kind}(${type.index ?? nameOf(type.element)})`;
    return metadata.typeName(type.token) + (type.typeArguments.length > 0 ? `<${type.typeArguments.map(nameOf)}>` : "");
  };
  const spelt = ({ name, operand, long, targets }) =>
    `${name} ${targets ?? long ?? (name.startsWith("ldc.r") ? bitsOf(operand) : operand)}`;
  const range = ({ start, end }) => `${start}+${end - start}`;
  for (const type of metadata.types) {
    const { arity, base, interfaces } = metadata.definitionOf(type);
    yield `type ${metadata.typeName(type)} ${arity} : ${nameOf(base)} [${interfaces.map(nameOf)}]`;
    for (const { name, token } of metadata.fieldsOf(type))
      yield `field ${name} ${nameOf(metadata.fieldAt(token).type)} ${metadata.integerOf(token) ?? ""}`;
    for (const { name, token, hasCode } of metadata.methodsOf(type)) {
      const method = metadata.methodAt(token);
      if (method.owner.kind !== "named" || method.owner.token !== type) yield `${name} has another owner`;
      yield `method ${name} ${method.arity} ${nameOf(method.returns)}(${method.parameters.map(nameOf)})`;
      if (!hasCode) continue;
      const { instructions, locals, clauses } = metadata.codeOf(token);
      const regions = clauses.map(({ kind, guarded, handler }) => `${kind} ${range(guarded)} ${range(handler)}`);
      yield `code ${instructions.map(spelt as never).join(";")} | ${locals.map(nameOf)} | ${regions}`;
    }
  }
}

/** Our reader gives short forms the name of the long one, and an operand to all. */
function withLongForms(line) {
  if (!line.startsWith("code ")) return line;
  const [code, locals, regions] = line.slice(5).split(" | ");
  const instructions = code.split(";").map((text) => {
    const long = text
      .replace(/\.m1$/, " -1")
      .replace(/\.(\d)$/, " $1")
      .replace(/\.s? /, " ")
      .replace(/\.$/, "");
    return long.includes(" ") ? long : `${long} 0`;
  });
  return `code ${instructions.join(";")} | ${locals} | ${regions.toLowerCase().replaceAll("filter", "catch")}`;
}

describe.skipIf(lacksRoslyn)("the metadata reader", () => {
  it("agrees with .NET's own on every type, field, method and instruction of its core library", async () => {
    const runtimes = join(sdk().roslyn, "../../../../shared/Microsoft.NETCore.App");
    const path = join(runtimes, readdirSync(runtimes).at(-1) ?? "", "System.Private.CoreLib.dll");
    const metadata = new Metadata(readFileSync(path));
    const expected = (await listedByDotnet(path)).map(withLongForms);
    const found = [...listed(metadata)];
    // More than 2^15 of them make indexes wide.
    expect(expected.filter((line) => line.startsWith("method ")).length).toBeGreaterThan(2 ** 15);
    const at = expected.findIndex((line, index) => line !== found[index]);
    expect(found[at]).toBe(expected[at]);
    expect(found.length).toBe(expected.length);
    expect(metadata.name).toBe("System.Private.CoreLib");
    expect(metadata.types.filter((type) => metadata.findType(metadata.typeName(type)) !== type)).toEqual([]);
  }, 120_000);
});
