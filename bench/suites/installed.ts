// What it costs to find and read the installed game: a made-up Game.dll of 10 MB, beside a cache of 400 mods.
// The city is from a newer game than the built-in layouts, or nothing would be looked for, and has one mod's data.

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
import { generateCity } from "../city/city.js";
import { type Cost, inScratchFolder, inTurns, runCommand } from "../command.js";
import { type Result, ratio } from "../harness.js";

const MODS = 400;
const TOLL = `namespace Tolls { public struct Toll : IComponentData, ISerializable { public int m_Price;
  public void Serialize<T>(T w) where T : IWriter { w.Write(m_Price); }
  public void Deserialize<T>(T r) where T : IReader { r.Read(out m_Price); } } }`;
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
  const costs = lacksRoslyn ? undefined : await inScratchFolder(measure);
  // `traffic` reads only the game, and a deep check also looks through the mods.
  return ["traffic", "check --deep"].flatMap((name) => {
    const added = (figure: keyof Cost): number | undefined =>
      costs && costs[name][figure] - costs[`${name} alone`][figure];
    const time = ratio(added("milliseconds"), costs?.["traffic alone"].milliseconds);
    return [
      { work: `${name}: added time, over that of traffic alone`, value: time, atMost: 0.5 },
      { work: `${name}: added memory`, value: added("megabytes"), atMost: 150, unit: " MB" },
    ];
  });
}

async function measure(file: (name: string) => string): Promise<Record<string, Cost>> {
  const put = (name: string, content: string | Uint8Array): string => {
    mkdirSync(dirname(file(name)), { recursive: true });
    writeFileSync(file(name), content);
    return file(name);
  };
  const components = (await loadCatalogue()).layouts.flatMap(sourceOf);
  const game = await compileCSharp([...gameSources(), USINGS + components.join("\n"), filler(1000)], { name: "Game" });
  console.error(`  Game.dll: ${game.length} bytes, ${components.length} components`);
  put("game/Game.dll", game);
  put("Player.log", `Mono path[0] = '${file("game")}'\n`);
  const other = await compileCSharp(filler(30), { name: "Other" });
  for (let id = 1; id < MODS; id++) put(`.cache/Mods/pdx_mods/${id}_1/Other${id}.dll`, other);
  const mod = put(`.cache/Mods/pdx_mods/${MODS}_1/Tolls.dll`, await compileCSharp(USINGS + TOLL, { name: "Tolls" }));

  const flags = ["--game-version", "1.6.0f1", "--component", "Tolls.Toll", "--layouts", mod];
  const city = generateCity(file("city.cok"), 1, flags);
  const finding = (command: string, found: string) => (): Cost => {
    const run = runCommand([...command.split(" "), city]);
    if (!run.stderr.includes(found)) throw new Error(`${command} did not use ${found}`);
    return run;
  };
  return inTurns<string>({
    "traffic alone": () => runCommand(["traffic", city, "--no-installed"]),
    traffic: finding("traffic", "Game.dll"),
    "check --deep alone": () => runCommand(["check", city, "--deep", "--no-installed"]),
    "check --deep": finding("check --deep", "Tolls.dll"),
  });
}
