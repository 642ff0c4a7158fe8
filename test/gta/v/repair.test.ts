import { checkYndNetwork, YndEditor, YndNetwork, YndSquare, yndFromPathList } from "pathpack/gta";
import { describe, expect, it } from "vitest";
import { applied, unlike } from "./random-mods.js";
import { ruleCounts, town } from "./support.js";

const at = (area, id) => ({ area, id });

function repaired(network) {
  const editor = new YndEditor(network);
  editor.repair();
  return { ...editor.finish(), changes: editor.changes, warnings: editor.warnings };
}

/** The town with square 528 as `change` leaves it, as a layer on top. */
function tamperedTown(change) {
  const map = town();
  const content = structuredClone(map.square(528).content);
  change(content);
  return map.with([new YndSquare(528, content)]);
}

const flattened = ({ squares }) => new YndNetwork(squares);

describe("a mod that ships only its own square", () => {
  it.each([
    ["removes a node", (editor) => editor.removeNode(at(528, 0))],
    ["adds a node ahead of the pedestrians", (editor) => editor.addNode({ x: 90, y: 90, z: 24 })],
    ["removes a link across the border", (editor) => editor.removeLink(at(528, 3), at(527, 3))],
    [
      "adds a link across the border",
      (editor) => editor.addLink(editor.addNode({ x: 20, y: 100, z: 24 }), at(527, 1), { lanesBack: 0 }),
    ],
    [
      "renumbers a node and moves it a little",
      (editor) => {
        editor.removeNode(at(528, 2));
        editor.moveNode(at(528, 3), { x: 53, y: 152, z: 25 });
      },
    ],
  ])("and %s is repaired into the full edit", (_, edit) => {
    const map = town();
    const full = applied(map, [edit]).network;
    const shipped = map.with([full.square(528)]);
    expect(checkYndNetwork(shipped)).not.toEqual([]);
    expect(unlike(repaired(shipped).network, full)).toEqual([]);
  });

  it("keeps both roads of a fork, when a stale id names the other branch at the same distance", () => {
    const node = (x, y) => ({ x, y, z: 0, flags: 0, speed: 1, special: 0, density: 8, street: 0 });
    const link = (source, target) => ({ source, target, lanesForward: 1, lanesBack: 1, width: 0, flags: 0 });
    // 527:0 leads to 528:1 and 528:2. Without 528:0, the second of those is 528:1.
    const nodes = [node(-10, 100), node(90, 10), node(10, 90), node(10, 110)];
    const { network: map } = yndFromPathList({ nodes, links: [link(0, 2), link(0, 3)] });
    for (const order of [
      [0, 1],
      [1, 0],
    ]) {
      const content = structuredClone(map.square(527).content);
      content.nodes[0].links = order.map((index) => content.nodes[0].links[index]);
      const base = new YndNetwork([new YndSquare(527, content), map.square(528)]);
      const full = applied(base, [(editor) => editor.removeNode(at(528, 0))]).network;
      expect(unlike(repaired(base.with([full.square(528)])).network, full)).toEqual([]);
    }
  });

  it("is told which roads are cut", () => {
    const map = town();
    const full = applied(map, [(editor) => editor.removeNode(at(528, 3))]).network;
    expect(repaired(map.with([full.square(528)])).warnings).toEqual([
      "cut the road from 527:3 at (-50, 150, 24.75) to (50, 150, 25): an upper layer removed the node there",
    ]);
  });
});

describe.each([
  ["over the map", (network) => network],
  ["copied into the map", flattened],
])("a mod's own stale record, %s,", (_, layered) => {
  const outward = ({ nodes }) => nodes[3].links.find(({ area }) => area === 527);

  it("is led back to the node that lies at its length", () => {
    const { network, warnings } = repaired(
      layered(tamperedTown((content) => Object.assign(outward(content), { id: 2 }))),
    );
    expect(warnings).toEqual([]);
    expect(unlike(network, town())).toEqual([]);
  });

  it("gets its lanes and length back, when the editor had lost its target", () => {
    const lose = (content) => {
      // From here, the node that it now names is over 255 m away.
      const link = content.nodes[1].links.find(({ area }) => area === 496);
      Object.assign(link, { id: 4, length: 255, lanesForward: 0, lanesBack: 0 });
    };
    const far = applied(town(), [(editor) => editor.addNode({ x: 500, y: -500, z: 20 })]);
    const { network, warnings } = repaired(layered(tamperedTown(lose).with(far.changed)));
    expect(warnings).toEqual([]);
    expect(unlike(network, far.network)).toEqual([]);
    expect(network.node(at(528, 1)).links.find(({ area }) => area === 496)).toMatchObject({ id: 3, length: 100 });
  });
});

it("counts a square anew", () => {
  const broken = tamperedTown((content) => Object.assign(content, { vehicleNodes: 7, pedestrianNodes: 0 }));
  expect(ruleCounts(broken)).toEqual({ "node-count": 1 });
  expect(repaired(broken).network.square(528).content).toMatchObject({ vehicleNodes: 5, pedestrianNodes: 2 });
});

it("puts a vehicle node that was appended before the pedestrians, and rewrites the square that links to them", () => {
  const broken = tamperedTown((content) => {
    content.nodes.push({ ...content.nodes[2], id: 7, x: 300, links: [] });
    content.vehicleNodes++;
  });
  expect(ruleCounts(broken)).toEqual({ "node-order": 1 });
  const { network, changed } = repaired(broken);
  expect(changed.map(({ number }) => number)).toEqual([527, 528]);
  expect(network.node(at(528, 5)).x).toBe(300);
  expect(ruleCounts(network)).toEqual({});
  expect(unlike(network, broken)).toEqual([]);
});

it("puts a node into the square that it lies in, with its links", () => {
  const broken = tamperedTown((content) => Object.assign(content.nodes[2], { y: -5 }));
  expect(ruleCounts(broken)).toEqual({ "outside-square": 1 });
  const { network } = repaired(broken);
  expect(network.node(at(496, 4))).toMatchObject({ x: 220, y: -5, links: [at(528, 1)] });
  expect(ruleCounts(network)).toEqual({});
});
