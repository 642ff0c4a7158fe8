// A made-up later game and made-up mods, installed in a temporary folder.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join as joinPath } from "node:path";
import { Version } from "pathpack";
import { openSave } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { versionsSource } from "../../src/fuzz/kit/game-source.js";
import { findInstallation } from "../../src/node/installed/installation.js";
import { compileCSharp, lacksRoslyn } from "../dotnet/roslyn.js";
import { ascii, buildStream, HEADERS, i32, join, VERSION_1_6 } from "../save/build.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

const MANAGED = "Cities2_Data/Managed";
const USER_DATA = "AppData/LocalLow/Colossal Order/Cities Skylines II";
const CACHE = "data/.cache/Mods";
const SAVE = "data/Saves/1/city.cok";
const logFor = (folder) => `Mono path[0] = '${folder}/${MANAGED}'\r\nMono config path = 'x'\r\n`;

/** `files` is given the folder, for those that name it. Nothing outside the folder can be found. */
function machineWith(files) {
  const home = scratchFolder();
  for (const [name, content] of Object.entries(files(home))) {
    mkdirSync(dirname(joinPath(home, name)), { recursive: true });
    writeFileSync(joinPath(home, name), content);
  }
  return {
    home,
    run: (...args) => pathpack(args, { cwd: home, env: { HOME: home, USERPROFILE: home } }),
    find: (env = {}) => findInstallation(joinPath(home, SAVE), { home, env, drives: [joinPath(home, "C")] }),
  };
}

describe("the game is found", () => {
  const STEAM = "steamapps/common/Cities Skylines II";
  const BOTTLE = "Library/Application Support/CrossOver/Bottles/Games/drive_c";
  it.each([
    ["Steam", `C/Program Files (x86)/Steam/${STEAM}`, () => ({})],
    [
      "another Steam library",
      `big disk/${STEAM}`,
      (home) => ({
        "C/Program Files (x86)/Steam/steamapps/libraryfolders.vdf": `"1" { "path"\t\t"${home}/big disk" }`,
      }),
    ],
    ["Game Pass", "C/XboxGames/Cities- Skylines II - PC Edition/Content", () => ({})],
    ["Proton", `.local/share/Steam/${STEAM}`, () => ({})],
    ["CrossOver", `${BOTTLE}/Program Files (x86)/Steam/${STEAM}`, () => ({})],
    ["the log in the user's data", "odd", (home) => ({ [`${USER_DATA}/Player.log`]: logFor(`${home}/odd`) })],
    [
      "a log that Wine wrote",
      `${BOTTLE}/odd`,
      () => ({ [`${BOTTLE}/users/crossover/${USER_DATA}/Player.log`]: logFor("C:/odd") }),
    ],
    [
      "the log above the save, before all else",
      "odd",
      (home) => ({ "data/Player.log": logFor(`${home}/odd`), [`.local/share/Steam/${STEAM}/${MANAGED}/Game.dll`]: "" }),
    ],
  ])("by %s", (_, folder, others) => {
    const { home, find } = machineWith((root) => ({ [`${folder}/${MANAGED}/Game.dll`]: "", ...others(root) }));
    expect(find().gameDll).toBe(joinPath(home, folder, MANAGED, "Game.dll"));
  });

  it("by a CSII_ variable, and never on another computer", () => {
    const { home, find } = machineWith((root) => ({
      [`odd/${MANAGED}/Game.dll`]: "",
      "data/Player.log": logFor(`/${root}/odd`),
    }));
    expect(find().gameDll).toBeUndefined();
    expect(find({ CSII_INSTALLATIONPATH: joinPath(home, "odd") }).gameDll).toBe(
      joinPath(home, "odd", MANAGED, "Game.dll"),
    );
  });
});

