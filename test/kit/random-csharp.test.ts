import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { importAssemblies } from "../../src/csharp/assembly/index.js";
import { importCSharp } from "../../src/csharp/index.js";
import { everyForm, RandomValues, randomRecords } from "../../src/fuzz/records/cases.js";
import { formatRecord, parseRecordReply } from "../../src/fuzz/records/protocol.js";
import { newestContext } from "../../src/layout/evolution/forms.js";
import { readRecord } from "../../src/layout/evolution/records.js";
import { AdapterProcess } from "../../src/node/adapter/adapter-process.js";
import { withKitProgram } from "../../src/node/adapter/csharp-tools.js";
import { comparable } from "../csharp/compiled.js";
import { compileCSharp, lacksRoslyn } from "../dotnet/roslyn.js";
import { componentSource, PARTS, probesSource, randomPieces } from "./random-csharp.js";

const COUNT = Number(process.env.PATHPACK_SWEEP ?? 200);
const context = newestContext([]);

/** What pathpack says of each component that compiles, beside what its code does. */
const results = [];

async function run(ask, name, layout) {
  const samples = [];
  let writtenAs = "";
  for (const seed of [0, 1, 2]) {
    const probe = await ask(`Probe${name}`, Uint8Array.of(seed, 0, 0, 0));
    if (probe.status !== "ok") return undefined;
    const [length] = probe.bytes;
    const bytes = probe.bytes.subarray(4 + length);
    writtenAs = new TextDecoder().decode(probe.bytes.subarray(4, 4 + length));
    const reply = await ask(`${name}.Toll`, bytes);
    if (reply.status === "skip") return undefined;
    samples.push({ bytes, isRead: reply.used === bytes.length });
  }
  const releases = layout ? [{ layout, last: context }] : [];
  const made = layout ? [...everyForm(releases), ...randomRecords(releases, new RandomValues(1), 8)] : [];
  const misread = [];
  for (const { record } of made)
    if ((await ask(`${name}.Toll`, record.bytes)).used !== record.bytes.length) misread.push(record.bytes);
  return { samples, writtenAs, misread, agrees: samples.every(({ isRead }) => isRead) };
}

const layoutIn = (name, { layouts }) => layouts.find((layout) => layout.name === `${name}.Toll`);

function verdictOn(name, imported) {
  const said = imported.findings.filter(({ component }) => component === `${name}.Toll`);
  if (said.some(({ severity }) => severity === "error")) return "error";
  return !layoutIn(name, imported) || said.some(({ rule }) => rule === "not-compared") ? "unsure" : "passed";
}

describe.skipIf(lacksRoslyn)("random C#, compiled and run", () => {
  beforeAll(async () => {
    const all = fc.sample(randomPieces, { numRuns: COUNT, unbiased: true });
    const names = all.map((_, at) => `Case${at}`);
    const files = [
      { path: "Parts.cs", text: PARTS },
      ...all.map((pieces, at) => ({ path: `${names[at]}.cs`, text: componentSource(names[at], pieces) })),
    ];
    const imported = await importCSharp(files);
    const build = {
      source: [...files, { path: "Probes.cs", text: probesSource(names) }],
      components: names.map((name) => ({ name: `Probe${name}`, fields: [] })),
      defines: [],
    };
    await withKitProgram(build, "dotnet", async (command) => {
      const adapter = new AdapterProcess(command);
      const ask = async (component, bytes) =>
        parseRecordReply(await adapter.ask(formatRecord({ component, context, bytes }), 60));
      for (const [at, name] of names.entries()) {
        const layout = layoutIn(name, imported);
        const ran = await run(ask, name, layout);
        const about = { name, text: files[at + 1].text, code: JSON.stringify(all[at]), typed: all[at][0].typed };
        if (ran) results.push({ ...ran, ...about, layout, verdict: verdictOn(name, imported) });
      }
      await adapter.stop(true);
    });
  }, 600_000);

  const codeOf = (isWrong) => results.filter(isWrong).map(({ code, writtenAs }) => `${writtenAs} ${code}`);

  it("has enough of both kinds, and few that pathpack cannot judge", () => {
    expect(codeOf(({ agrees }) => agrees).length).toBeGreaterThan(COUNT / 5);
    expect(codeOf(({ agrees }) => !agrees).length).toBeGreaterThan(COUNT / 5);
    expect(codeOf(({ verdict }) => verdict === "unsure").slice(COUNT / 20)).toEqual([]);
  });

  it("every layout reads what the code reads, and what it wrote where it agrees with itself", () => {
    expect(codeOf(({ misread }) => misread.length > 0)).toEqual([]);
    const misfits = ({ layout, samples }) =>
      layout && samples.some(({ bytes, isRead }) => isRead && !readRecord(layout, context, bytes).fits);
    expect(codeOf(misfits)).toEqual([]);
  });

  it("check passes no pair that disagrees", () => {
    expect(codeOf(({ agrees, verdict }) => !agrees && verdict === "passed")).toEqual([]);
  });

  it.each([true, false])("a DLL gives the layouts and verdicts of its source, with optimize %s", async (optimize) => {
    const sources = [PARTS, probesSource([]), ...results.map(({ text }) => text)];
    const compiled = await importAssemblies([{ path: "Mod.dll", bytes: await compileCSharp(sources, { optimize }) }]);
    const plain = (layout) => JSON.stringify(comparable({ ...compiled, layouts: [layout ?? {}] }, compiled).layouts);
    expect(codeOf(({ name, layout }) => layout && plain(layout) !== plain(layoutIn(name, compiled)))).toEqual([]);
    expect(codeOf(({ name, verdict }) => verdict !== "unsure" && verdictOn(name, compiled) !== verdict)).toEqual([]);
    expect(codeOf(({ name, agrees }) => !agrees && verdictOn(name, compiled) === "passed")).toEqual([]);
  });

  it("check takes an expression for the type that the compiler gives it", () => {
    const isSignOnly = (a, b) =>
      a.replace(/^[us](?=byte|short|int|long)/, "") === b.replace(/^[us](?=byte|short|int|long)/, "");
    // Four floats are the same bytes by any name.
    const bytesOf = (type) => type.replace(/^(quaternion|Color)$/, "float4");
    const isWrong = ({ typed, writtenAs, verdict }) =>
      typed &&
      (bytesOf(writtenAs) === bytesOf(typed.type)
        ? verdict === "error"
        : verdict === "passed" && !isSignOnly(writtenAs, typed.type));
    expect(codeOf(isWrong)).toEqual([]);
  });
});
