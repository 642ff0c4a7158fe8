import fc from "fast-check";
import { diffYndMod, mergeYndMods, YndEditor, YndNetwork, yndNetworks } from "pathpack/gta";
import { beforeAll, expect, it } from "vitest";
import { describeWithData, outsideData } from "../../support/outside-data.js";
import { applied, plan, steps, unlike } from "./random-mods.js";
import { ruleCounts, squaresIn } from "./support.js";

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const place = ({ x, y, z }) => `${x},${y},${z}`;
const RUNS = { numRuns: Number(process.env.PATHPACK_MOD_RUNS ?? 10), endOnFailure: true };

function repaired(network) {
  const editor = new YndEditor(network);
  editor.repair();
  return { ...editor.finish(), warnings: editor.warnings };
}

describeWithData("mods of the whole map", () => {
  let map, horizon;
  beforeAll(() => {
    [map] = yndNetworks(squaresIn(outsideData("gta5", "ynd", "mh-npctrafficbehavior")));
    horizon = squaresIn(outsideData("gta5", "ynd", "horizon-roadworks"));
  });

  /** The squares that edits of these areas can reach: the rest of the map would only cost time. */
  function around(areas) {
    const linked = (from) =>
      from.flatMap((area) => map.square(area).content.nodes.flatMap(({ links }) => links.map((link) => link.area)));
    const near = new Set([...areas, ...linked(areas)]);
    return new YndNetwork(map.squares.filter(({ area }) => near.has(area)));
  }

  const city = fc.constantFrom(399, 430, 431, 462, 495, 529, 562);

  it("give the roads of the full edit, when each ships only its own square and they are repaired", () => {
    const property = fc.property(city, fc.constantFrom(1, -1, 32, -32), steps, steps, (area, offset, ...drawn) => {
      const areas = [area, area + offset];
      const [base, taken] = [around(areas), new Set()];
      const plans = areas.map((own, index) => plan(map, own, drawn[index], taken));
      const shipped = plans.map((edits, index) => applied(base, edits).network.square(areas[index]));
      const { network } = repaired(base.with(shipped));
      expect(ruleCounts(network)).toEqual({});
      expect(unlike(applied(base, plans.flat()).network, network)).toEqual([]);
    });
    fc.assert(property, RUNS);
    // Stale ids that fit by chance: the other branch of a fork, a removed node's neighbour, and the targets of new links.
    for (const [seed, path] of [
      [7, "19"],
      [7, "259"],
      [11, "88"],
      [11, "144"],
      [11, "316"],
      [20261225, "24"],
    ])
      fc.assert(property, { ...RUNS, numRuns: 1, seed, path });
  }, 600_000);

  it("merge into what making both edits gives", () => {
    const property = fc.property(
      city,
      fc.constantFrom(0, 0, 1, 32),
      fc.boolean(),
      steps,
      steps,
      (area, offset, shipsAll, ...drawn) => {
        const areas = [area, area + offset];
        const [base, taken] = [around(areas), new Set()];
        const plans = areas.map((own, index) => plan(map, own, drawn[index], taken));
        const mods = plans.map((edits, index) => {
          const { changed, network } = applied(base, edits);
          return { name: `mod ${index}`, squares: shipsAll ? changed : [network.square(areas[index])] };
        });
        const { squares, clashes } = mergeYndMods(base, mods);
        expect(clashes).toEqual([]);
        expect(ruleCounts(base.with(squares))).toEqual({});
        expect(unlike(applied(base, plans.flat()).network, base.with(squares))).toEqual([]);
      },
    );
    fc.assert(property, RUNS);
  }, 600_000);

  it("keep every road of horizon-roadworks whose two ends are still there, and no link grows", () => {
    const modded = around(horizon.map(({ area }) => area)).with(horizon);
    const { network, warnings } = repaired(modded);
    expect(ruleCounts(network)).toEqual({});
    const nodes = new Map();
    network.forEachNode((node) => nodes.set(place(node), node));
    let relinked = 0;
    modded.forEachNode((node, address) => {
      const now = network.node(address);
      for (const link of now.links.filter(
        (own) => !node.links.some((old) => old.area === own.area && old.id === own.id),
      )) {
        relinked++;
        expect(distance(now, network.node(link))).toBeLessThan(1.3 * link.length + 2);
        expect(link.length).toBeLessThan(2 * distance(now, network.node(link)) + 3);
      }
      // A record may go only if the map has it leading to a node that is no longer there.
      const ends = map.square(address.area).content.nodes.find((old) => place(old) === place(node))?.links ?? [];
      const orphans = ends.filter((link) => !nodes.has(place(map.node(link))));
      expect(node.links.length - now.links.length).toBeLessThanOrEqual(orphans.length);
      const lanes = ({ links }) => links.filter((link) => link.lanesForward + link.lanesBack > 0).length;
      expect(lanes(node) - lanes(now)).toBeLessThanOrEqual(node.links.length - now.links.length);
    });
    expect(relinked).toBeGreaterThan(50);
    expect(warnings).toEqual(Array(6).fill(expect.stringMatching(/^cut the road .* removed the node there$/)));
  });

  it("keep the same roads when horizon-roadworks was copied over the map, so that no lower layer helps", () => {
    const modded = around(horizon.map(({ area }) => area)).with(horizon);
    const [layered, copied] = [modded, new YndNetwork(modded.squares)].map((network) =>
      repaired(network).network.squares.flatMap(({ content }) =>
        content.nodes.map(({ links }) => links.map(({ area, id }) => `${area}:${id}`).join()),
      ),
    );
    expect(copied).toEqual(layered);
  });

  it("are told from a base that is not theirs, in a line a square", () => {
    const { differences, warnings } = diffYndMod(map, { name: "horizon", squares: horizon });
    expect(warnings[0]).toMatch(/base may not be the map that horizon was made from.* 9 squares, in the speed of/);
    expect(differences.filter(({ message }) => message.includes("speed"))).toHaveLength(9);
    expect(differences.filter(({ message }) => /group|heuristic|deadEnd/.test(message))).toEqual([]);
  });
});
