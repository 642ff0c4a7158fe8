import { readFileSync } from "node:fs";
import {
  diffGtaVPaths,
  editGtaVPathList,
  GtaVNodeFlags,
  gtaVFromJson,
  gtaVLinkFlagSet,
  gtaVNodeFlagSet,
  gtaVToJson,
  readGtaVPathsIpl,
  readGtaVPathsXml,
  readYndXml,
  writeGtaVPathsIpl,
  yndFromPathList,
  yndPathList,
  yndToPathsIpl,
} from "pathpack/gta";
import { describe, expect, it } from "vitest";
import { errorOf } from "../../support/codecs.js";
import { brokenTown, ruleCounts, sample, sampleText, town } from "./support.js";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const row = (cells) => Object.assign(Array(22).fill(0), cells).join(", ");
const ipl = (nodes, links = []) => ["vnod", ...nodes, "end", "link", ...links, "end", ""].join("\n");

describe("paths.ipl", () => {
  it("names its 22 and 6 columns", () => {
    const columns = [3, 4, 10, 11, 12, 14, 15, 16, 17, 18, 19, 20, 21];
    const { nodes } = readGtaVPathsIpl(ipl(columns.map((column) => row({ [column]: 1 }))));
    expect(nodes.flatMap(({ flags }) => gtaVNodeFlagSet.names(flags)).join(" ")).toBe(
      "Disabled Water Highway NoGps Tunnel CannotGoLeft LeftTurnOnly OffRoad CannotGoRight NoBigVehicles KeepLeft KeepRight SlipLane",
    );
    const list = readGtaVPathsIpl(
      ipl([row({ 0: 1.5, 1: -2, 2: 3, 5: 1, 6: 2, 7: 15, 8: 0.6, 9: 4000000000, 13: 1 })], ["0,1,-10,2,3,17"]),
    );
    expect(list.nodes).toEqual([
      {
        x: 1.5,
        y: -2,
        z: 3,
        flags: 0,
        speed: 2,
        special: 15,
        density: 9,
        street: 4e9,
        unused2: 1,
        unused10: 1,
        line: 2,
      },
    ]);
    expect(list.links).toMatchObject([{ source: 0, target: 1, width: -10, lanesForward: 2, lanesBack: 3 }]);
    expect(gtaVLinkFlagSet.names(list.links[0].flags)).toEqual(["Narrow", "NotForNavigation"]);
  });

  const messy = (first, disabled, links) =>
    `# caf\xe9\r\nVNOD\r\n${first}\t1.50,2,3,${disabled},0,0,1,0,0.50,-5${",0".repeat(12)} # mine\r\n${row({ 0: 9 })}\r\nend\r\npnod\r\n1, 2\r\nend\r\nlink\r\n${links}end`;
  it.each([
    ["a code page", (text) => Buffer.from(text, "latin1")],
    ["UTF-16", utf16],
  ])("rewrites only what an edit changes, in %s", (_name, encode) => {
    const original = encode(messy(`${row({})}\r\n`, 0, "0,1,0,1,1,0\r\n1,  2,0,1,1,0\r\n1,7,0,1,1,0\r\n"));
    const read = readGtaVPathsIpl(original);
    expect(Buffer.from(writeGtaVPathsIpl(read, { original }))).toEqual(original);
    const flags = { region: { minX: 1, minY: 1, maxX: 2, maxY: 2 }, set: GtaVNodeFlags.Disabled };
    const { list } = editGtaVPathList(read, { remove: [0], flags, repair: true });
    expect(Buffer.from(writeGtaVPathsIpl(list, { original }))).toEqual(encode(messy("", 1, "0,  1,0,1,1,0\r\n")));
  });

  it("keeps odd values and other sections through JSON", () => {
    const list = readGtaVPathsIpl(messy("", 0, "0,1,-10,1,1,96\r\n"));
    const back = readGtaVPathsIpl(writeGtaVPathsIpl(gtaVFromJson([...gtaVToJson(list)].join(""))));
    expect(back).toMatchObject({
      nodes: [{ densityFraction: 0.5 }, {}],
      links: [{ width: -10, flags: 96 }],
      otherSections: [{ name: "pnod", lines: ["1, 2"] }],
    });
  });

  it.each([
    [ipl(["1, 2, 3"]), /^line 2: this is not a GTA V node \(expected 22/],
    [ipl([row({ 1: "" })]), /^line 2, y: bad value/],
    [ipl([row({ 3: 2 })]), /^line 2, Disabled: bad value \(expected 0 or 1/],
    [`vnod\n${row({})}\nlink\nend\n`, /^line 1: the section vnod has no "end"/],
    [`${ipl([])}0, 1, 0, 1, 1, 0`, /^line 5: this line is outside every section/],
  ])("says where it is wrong, case %#", (text, message) => {
    expect(errorOf(() => readGtaVPathsIpl(text)).message).toMatch(message);
  });
});

describe("between a list and squares", () => {
  it("truncates, takes the area from before that, and keeps an edge node in its square", () => {
    const { network, lost } = yndFromPathList(
      readGtaVPathsIpl(ipl([row({ 0: -0.2, 1: -512.1, 2: 1.06 }), row({ 0: 7.49 })], ["0,1,-10,2,0,0"])),
    );
    expect(network.squares.map(({ number }) => number)).toEqual([463, 528]);
    expect(network.squares.map(({ content }) => content.nodes[0])).toMatchObject([
      { x: 0, y: -512, z: 1.03125, links: [{ lanesForward: 2, lanesBack: 0, length: 255 }] },
      { x: 7.25, links: [{ lanesForward: 0, lanesBack: 2 }] },
    ]);
    expect(lost).toEqual([expect.stringMatching(/^position.*2 nodes/), expect.stringMatching(/^widths.*1 link/)]);
    expect(ruleCounts(network)).toEqual({});
    expect([...diffGtaVPaths(network, yndFromPathList(yndToPathsIpl(network).list).network)]).toEqual([]);
  });

  it("leaves a one-sided link out, and says so", () => {
    expect([town(), brokenTown()].map((network) => yndPathList(network).links.length)).toEqual([28, 27]);
    expect(yndToPathsIpl(brokenTown()).lost).toEqual(
      expect.arrayContaining(["dangling and one-sided links (2 records)", "height maps (5 junctions)"]),
    );
  });

  it("refuses a node off the grid, by line", () => {
    expect(errorOf(() => yndFromPathList(readGtaVPathsIpl(ipl([row({ 0: 8192 })])))).message).toMatch(
      /^line 2, node 0: x is 8192/,
    );
  });
});

describe("paths.xml", () => {
  const attributes = (values) =>
    `<attributes>${Object.entries(values)
      .map(([name, value]) => `<attribute value="${value}" name="${name}"/>`)
      .join("")}</attributes>`;
  const node = (guid, values = {}) =>
    `<object class="vehiclenode" guid="${guid}">${attributes(values)}<transform><object><position x="1" y="2" z="3e1"/></object></transform></object>`;
  const link = (from, to, values = {}) =>
    `<object class="vehiclelink" guid="l"><references><ref guid="${from}"/><ref guid="${to}"/></references>${attributes(values)}</object>`;
  const read = (body, prolog = "") => readGtaVPathsXml(Buffer.from(`${prolog}<any><objects>\n${body}</objects></any>`));

  it("applies defaults, resolves guids last, and counts what it passes over", async () => {
    const first = link("b", "a", { "Lanes In": 3, "Lanes Out": 0, Width: -1, "Dont Use For Navigation": true });
    const paths = await read(
      `${first}<object class="light" guid="x"/>${node("a")}${node("b", { Streetname: "Grove", "Left Turns Only": true, Water: false, Odd: 1 })}${link("a", "x")}`,
    );
    expect(paths.nodes).toMatchObject([
      { z: 30, speed: 1, density: 8, flags: 0 },
      { street: 0xcc5ca0, flags: GtaVNodeFlags.LeftTurnOnly },
    ]);
    expect(paths.links).toMatchObject([
      { source: 1, target: 0, lanesForward: 3, lanesBack: 0, width: -1, flags: 16 },
      { target: -1, lanesForward: 1 },
    ]);
    expect([...paths.skipped]).toEqual([
      ['object of class "light"', 1],
      ['node attribute "Odd"', 1],
    ]);
  });

  it("reads across the pieces of a stream", async () => {
    const { nodes } = await read(
      Array.from({ length: 9000 }, (_, index) => node(`é${index}`, { Streetname: "é".repeat(40) })).join("\n"),
    );
    expect(new Set(nodes.map(({ streetLabel }) => streetLabel))).toEqual(new Set(["é".repeat(40)]));
    expect(nodes.at(-1).line).toBe(9001);
  });

  it.each([
    [/DOCTYPE/, node("&a;"), '<!DOCTYPE any [<!ENTITY a "&b;&b;"><!ENTITY b "bbbb">]>'],
    [/line 2: this is not well-formed XML: undefined entity/, node("&a;")],
    [/nested more than 64/, "<a>".repeat(1000)],
    [/over 4 MiB/, `<object guid="${"a".repeat(6e6)}"/>`],
    [/same guid/, node("a") + node("a")],
    [/line 2, Speed: bad value/, node("a", { Speed: "fast" })],
  ])("refuses: %s", async (message, body, prolog?) => {
    await expect(read(body, prolog)).rejects.toThrow(message);
  });
});

describe(".ynd.xml", () => {
  const text = sampleText("nodes528.ynd.xml");

  it("reads to the same content as the .ynd, however it is saved", async () => {
    for (const bytes of [readFileSync(sample("nodes528.ynd.xml")), utf16(text.replace(/\r\n */g, " "))]) {
      expect((await readYndXml(bytes)).content).toEqual(town().square(528).content);
    }
  });

  it("forgives a height printed with seven digits, and tells of a street given as text", async () => {
    const texts = [];
    const bytes = Buffer.from(text.replace('z="23.5"', 'z="101.7812"').replace(/hash_\w+/, "Grove"));
    const { content } = await readYndXml(bytes, { onStreetText: (street) => texts.push(street) });
    expect([content.nodes[0].z, content.nodes[0].street, texts]).toEqual([101.78125, 0xcc5ca0, ["Grove"]]);
  });

  it.each([
    ['x="50"', 'x="50,5"', /line 10, Position x: bad value/],
    [/<Flags0 value="\d+"/, '<Flags0 value="256"', /line 11, Flags0/],
    [/<Flags3 .*/, "", /line 6: this <Item> has no <Flags3>/],
    ['<SizeX value="4"', '<SizeX value="5"', /bad height map \(expected 5 × 3 hex bytes, found 12 bytes/],
    ["<Links>", `<Links>${"<Item/>".repeat(251)}`, /line 17: it has 256 links/],
    [/Junctions>/g, "Junction>", /unexpected element/],
    ["<Nodes>", "<Nodes/><Nodes>", /line 5: <Nodes> is given twice/],
    [/(<PedNodeCount .*)\/>/, "$1><Item/></PedNodeCount>", /line 4: <PedNodeCount> is a number/],
    ["</NodeDictionary>", "", /not well-formed/],
  ])("refuses a changed %s", async (from, to, message) => {
    await expect(readYndXml(Buffer.from(text.replace(from, to)))).rejects.toThrow(message);
  });
});

describe("JSON", () => {
  const text = [...gtaVToJson(town())].join("");

  it("is read as people save it", () => {
    const reversed = JSON.stringify(
      JSON.parse(text),
      (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value),
      4,
    );
    for (const input of [`\ufeff${text}`, utf16(reversed)]) {
      expect(gtaVFromJson(input).squares.map(({ content }) => content)).toEqual(
        town().squares.map(({ content }) => content),
      );
    }
  });

  it.each([
    ['"version":1', '"version":2', /^version: this file is from a newer pathpack/],
    ['"speed":3', '"sped":3', /^squares\[0\].nodes\[0\]: unknown key/],
    ['"speed":3', '"speed":"3"', /^squares\[0\].nodes\[0\].speed: bad value/],
    ['"speed":3', '"speed":4', /^squares\[0\].nodes\[0\]: speed is 4/],
    [/"lanesBack":\d/, '"lanesBack":4294967295', /^squares\[0\].nodes\[0\].links\[0\].lanesBack: bad value/],
    ['"Highway"', '"Hiway"', /^squares\[0\].nodes\[0\].flags: unknown flag/],
    ['"number":496', '"number":495', /^squares\[1\]: square 495 is given twice/],
    ["{", "```{", /^line 1: this is not valid JSON/],
    ['"speed":3,', '"speed":3', /^line 3: this is not valid JSON/],
    ['"special":15', '"special":oops', /^line 6: this is not valid JSON/],
  ])("refuses %s as %s", (from, to, message) => {
    expect(errorOf(() => gtaVFromJson(text.replace(from, to))).message).toMatch(message);
  });
});

describe("XML as other tools save it", () => {
  it("is read in the encoding that it declares, and never with a replacement character", async () => {
    const xml = sampleText("paths.xml").replace('"Ring"', '"Straße"');
    const declared = await readGtaVPathsXml(Buffer.from(xml.replace("UTF-8", "Windows-1252"), "latin1"));
    expect(declared.nodes[0].streetLabel).toBe("Straße");
    expect(declared).toEqual(await readGtaVPathsXml(Buffer.from(xml)));
    await expect(readGtaVPathsXml(Buffer.from(xml, "latin1"))).rejects.toThrow(/line 12: .*save the file as UTF-8/);
  });

  it("may name an attribute in any case", async () => {
    const xml = sampleText("paths.xml").replaceAll('name="Speed"', 'name="speed"');
    expect((await readGtaVPathsXml(Buffer.from(xml))).nodes[0].speed).toBe(3);
  });

  it("is refused at the line of a bare &", async () => {
    const xml = sampleText("nodes528.ynd.xml").replace(/hash_\w+/, "Bed & Board");
    await expect(readYndXml(Buffer.from(xml))).rejects.toMatchObject({ line: 9 });
  });
});

it("does not write a paths.ipl with a value that its column cannot hold", () => {
  const node = { x: 0, y: 0, z: 0, flags: 0, speed: 0, special: 0, density: 0, street: 0 };
  const link = { source: 0, target: 0, width: 0, lanesForward: 2 ** 32 - 1, lanesBack: 0, flags: 0 };
  expect(() => writeGtaVPathsIpl({ nodes: [node], links: [link] })).toThrow(/^lanesForward: bad value/);
  expect(() => writeGtaVPathsIpl({ nodes: [{ ...node, speed: 1.5 }], links: [] })).toThrow(/^speed: bad value/);
});
