import fc from "fast-check";
import { diffGtaVPaths, GtaVNodeFlags, YndEditor, YndNetwork, YndSquare, yndNodeFlagBytes } from "pathpack/gta";
import { expect, it } from "vitest";
import { errorOf } from "../../support/codecs.js";
import { brokenTown, rewritten, roadsOf, ruleCounts, town } from "./support.js";

const at = (area, id) => ({ area, id });
const numbers = ({ changed }) => changed.map(({ number }) => number);

function edited(network, edit, options?) {
  const editor = new YndEditor(network, options);
  edit(editor);
  return editor.finish();
}

it("removes any nodes, and every other road and height map stays between the same places", () => {
  const network = town();
  const before = roadsOf(network);
  const addresses = [];
  network.forEachNode((_, address) => addresses.push(address));
  fc.assert(
    fc.property(fc.shuffledSubarray(addresses), (removed) => {
      const gone = new Set(removed.map((address) => network.node(address)));
      const result = edited(network, (editor) => removed.map((address) => editor.removeNode(address)));
      const after = new YndNetwork([...network.squares, ...result.changed.map(rewritten)]);
      expect(ruleCounts(after)).toEqual({});
      expect(roadsOf(after)).toEqual(roadsOf(network, (node) => !gone.has(node)));
    }),
  );
  expect(roadsOf(network)).toEqual(before);
});

it("moves any nodes anywhere, and keeps their links and height maps", () => {
  const network = town();
  const metres = fc.integer({ min: -511, max: 511 });
  const move = fc.tuple(fc.constantFrom(495, 496, 527, 528), fc.nat(3), metres, metres);
  fc.assert(
    fc.property(fc.array(move, { maxLength: 6 }), (moves) => {
      const result = edited(network, (editor) =>
        moves.map(([area, id, x, y]) => editor.moveNode(at(area, id), { x, y, z: 1 })),
      );
      expect(ruleCounts(result.network)).toEqual({});
      network.forEachNode((node, address, { content }) => {
        const now = result.addressOf(address);
        const hasMap = ({ references }, { id }) => references.some((reference) => reference.id === id);
        expect(result.network.node(now).links).toMatchObject(node.links.map(result.addressOf));
        expect(hasMap(result.network.square(now.area).content, now)).toBe(hasMap(content, address));
      });
    }),
  );
});

it("puts a new vehicle node before the pedestrians, and rewrites the square that links to them", () => {
  let added;
  const result = edited(town(), (editor) => {
    added = editor.addNode({ x: 220.4, y: 90.1, z: 24 });
    editor.addLink(at(528, 2), added, { lanesForward: 2, lanesBack: 0 });
  });
  expect(result.addressOf(added)).toEqual(at(528, 5));
  expect(numbers(result)).toEqual([527, 528]);
  expect(result.network.node(at(528, 5))).toMatchObject({
    x: 220.25,
    y: 90,
    links: [{ id: 2, lanesForward: 0, lanesBack: 2, length: 40 }],
  });
  expect(result.network.node(at(527, 4)).links).toMatchObject([at(528, 6)]);
  expect(ruleCounts(result.network)).toEqual({});
});

it("refuses to renumber without the linked squares, and names them", () => {
  const alone = new YndNetwork([town().square(528)]);
  expect(errorOf(() => edited(alone, (editor) => editor.removeNode(at(528, 2)))).message).toMatch(
    /not given: nodes496.ynd, nodes527.ynd/,
  );
  expect(errorOf(() => edited(alone, (editor) => editor.addNode({ x: 1, y: 1, z: 1 }))).code).toBe("refused");
  expect(numbers(edited(alone, (editor) => editor.removeNode(at(528, 6))))).toEqual([528]);
  const lastLinksOut = new YndNetwork([town().square(527)]);
  expect(errorOf(() => edited(lastLinksOut, (editor) => editor.removeNode(at(527, 4)))).message).toMatch(
    /not given: nodes528.ynd;/,
  );
});

