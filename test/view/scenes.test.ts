import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import { buildPathGraph } from "pathpack/graph";
import { graphScene, sceneToSvg } from "pathpack/view";
import { expect, it } from "vitest";
import { pathpack, projectFile, scratchFolder } from "../support/command.js";

const MAP = projectFile("corpus/samples/gta-v/map");
const textsOf = (svg) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);

function svgOf(...args) {
  const path = join(scratchFolder(), "map.svg");
  const { stderr } = pathpack([...args, "-o", path]);
  return { svg: readFileSync(path, "utf8"), stderr };
}

it("keeps the user's folders out of a page, in messages too", () => {
  // Two roads whose ends meet, 9 units apart in height.
  const group = (x, z) => [
    "1, -1",
    `\t2, 1, 0, ${x}, 0, ${z}, 0, 1, 1, 1, 0, 1`,
    `\t1, 0, 0, 0, 0, ${z}, 0, 1, 1, 1, 0, 1`,
    ...Array(10).fill("\t0, -1, 0, 0, 0, 0, 0, 1, 1, 1, 0, 1"),
  ];
  const input = join(scratchFolder(), "paths.ipl");
  writeFileSync(input, ["path", ...group(-320, 0), ...group(320, 144), "end\n"].join("\n"));
  const [, packed] = /octet-stream">([^<]*)/.exec(pathpack(["view", input, "-o", "-"]).stdout);
  const scene = inflateRawSync(Buffer.from(packed, "base64")).toString();
  expect(scene).toContain("joined with paths.ipl:");
  expect(scene).not.toContain("pathpack é");
});

it("draws nodes without links from afar, and no others", () => {
  const nodes = [0, 4000, 8000].map((x) => ({ position: [x, 0, 0] }));
  const svg = sceneToSvg(graphScene(buildPathGraph(nodes, [{ from: 0, to: 1 }]), { title: "" }));
  expect(/<path fill="[^"]+" d="([^"]+)"/.exec(svg)[1].match(/M/g)).toHaveLength(1);
});

it("names a square whose corners are out of view", () => {
  const graph = buildPathGraph([{ position: [256, 256, 0] }], []);
  const svg = sceneToSvg(graphScene(graph, { title: "", grid: { origin: -8192, size: 512, side: 32 } }));
  expect(textsOf(svg).filter((text) => /^\d+$/.test(text))).toEqual(["528"]);
});

it("numbers Cayo Perico's squares as its files are", () => {
  expect(textsOf(svgOf("view", MAP, "--network", "island").svg)).toContain("1177");
});

it("draws a route on the network that its ends are on", () => {
  const { svg, stderr } = svgOf("route", MAP, "--from", "150,50", "--to", "150,50");
  expect([textsOf(svg), svg + stderr]).toEqual([
    expect.arrayContaining(["route"]),
    expect.not.stringContaining("Cayo"),
  ]);
});

it("carries GTA V's numbers into GeoJSON and the legend", () => {
  const { features } = JSON.parse(pathpack(["decode", MAP, "--format", "geojson"]).stdout);
  const [{ nodes }] = JSON.parse(pathpack(["decode", MAP, "--format", "json"]).stdout).squares;
  const { id, speed, special, density, street } = nodes.find((node) => node.special === 15);
  expect(features.find(({ properties }) => properties.node === `495:${id}`).properties).toMatchObject({
    speed,
    special,
    density,
    street,
  });
  expect(textsOf(svgOf("view", MAP, "--flag", "Special").svg)).toContainEqual(
    expect.stringMatching(/^special 15 \(\w/),
  );
});

it("writes a street's name along it, upright, where it has room and touches no other", () => {
  const graph = buildPathGraph([{ position: [0, 0, 0] }, { position: [1000, 1000, 0] }], []);
  const label = (text, x, span = 1000) => ({ text, x, y: x, span, angle: 45 });
  const labels = [label("First", 500), label("Touching", 510), label("First", 700), label("Short", 200, 20)];
  const svg = sceneToSvg(graphScene(graph, { title: "", labels: [...labels, label("<b>", 800)] }));
  expect([...svg.matchAll(/rotate\(-45 [^>]+>([^<]+)/g)].map(([, text]) => text)).toEqual(["First", "&#60;b&#62;"]);
});

it("writes the names that the player typed on a save's map, and no descriptions", () => {
  const city = projectFile("corpus/samples/city.cok");
  const [{ name }] = JSON.parse(pathpack(["traffic", city, "--by", "street", "--format", "json"]).stdout).rows;
  const texts = textsOf(svgOf("view", city).svg);
  expect([texts.includes(name), texts.filter((text) => text.includes(" near "))]).toEqual([true, []]);
});

it.each([
  ["a save", "city.cok"],
  ["GTA III", "gta-iii-vc/iii"],
  ["Vice City", "gta-iii-vc/vc"],
  ["GTA V", "gta-v/map"],
])("colours %s by lanes and by width", (_, sample) => {
  for (const flag of ["lanes", "width"]) {
    const { svg } = svgOf("view", projectFile(`corpus/samples/${sample}`), "--flag", flag);
    expect(textsOf(svg)).toContainEqual(expect.stringMatching(new RegExp(`^${flag} \\d`)));
  }
});
