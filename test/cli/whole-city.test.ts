import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { LayoutLibrary, loadCatalogue } from "pathpack/layout";
import { openSave, readNames, readRecords } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { collect } from "../../src/formats/content.js";
import { tablesOfRows } from "../../src/layout/rows/rows-to-text.js";
import { cityTablesOf } from "../../src/save/city-tables.js";
import { readRowSet } from "../../src/save/ecs/records.js";
import { writeTables } from "../../src/text/write/forms.js";
import { buildStream, i32 } from "../save/build.js";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";
import { queryDuckDb } from "../support/duckdb.js";

const CITY = projectFile("corpus/samples/city.cok");
const OWNER = "Game.Common.Owner";
const library = new LayoutLibrary([], (await loadCatalogue()).layouts);
const city = await openSave(readFileSync(CITY));

function exported(stream, ...flags) {
  const cwd = scratchFolder();
  writeFileSync(joinPath(cwd, "a.cok"), stream);
  const run = (...more) => pathpack(["decode", "a.cok", "--component", "all", ...more], { cwd });
  const result = run("-o", "out", ...flags);
  const read = (name) => readFileSync(joinPath(cwd, "out", name), "utf8");
  return { ...result, cwd, run, read, names: () => readdirSync(joinPath(cwd, "out")).sort() };
}

describe("the example city", () => {
  it("gets a table for each component that info lists with entities, and says who has which", async () => {
    const { status, cwd, names } = exported(readFileSync(CITY));
    const listed = JSON.parse(pathpack(["info", CITY, "--json"]).stdout).components;
    expect(listed.map(({ name }) => name)).toEqual(city.components.map(({ name }) => name));
    const used = listed.filter(({ entities }) => entities > 0);
    expect([status, names()]).toEqual([
      0,
      [...used.map(({ name }) => name), "archetypes", "entities"].map((name) => `${name}.parquet`).sort(),
    ]);
    const holders = await queryDuckDb(
      `SELECT component, count(*)::INT AS entities FROM 'out/entities.parquet'
       JOIN 'out/archetypes.parquet' USING (archetype) GROUP BY ALL`,
      cwd,
    );
    expect(new Map(holders.map(Object.values))).toEqual(new Map(used.map(({ name, entities }) => [name, entities])));

    const { typed, prefabs } = await readNames(city);
    const references = await readRecords(city, library.find("PrefabRef"));
    const prefabOf = new Map(references.map(({ entity, values }) => [entity, prefabs.get(values[0].prefab)?.name]));
    expect(typed.size > 0 && prefabs.size > 0).toBe(true);
    expect(await queryDuckDb("FROM 'out/entities.parquet'", cwd)).toEqual(
      Array.from({ length: city.entityCount }, (_, entity) => ({
        entity,
        archetype: city.archetypeOf(entity).index,
        name: typed.get(entity) ?? null,
        prefab: prefabOf.get(entity) ?? null,
        definesPrefab: prefabs.get(entity)?.name ?? null,
        save: city.hash,
      })),
    );
  });

  it.each([0, 5000])("has the rows of each single component, when %i bytes are held at once", async (heldSize) => {
    const textOf = async (batches) => Buffer.from(await collect(writeTables(batches, "csv"))).toString();
    const { tables } = await cityTablesOf(city, library, { heldSize });
    for (const { component, batches } of tables.filter((table) => table.component)) {
      const layout = library.layoutFor(component) ?? { name: component.name, fields: [] };
      const rows = await readRowSet(city, component, layout);
      expect(await textOf(batches("csv"))).toBe(await textOf(tablesOfRows(rows, "csv")));
    }
  });
});

describe("what is left out", () => {
  const one = (...components) => ({ count: 1, components });

  it("is named, and a mod without a layout is only a limit", () => {
    const stream = buildStream([one([OWNER, 2, i32(0)], ["Mod.Toll, Mod", 2, i32(5)], ["Mod.Tag, Mod", 1])]);
    const { status, stderr, names } = exported(stream, "--format", "csv");
    expect([status, names()]).toEqual([0, [`${OWNER}.csv`, "Mod.Tag.csv", "archetypes.csv", "entities.csv"]]);
    expect(stderr).toContain("2 of 3 components");
    expect(stderr).toContain("no layout for Mod.Toll");
  });

  it("makes the status 2 where a block does not fit, and the other rows are written", () => {
    const stream = buildStream([one([OWNER, 2, i32(1)]), one([OWNER, 2, i32(0, 0)])]);
    const { status, stderr, read } = exported(stream, "--format", "json");
    expect([status, stderr]).toEqual([2, expect.stringContaining(`${OWNER} does not fit`)]);
    expect(JSON.parse(read(`${OWNER}.json`))).toMatchObject({
      records: [{ entity: 0, value: { owner: 1 } }],
      unread: [{ name: OWNER }],
    });
  });

  it("never includes a type with an awkward name, which stays inside the folder", () => {
    const types = ["../up", "Entities", "A.b", "a.B", "con.X"].map((name) => [`${name}, Mod`, 1]);
    expect(exported(buildStream([one(...types)])).names()).toEqual(
      ["A.b", "Entities-2", "_._up", "_con.X", "a.B-2", "archetypes", "entities"].map((name) => `${name}.parquet`),
    );
  });
});

it("replaces an export only with --force, and then leaves none of its tables", () => {
  const { run, cwd, names } = exported(buildStream([{ count: 1, components: [[OWNER, 2, i32(0)]] }]));
  writeFileSync(joinPath(cwd, "a.cok"), buildStream([{ count: 1, components: [["Mod.Tag, Mod", 1]] }]));
  expect(run("-o", "out")).toMatchObject({ status: 2, stderr: expect.stringContaining("already exists") });
  writeFileSync(joinPath(cwd, "out", "my.results.parquet"), "");
  expect(run("-o", "out", "--force").status).toBe(0);
  expect(names()).toEqual(["Mod.Tag", "archetypes", "entities", "my.results"].map((name) => `${name}.parquet`));
  for (const flags of [[], ["-o", "x.parquet"], ["-o", "x", "--format", "raw"], ["-o", "x", "--entity", "0"]])
    expect(run(...flags).status).toBe(2);
  expect(readdirSync(cwd).sort()).toEqual(["a.cok", "out"]);
});
