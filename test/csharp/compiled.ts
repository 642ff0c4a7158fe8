// Holds the C# of the tests to its compiled form: with and without optimisation, it gives the same layouts and findings.

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { fromHex } from "../../src/base/bytes.js";
import { importAssemblies } from "../../src/csharp/assembly/index.js";
import { importCSharp } from "../../src/csharp/index.js";
import { fromBinary } from "../../src/layout/index.js";
import { compileCSharp, gameSources, lacksRoslyn } from "../dotnet/roslyn.js";
import { EXCEPTIONS } from "./compiled-exceptions.js";

const USINGS = [
  ..."Collections.Generic Diagnostics Linq Runtime.InteropServices".split(" ").map((name) => `System.${name}`),
  ..."Colossal.Mathematics Colossal.Serialization.Entities Unity.Collections Unity.Entities UnityEngine".split(" "),
  "static Library",
  // Not all of System, whose Version is not the game's.
  ..."Action Convert DateTime Enum Exception FlagsAttribute Guid Math MathF NotImplementedException TimeSpan"
    .split(" ")
    .map((name) => `${name} = System.${name}`),
].map((target) => `global using ${target};`);

let elsewhere: Promise<Uint8Array> | undefined;

/** A later game, with a gate that pathpack does not know. */
function elsewhereDll() {
  const later = gameSources().map((text) =>
    text.replace(
      /public static readonly Colossal.Version current/,
      "public static readonly Colossal.Version nextYear; $&",
    ),
  );
  elsewhere ??= compileCSharp([...later, readFileSync(new URL("Elsewhere.cs", import.meta.url), "utf8")], {
    name: "Game",
  });
  return elsewhere;
}

/** The layouts of a mod's DLL, given alone. */
export async function importCompiled(texts, { define = [], optimize = true } = {}) {
  const bytes = await compileCSharp([...[texts].flat(), USINGS.join("\n")], {
    define,
    optimize,
    references: [await elsewhereDll()],
  });
  return importAssemblies([{ path: "Mod.dll", bytes }]);
}

/** `importCSharp`, and then the comparison. */
export async function importAndCompare(files, options?) {
  const fromSource = await importCSharp(files, options);
  if (lacksRoslyn) return fromSource;
  const test = expect.getState().currentTestName ?? "";
  const exception = Object.entries(EXCEPTIONS).find(([ending]) => test.endsWith(ending))?.[1];
  const build = (optimize) =>
    importCompiled(
      files.map(({ text }) => text),
      { define: options?.define, optimize },
    );
  if (exception === "does not compile") await expect(build(true)).rejects.toThrow(/does not compile/);
  if (exception === "does not compile" || exception === "is about the parser") return fromSource;

  const [release, debug] = [await build(true), await build(false)];
  expect(comparable(debug), "without optimisation").toEqual(comparable(release));
  // A DLL is one build.
  const hasBuilds = !options?.define && files.some(({ text }) => text.includes("#if"));
  const expected = comparable(hasBuilds ? await importCSharp(files, { define: [] }) : fromSource, release);
  const found = comparable(release, release);
  if (exception === "casts to an enum")
    expect(found.layouts[0].fields[0].type).toBe(expected.layouts[0].fields[0].type.as);
  if (exception === "casts to an enum") found.layouts[0].fields[0].type = expected.layouts[0].fields[0].type;
  if (exception === "knows the type")
    expected.findings = expected.findings.filter((text) => !text.endsWith("not-compared"));
  if (!Array.isArray(exception)) expect(found, "compiled").toEqual(expected);
  else {
    expect([expected.layouts.length, found.layouts.length]).toEqual([0, 1]);
    for (const record of exception) fromBinary(release.layouts[0], fromHex(record));
  }
  return fromSource;
}

/** A DLL has no lines, and no names of locals. With `unnamed`, the fields that it has no name for are numbered. */
export function comparable({ layouts, findings, problems }, unnamed?) {
  const plain = JSON.parse(
    JSON.stringify(layouts, (key, value) => (key === "source" || key === "assembly" ? undefined : value)),
  );
  for (const layout of plain)
    numberLocals(
      layout,
      unnamed?.layouts.find(({ name }) => name === layout.name),
      new Map(),
    );
  return {
    layouts: plain,
    findings: [...new Set(findings.map(({ component, severity, rule }) => `${component} ${severity} ${rule}`))].sort(),
    problems: problems.map(({ component }) => component),
  };
}

const FOR_A_LOCAL = /^(code|unused|value|entity|version)\d*$/;

function numberLocals(node, model, outer: Map<string, string>) {
  if (typeof node !== "object" || node === null) return;
  const names = node.fields ? new Map(outer) : outer;
  for (const [index, field] of (node.fields ?? []).entries()) {
    const own = model?.fields?.[index]?.name ?? "";
    names.set(field.name, FOR_A_LOCAL.test(own) ? `local ${own}` : field.name);
    field.name = names.get(field.name);
  }
  if (typeof node.field === "string") node.field = node.field.replace(/^[^.]+/, (name) => names.get(name) ?? name);
  for (const [key, inner] of Object.entries(node)) numberLocals(inner, model?.[key], names);
}