const component = (name, fields) => `
  public struct ${name} : IComponentData, ISerializable {
    ${fields.map(([type, field]) => `public ${type} ${field};`).join(" ")}
    public void Serialize<T>(T w) where T : IWriter { ${fields.map(([, field]) => `w.Write(${field});`).join(" ")} }
    public void Deserialize<T>(T r) where T : IReader { ${fields.map(([, field, gate = ""]) => `${gate} r.Read(out ${field});`).join(" ")} }
  }`;
const inNamespace = (name, code) =>
  `using Colossal.Serialization.Entities; using Unity.Entities; using Unity.Mathematics; namespace ${name} { ${code} }`;

describe.skipIf(lacksRoslyn)("a later game with a new tag and a longer CarCurrentLane", () => {
  const CITY = projectFile("corpus/samples/city.cok");
  const NAME = "Game.Vehicles.CarCurrentLane";
  const fields = [
    ["ushort", "m_Mood", "if (r.context.format.Has(FormatTags.DriverMood))"],
    ["Entity", "m_Lane"],
    ["Entity", "m_ChangeLane"],
    ["float3", "m_CurvePosition"],
    ["uint", "m_LaneFlags"],
    ...["m_ChangeProgress", "m_Duration", "m_Distance", "m_LanePosition"].map((field) => ["float", field]),
  ];

  async function laterCity() {
    const city = await openSave(readFileSync(CITY));
    const widened = (content) =>
      join(
        ...Array.from({ length: content.length / 40 }, (_, row) =>
          join([7, 7], content.subarray(40 * row, 40 * row + 40)),
        ),
      );
    const archetypes = [];
    for (const archetype of city.archetypes) {
      const blocks = await city.readBlocks(archetype);
      const components = archetype.components.map((type) => {
        const content = blocks.find((block) => block.type === type)?.content;
        return [type.name, type.kind, type.name === NAME ? widened(content) : content];
      });
      archetypes.push({ count: archetype.entityCount, components });
    }
    const systems = {};
    for (const [index, name] of city.systems.entries())
      systems[name] = (await city.readBuffer(city.systemBuffers[index])).subarray(4);
    const tags = [...city.header.formatTags, "DriverMood"];
    return buildStream(archetypes, { header: join(VERSION_1_6, [0, tags.length, 0], ...tags.map(ascii)), systems });
  }

  it("is not called damaged by the Game.dll of an earlier one", async () => {
    const earlier = versionsSource().replace(/current = Of\(\d+\)/, `current = Of(${Version.parse("1.5.7f1").packed})`);
    const game = await compileCSharp(
      [earlier, inNamespace("Game.Vehicles", component("CarCurrentLane", fields.slice(1)))],
      { name: "Game" },
    );
    const save = await laterCity();
    const { status, stdout } = machineWith(() => ({ [SAVE]: save, "Game.dll": game })).run(
      "check",
      SAVE,
      "--deep",
      "--layouts",
      "Game.dll",
      "--json",
    );
    expect([status, JSON.parse(stdout).unread[0]]).toMatchObject([0, { rule: "does-not-fit", name: NAME }]);
  });

  it("gives traffic the right answers with no flag", async () => {
    const game = await compileCSharp(
      [versionsSource(["DriverMood"]), inNamespace("Game.Vehicles", component("CarCurrentLane", fields))],
      { name: "Game" },
    );
    const save = await laterCity();
    const { run } = machineWith((home) => ({
      [SAVE]: save,
      "data/Player.log": logFor(`${home}/game`),
      [`game/${MANAGED}/Game.dll`]: game,
    }));
    const roads = (...args) => run("traffic", "--by", "road", "--format", "csv", ...args);
    const found = roads(SAVE);
    expect(found).toMatchObject({ status: 0, stderr: expect.stringContaining("Game.dll") });
    const withoutHash = ({ stdout }) => stdout.replace(/s[0-9a-f]{8}/g, "");
    expect(withoutHash(found)).toBe(withoutHash(roads(CITY, "--no-installed")));
    expect(roads(SAVE, "--no-installed")).toMatchObject({ status: 2, stderr: expect.stringContaining(NAME) });

    const { stdout, stderr } = run("selftest", SAVE);
    const [builtIn, installed] = ["components", "installed"].map(
      (step) => new RegExp(`ok +${step} .*`).exec(stdout)[0],
    );
    expect([builtIn.includes(`not ${NAME}`), installed.includes(`not ${NAME}`)]).toEqual([true, false]);
    expect(installed).toContain("game 1.6.0f1");
    expect(stdout + stderr).not.toContain("Game.dll");
  });
});

