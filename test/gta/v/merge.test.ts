import { diffYndMod, GtaVNodeFlags, mergeYndMods, YndSquare } from "pathpack/gta";
import { expect, it } from "vitest";
import { applied, unlike } from "./random-mods.js";
import { ruleCounts, town } from "./support.js";

const at = (area, id) => ({ area, id });
const map = town();
const modOf = (name, edit) => ({ name, squares: applied(map, [edit]).changed });

const change = (fields) => (editor) => editor.changeNodes([at(528, 1)], fields);
const move = (x) => (editor) => editor.moveNode(at(528, 1), { x, y: 50, z: 24 });
const remove = (id) => (editor) => editor.removeNode(at(528, id));
const extend = (y) => (editor) => editor.addLink(at(528, 1), editor.addNode({ x: 200, y, z: 24 }));

function tampered(name, edit) {
  const content = structuredClone(map.square(528).content);
  edit(content);
  return { name, squares: [new YndSquare(528, content)] };
}

it.each([
  ["two flags of one node", change({ set: GtaVNodeFlags.NoGps }), change({ set: GtaVNodeFlags.Tunnel })],
  ["two new nodes that have one id", extend(10), extend(90)],
  ["a removal and the node that it renumbers", remove(0), change({ speed: 3 })],
  ["a move and a new link of that node", move(160), extend(90)],
  ["the same edit twice", change({ speed: 3 }), change({ speed: 3 })],
])("joins %s", (_, first, second) => {
  const { squares, clashes } = mergeYndMods(map, [modOf("a", first), modOf("b", second)]);
  expect(clashes).toEqual([]);
  expect(ruleCounts(map.with(squares))).toEqual({});
  expect(unlike(map.with(squares), applied(map, [first, second]).network)).toEqual([]);
});

it.each([
  ["two speeds", change({ speed: 3 }), change({ speed: 0 })],
  ["two places", move(160), move(140)],
  ["a removal and a flag", remove(1), change({ set: GtaVNodeFlags.NoGps })],
  ["a removal and a new link", remove(1), extend(90)],
])("lists %s as a clash, which either mod can win", (_, first, second) => {
  const mods = [modOf("a", first), modOf("b", second)];
  expect(mergeYndMods(map, mods)).toMatchObject({ squares: undefined, clashes: [{ mods: ["a", "b"], square: 528 }] });
  for (const [winner, edit] of Object.entries({ a: first, b: second })) {
    const { squares, clashes } = mergeYndMods(map, mods, { prefer: [winner] });
    const merged = map.with(squares);
    expect(clashes).toMatchObject([{ winner }]);
    expect(ruleCounts(merged)).toEqual({});
    // The loser's new node is no part of the clash, and stays without its link.
    expect(unlike(applied(map, [edit]).network, merged).filter((line) => !line.startsWith("not 200,90"))).toEqual([]);
  }
});

it("carries a height map to its node's new id", () => {
  const flat = tampered("flat", ({ junctions }) => junctions[1].heights.fill(7));
  const { content } = map.with(mergeYndMods(map, [flat, modOf("b", remove(0))]).squares).square(528);
  expect(content.references).toMatchObject([{ id: 0, junction: 0 }]);
  expect([...content.junctions[0].heights]).toEqual(Array(12).fill(7));
});

it("neither lists derived fields nor lets them clash", () => {
  const mods = [1, 2].map((value) =>
    tampered(`mod ${value}`, ({ nodes }) => {
      Object.assign(nodes[1], { group: value, heuristic: value, deadEnd: value });
      nodes[1].links[0].deadEnd = value;
    }),
  );
  expect(mergeYndMods(map, mods).clashes).toEqual([]);
  expect(diffYndMod(map, mods[0]).differences).toEqual([]);
});