it("starts a square only when told that the game has none", () => {
  const add = (editor) => editor.addNode({ x: 600, y: 1, z: 1 });
  expect(errorOf(() => edited(town(), add)).message).toMatch(/nodes529.ynd, which was not given/);
  expect(numbers(edited(town(), add, { newSquares: [529] }))).toEqual([529]);
});

it("does not let a dangling link come to life", () => {
  const network = town();
  network.node(at(528, 0)).links.push({ ...network.node(at(528, 0)).links[0], ...at(528, 7) });
  expect(errorOf(() => edited(network, (editor) => editor.addNode({ x: 1, y: 1, z: 1, special: 10 }))).message).toMatch(
    /dangling link to 528:7/,
  );
});

it.each([
  [/already linked/, (editor) => editor.addLink(at(528, 0), at(528, 1))],
  [/pedestrian/, (editor) => editor.addLink(at(528, 0), at(528, 6))],
  [/pedestrian/, (editor) => editor.updateNode(at(528, 0), { special: 14 })],
  [/lanesForward is 8/, (editor) => editor.addLink(at(528, 0), at(528, 2), { lanesForward: 8 })],
  [/z is 2000/, (editor) => editor.moveNode(at(528, 0), { x: 1, y: 1, z: 2000 })],
  [/not linked/, (editor) => editor.removeLink(at(528, 0), at(528, 2))],
  [/no node 528:7; nodes528.ynd has 7 nodes/, (editor) => editor.removeNode(at(528, 7))],
])("refuses an edit: %s", (message, edit) => {
  expect(errorOf(() => edited(town(), edit)).message).toMatch(message);
});

it("closes a road with both bits, and changes only its square", () => {
  const region = { minX: 150, minY: 50, maxX: 220, maxY: 50 };
  const closed = edited(town(), (editor) => editor.setFlags(region, { set: GtaVNodeFlags.Disabled }));
  expect(numbers(closed)).toEqual([528]);
  expect(closed.changed[0].content.nodes.map((node) => yndNodeFlagBytes(node)[2] & 0x90)).toEqual([
    0, 0x90, 0x90, 0, 0, 0, 0,
  ]);
  expect(numbers(edited(closed.network, (editor) => editor.setFlags(region, { set: GtaVNodeFlags.Disabled })))).toEqual(
    [],
  );
});

it("repairs without adding a road", () => {
  const { network } = edited(brokenTown(), (editor) => editor.repair());
  const cut = edited(town(), (editor) => editor.removeLink(at(527, 1), at(528, 0))).network;
  expect([...diffGtaVPaths(cut, network)].map(({ message }) => message)).toEqual([
    "node 496:3: link to 528:1: lanesBack 1 -> 2",
    "node 528:1: link to 496:3: lanesForward 1 -> 2",
  ]);
});

it("repairs any tangle of records, and opens no way that was closed", () => {
  const base = town().node(at(528, 6));
  const record = fc.record({ id: fc.nat(3), lanesForward: fc.nat(2), lanesBack: fc.nat(2) });
  fc.assert(
    fc.property(fc.array(fc.array(record, { maxLength: 4 }), { minLength: 3, maxLength: 3 }), (lists) => {
      const nodes = lists.map((links, id) => ({
        ...base,
        id,
        links: links.map((link) => ({ ...base.links[0], ...link })),
      }));
      const content = { tag: 0, vehicleNodes: 0, pedestrianNodes: 3, nodes, junctions: [], references: [] };
      const { network } = edited(new YndNetwork([new YndSquare(528, content)]), (editor) => editor.repair());
      expect(Object.keys(ruleCounts(network)).filter((rule) => rule !== "self-link")).toEqual([]);
      network.forEachNode(({ links }, { id }) => {
        for (const link of links.filter(({ lanesForward }) => lanesForward > 0)) {
          expect(lists[id].some((old) => old.id === link.id && old.lanesForward > 0)).toBe(true);
        }
      });
    }),
    { numRuns: 500 },
  );
});
