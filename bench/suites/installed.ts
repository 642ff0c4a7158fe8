// What it costs to find and read the installed game: a made-up Game.dll of 10 MB, beside a cache of 400 mods.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { csharpNameOf } from "../../src/csharp/types/engine-types.js";
import { loadCatalogue } from "../../src/layout/catalogue/load.js";
import type { ComponentLayout } from "../../src/layout/definition.js";
import { formatTagsOf } from "../../src/layout/format-tags.js";
import { shapeOf } from "../../src/layout/resolve.js";
import { Context } from "../../src/serialization/context.js";
import { Version } from "../../src/serialization/version.js";
import { compileCSharp, gameSources, lacksRoslyn } from "../../test/dotnet/roslyn.js";
import { BIN } from "../../test/support/command.js";
import { generateCity } from "../city/city.js";
import { type Cost, measure } from "../city/measure.js";
import { inScratchFolder } from "../command.js";
import type { Result } from "../harness.js";

const ROUNDS = 3;
const USINGS =
  "using Colossal.Serialization.Entities; using Colossal.Mathematics; using Unity.Entities; using Unity.Mathematics;";
const CONTEXT = new Context({ version: Version.current, formatTags: formatTagsOf(Version.current) });

/** C# for a component whose fields are all plain values, which most are. */
function sourceOf(layout: ComponentLayout): string[] {
  const stored = shapeOf(layout, CONTEXT).members.filter(({ test }) => test !== false);
  const types = stored.map(({ test, node, field: { type } }) => {
    const plain = typeof type === "string" ? type : node.kind === "scalar" ? node.type : undefined;
    return test === true && plain && !/^(color|hash)/.test(plain) ? csharpNameOf(plain) : undefined;
  });
  if (layout.kind || layout.stride || stored.length === 0 || types.includes(undefined) || layout.name.includes("+"))
    return [];
  const each = (text: (name: string, at: number) => string): string =>
    stored.map(({ name }, at) => text(`m_${name}`, at)).join(" ");
  const cut = layout.name.lastIndexOf(".");
  return [
    `namespace ${layout.name.slice(0, cut)} { public struct ${layout.name.slice(cut + 1)} : IComponentData, ISerializable {
      ${each((name, at) => `public ${types[at]} ${name};`)}
      public void Serialize<T>(T w) where T : IWriter { ${each((name) => `w.Write(${name});`)} }
      public void Deserialize<T>(T r) where T : IReader { ${each((name) => `r.Read(out ${name});`)} } } }`,
  ];
}

/** About 10 kB of IL and metadata for each class. */
function filler(classes: number): string {
  const body = Array.from({ length: 20 }, (_, step) => `x = x * ${1000 + step} + y;`).join(" ");
  const methods = (own: number): string =>
    Array.from(
      { length: 40 },
      (_, method) => `public int Method${own}_${method}(int x, int y) { ${body} return x + ${40 * own + method}; }`,
    ).join("\n");
  return Array.from(
    { length: classes },
    (_, own) => `namespace Filler { public class Class${own} { ${methods(own)} } }`,
  ).join("\n");
}

export default async function installedSuite(): Promise<Result[]> {
  const results = (time?: number, memory?: number): Result[] => [
    { work: "traffic with the installed game, time over that without", value: time, atMost: 1.5 },
    { work: "traffic with the installed game, added memory", value: memory, atMost: 150, unit: " MB" },
  ];
  if (lacksRoslyn) return results();
  return inScratchFolder(async (file) => {
    const put = (name: string, content: string | Uint8Array): void => {
      mkdirSync(dirname(file(name)), { recursive: true });
      writeFileSync(file(name), content);
    };
    const components = (await loadCatalogue()).layouts.flatMap(sourceOf);
    const game = await compileCSharp([...gameSources(), USINGS + components.join("\n"), filler(1000)], {
      name: "Game",
    });
    console.error(`  Game.dll: ${game.length} bytes, ${components.length} components`);
    put("game/Game.dll", game);
    put("Player.log", `Mono path[0] = '${file("game")}'\n`);
    const mod = await compileCSharp(filler(30));
    for (let id = 0; id < 400; id++) put(`.cache/Mods/pdx_mods/${id}_1/Mod${id}.dll`, mod);

    const city = await generateCity(file("city.cok"));
    const runs: Cost[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      runs[0].push(await measure(BIN, ["traffic", city, "--no-installed"], "without"));
      runs[1].push(await measure(BIN, ["traffic", city], "with"));
    }
    const [without, found] = runs.map((costs) => ({
      time: Math.min(...costs.map(({ milliseconds }) => milliseconds)),
      memory: Math.max(...costs.map(({ megabytes }) => megabytes)),
    }));
    return results(found.time / without.time, found.memory - without.memory);
  });
}
