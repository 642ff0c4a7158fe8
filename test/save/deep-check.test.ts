import { readFileSync } from "node:fs";
import { defineLayout, LayoutLibrary, list, loadCatalogue, struct } from "pathpack/layout";
import { applyStrideFilter, checkSave, openSave } from "pathpack/save";
import { expect, it } from "vitest";
import { describeWithData, outsideData } from "../support/outside-data.js";
import { buildStream, HEADERS, hex, i32, join, TREES, VERSION_1_6 } from "./build.js";

const OWNER = "Game.Common.Owner";
const NEWER = { header: join(VERSION_1_6, [2]) };

async function check(components, { header = HEADERS.untagged, ...options } = {}) {
  const notes = [];
  const save = await openSave(buildStream([TREES, { count: 2, components }], { header }));
  return { findings: await checkSave(save, { deep: true, note: (text) => notes.push(text), ...options }), notes };
}

it("names the component, entity and field where reading went wrong", async () => {
  const components = [["Game.Net.Edge", 2, i32(0, 1, 2, 3).subarray(0, 14)]];
  expect((await check(components)).findings).toMatchObject([
    { rule: "size-mismatch", severity: "error", component: "Game.Net.Edge", entity: 6, field: "end" },
  ]);
  expect((await check(components, { deep: false })).findings).toEqual([]);
  const alone = async (component) =>
    (await check([...components, [OWNER, 2, i32(0, 0)]], { deep: false, component })).findings.length;
  expect([await alone("Edge"), await alone("Owner")]).toEqual([1, 0]);
});

it.each([2, 34])("finds such a number at any place in records of one size, in a block of kind %i", async (kind) => {
  const fields = { id: "u8", ends: list(struct({ side: "u16", node: "entity" }), 2), last: "entity" };
  const layouts = new LayoutLibrary([defineLayout("Mod.Span", fields, { stride: 17 })]);
  for (const [bad, field] of ["ends[0].node", "ends[1].node", "last"].entries()) {
    const record = ([a, b, c]) => join([9, 9, 9], i32(a), [9, 9], i32(b, c));
    const records = join(record([0, -1, 6]), record([0, 0, 0].with(bad, 7)));
    const content = kind === 2 ? records : applyStrideFilter(records, 17);
    const { findings } = await check([["Mod.Span, Mod", kind, content]], { layouts });
    expect(findings).toMatchObject([{ rule: "entity-out-of-range", entity: 6, field }]);
  }
});

it("finds numbers that are no entity, at any depth of a mod's layout", async () => {
  const line = defineLayout(
    "Mod.Line",
    { stops: list(struct({ id: "u8", lane: "entity" }), "u8") },
    { kind: "buffer" },
  );
  const lines = join(i32(1), [0], i32(2), [1, 9], i32(6), [2, 9], i32(-1), [9], i32(7));
  const layouts = new LayoutLibrary([line], (await loadCatalogue()).layouts);
  const components = [
    [OWNER, 2, i32(-2, -1)],
    ["Mod.Line, Mod", 4, lines],
  ];
  const bad = { rule: "entity-out-of-range", severity: "error" };
  expect((await check(components, { layouts })).findings).toMatchObject([
    { ...bad, component: OWNER, entity: 5, field: "owner" },
    { ...bad, component: "Mod.Line", entity: 6, field: "elements[1].stops[1].lane" },
  ]);
});

it("counts what it has no layout for, and needs none for a mask", async () => {
  const { findings, notes } = await check([
    ["Mod.Unknown, Mod", 2, i32(1, 2)],
    ["Mod.Switch, Mod", 17, hex("0300")],
  ]);
  expect(findings).toMatchObject([{ rule: "size-mismatch", component: "Mod.Switch" }]);
  expect(notes).toEqual([expect.stringMatching(/Mod.Unknown.*8 bytes/)]);
});

it("in a save newer than the catalogue only notes a misfit, unless paths need it or the layout was given", async () => {
  const wider = [[OWNER, 2, i32(0, 0, 0, 0)]];
  const { findings, notes } = await check(wider, NEWER);
  expect([findings, notes[0]]).toEqual([[], expect.stringMatching(/Game.Common.Owner does not fit/)]);
  const layouts = new LayoutLibrary([defineLayout(OWNER, { owner: "entity" })]);
  expect((await check(wider, { ...NEWER, layouts })).findings).toHaveLength(1);
  expect((await check([["Game.Pathfind.PathOwner", 2, i32(0)]], NEWER)).findings).toHaveLength(1);
});

it("reports a path component once, though both the paths and the scan read it", async () => {
  const { findings } = await check([
    ["Game.Pathfind.PathElement", 4, i32(0, 0)],
    ["Game.Pathfind.PathOwner", 2, i32(0, 0)],
  ]);
  expect(findings).toMatchObject([{ rule: "size-mismatch", component: "Game.Pathfind.PathOwner", entity: 6 }]);
  expect((await check([["Game.Pathfind.PathElement", 4, i32(0)]])).findings).toHaveLength(1);
});

describeWithData("saves written by the game's serializer", () => {
  const open = (name) => openSave(readFileSync(outsideData("cs2", "towns", `${name}.cok`)));

  it.each(["millbrook", "millbrook-bypass", "lanes-1.2", "zoo"])("%s fits every layout", async (name) => {
    const notes = [];
    const findings = await checkSave(await open(name), { deep: true, note: (text) => notes.push(text) });
    // The zoo's entity numbers are random.
    const isExpected = ({ rule }) => name === "zoo" && rule === "bad-reference";
    expect(findings.filter((finding) => finding.severity === "error" && !isExpected(finding))).toEqual([]);
    expect(notes.filter((note) => !/System|Game\.Host/.test(note))).toEqual([]);
  });

  it("has a byte that is added to any block of the zoo traced to its component", async () => {
    const zoo = await open("zoo");
    const archetypes = [];
    for (const archetype of zoo.archetypes) {
      const blocks = await zoo.readBlocks(archetype);
      const contentOf = (type) => blocks.find((block) => block.type === type)?.content;
      archetypes.push({
        count: archetype.entityCount,
        components: archetype.components.map((type) => [type.name, type.kind, contentOf(type)]),
      });
    }
    const header = await zoo.readBuffer(zoo.tableBuffers[0]);
    const traced = new Set();
    // Blocks are judged one by one, so a save can have one longer block in each archetype.
    for (let position = 0; archetypes.some(({ components }) => position < components.length); position++) {
      const longer = archetypes.flatMap(({ components }) => (components[position]?.[2] ? [components[position]] : []));
      const lengthen = (component) =>
        longer.includes(component) ? [component[0], component[1], join(component[2], [0])] : component;
      const stream = buildStream(
        archetypes.map(({ count, components }) => ({ count, components: components.map(lengthen) })),
        { header },
      );
      const findings = await checkSave(await openSave(stream), { deep: true });
      const named = findings.filter(({ rule }) => rule === "size-mismatch").map(({ component }) => component);
      expect(named.toSorted()).toEqual(longer.map(([name]) => name).sort());
      for (const name of named) traced.add(name);
    }
    expect(traced.size).toBeGreaterThan(480);
  });
});
