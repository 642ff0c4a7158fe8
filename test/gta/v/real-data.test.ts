import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import {
  gtaVFigures,
  readYndXml,
  writeYndXml,
  YndEditor,
  YndNetwork,
  yndFromPathList,
  yndNetworks,
  yndToPathsIpl,
} from "pathpack/gta";
import { beforeAll, expect, it } from "vitest";
import { describeWithData, outsideData } from "../../support/outside-data.js";
import { contentSha256, rewritten, roadsOf, ruleCounts, squaresIn } from "./support.js";

const [MOD, MAP] = ["horizon-roadworks", "mh-npctrafficbehavior"];

describeWithData("published .ynd files", () => {
  const sets = {};
  let expected, map, island;
  beforeAll(() => {
    expected = JSON.parse(readFileSync(outsideData("gta5", "expected.json"), "utf8"));
    for (const name of [MOD, MAP]) sets[name] = squaresIn(outsideData("gta5", "ynd", name));
    [map, island] = yndNetworks(sets[MAP]);
  });

  it("match their content hashes, also after being rewritten", () => {
    const all = [MOD, MAP].flatMap((name) => sets[name].map((square) => [`ynd/${name}/${square.fileName}`, square]));
    expect(all).toHaveLength(283);
    for (const [path, square] of all) {
      const hash = expected.files[path].contentSha256;
      expect([path, contentSha256(square), contentSha256(rewritten(square))]).toEqual([path, hash, hash]);
    }
  });

  it("give CodeWalker's XML byte for byte, and read it", async () => {
    expect.assertions(20);
    for (const name of [MOD, MAP]) {
      for (const file of readdirSync(outsideData("gta5", "xml", name))) {
        const bytes = readFileSync(outsideData("gta5", "xml", name, file));
        const square = sets[name].find(({ fileName }) => `${fileName}.xml` === file);
        expect(writeYndXml(square)).toBe(bytes.toString());
        expect(contentSha256(await readYndXml(bytes, { file }))).toBe(contentSha256(square));
      }
    }
  });

  it("have the expected figures and findings, and no findings after a repair", () => {
    const networks = {
      [MOD]: new YndNetwork(sets[MOD]),
      [MAP]: map,
      [`${MAP} (island)`]: island,
      [`${MOD} over ${MAP}`]: new YndNetwork([...map.squares, ...sets[MOD]]),
    };
    for (const [name, network] of Object.entries(networks)) {
      const { files, vehicleNodes, pedNodes, junctions, linkRecords, bounds, toAbsentFile, ...faults } =
        expected.networks[name];
      expect(gtaVFigures(network)).toMatchObject({
        squares: files,
        vehicle: { nodes: vehicleNodes },
        pedestrian: { nodes: pedNodes },
        junctions,
        linkRecords,
        bounds,
        linksToSquaresNotGiven: toAbsentFile,
      });
      expect(ruleCounts(network)).toEqual({
        "dangling-link": faults.toMissingNode || undefined,
        "no-reverse-link": faults.withoutReverse || undefined,
        "lanes-not-mirrored": faults.lanesNotMirrored || undefined,
      });
      const editor = new YndEditor(network);
      editor.repair();
      const repaired = editor.finish().network;
      expect(ruleCounts(repaired)).toEqual({});
      expect(gtaVFigures(repaired).linkRecords).toBe(linkRecords - editor.warnings.length);
      expect(editor.changes.length > 0).toBe(name.startsWith(MOD));
    }
  });

  it("have no findings after any nodes are removed from the whole map", () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(258), fc.nat()), { minLength: 1, maxLength: 30, size: "max" }), (picks) => {
        const editor = new YndEditor(map);
        const gone = new Set();
        for (const [square, index] of picks) {
          const { nodes } = map.squares[square].content;
          const node = nodes[index % nodes.length];
          if (!gone.has(node)) editor.removeNode(node);
          gone.add(node);
        }
        const after = new YndNetwork([...map.squares, ...editor.finish().changed.map(rewritten)]);
        expect(ruleCounts(after)).toEqual({});
        expect(roadsOf(after).join("\n") === roadsOf(map, (node) => !gone.has(node)).join("\n")).toBe(true);
      }),
      { numRuns: 4 },
    );
  });

  it("come back from a list into the same squares", () => {
    const { list } = yndToPathsIpl(map);
    expect([list.nodes.length, list.links.length]).toEqual([77_991, 81_452]);
    const counts = ({ squares }) =>
      squares.map(({ number, content }) => [number, content.vehicleNodes, content.pedestrianNodes]);
    const { network } = yndFromPathList(list);
    expect(counts(network)).toEqual(counts(map));
    expect(ruleCounts(network)).toEqual({});
  });
});