describe.skipIf(lacksRoslyn)("a mod", () => {
  const release = (...more) =>
    compileCSharp(inNamespace("Tolls", component("Toll", [["int", "m_Price"], ...more])), { name: "Tolls" });
  const save = buildStream([{ count: 1, components: [["Tolls.Toll, Tolls", 2, i32(5)]] }], {
    header: HEADERS.untagged,
  });
  const playset = (...mods) =>
    JSON.stringify({
      activePlaysetId: 2,
      playsets: [
        { id: 1, mods: [] },
        { id: 2, mods },
      ],
    });
  const entry = (more = {}) => ({ source: "pdx_mods", sourceId: "77", isEnabled: true, ...more });
  const cached = (revision) => `${CACHE}/pdx_mods/77_${revision}/Renamed.dll`;

  async function installed(more) {
    const [old, broken] = [await release(), await release(["int", "m_Lane"])];
    return machineWith(() => ({
      [SAVE]: save,
      "data/Player.log": "",
      [cached(9)]: old,
      [cached(10)]: broken,
      [`${CACHE}/pdx_mods/77_10/Tolls_win_x86_64.dll`]: "MZ",
      ...more(old),
    }));
  }

  it.each([
    ["the highest revision", () => ({}), "77_10"],
    ["the highest, if the playsets cannot be read", () => ({ [`${CACHE}/playset_config.json`]: "{" }), "77_10"],
    [
      "the active playset's revision",
      () => ({ [`${CACHE}/playset_config.json`]: `\uFEFF${playset(entry({ sourceVersion: "9" }))}` }),
      "77_9",
    ],
    [
      "a local copy",
      (dll) => ({ "data/Mods/Tolls/bin/Tolls.dll": dll, [`${CACHE}/playset_config.json`]: playset(entry()) }),
      "bin",
    ],
  ])("is matched by its assembly's name, taking %s", async (_, more, folder) => {
    expect(dirname((await installed(more)).find().copiesOf("Tolls")[0].path).endsWith(folder)).toBe(true);
  });

  it("whose update broke the save is named with the type and field, and the printed command rescues it", async () => {
    const { run } = await installed(() => ({}));
    const { status, stdout } = run("check", SAVE, "--deep", "--json");
    const [finding] = JSON.parse(stdout).findings;
    expect([status, finding]).toMatchObject([
      1,
      { mod: "Tolls", component: "Tolls.Toll", field: "lane", message: expect.stringContaining("revision 9") },
    ]);
    expect(run("check", SAVE, "--deep").stdout).toContain("to mend: pathpack migrate");
    expect(run(...finding.mendCommand.with(-1, "data/Saves/1/rescued.SaveGameData")).status).toBe(0);
    const rescued = run("decode", "data/Saves/1/rescued.SaveGameData", "--component", "Toll", "--format", "ndjson");
    expect(JSON.parse(rescued.stdout).value).toEqual({ price: 5, lane: 0 });
    expect(run("check", SAVE, "--deep", "--layouts", cached(9))).toMatchObject({ status: 0, stderr: "" });
  });

  it("that is disabled gives only a warning", async () => {
    const { run } = await installed(() => ({ [`${CACHE}/playset_config.json`]: playset(entry({ isEnabled: false })) }));
    const { status, stdout } = run("check", SAVE, "--deep", "--json");
    expect([status, JSON.parse(stdout).findings]).toMatchObject([0, [{ severity: "warning", mod: "Tolls" }]]);
  });
});
