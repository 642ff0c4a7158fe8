import { readFileSync } from "node:fs";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { PathpackError } from "pathpack";
import {
  checkYndNetwork,
  gtaVFromJson,
  gtaVLinkFlagSet,
  gtaVNodeFlagSet,
  gtaVStreetHash,
  gtaVToJson,
  readYnd,
  writeYnd,
  YndNetwork,
  YndSquare,
  yndAreaAt,
  yndAreaBounds,
} from "pathpack/gta";
import { nodeCodecs } from "pathpack/node";
import { describe, expect, it } from "vitest";
import { errorOf } from "../../support/codecs.js";
import { sample, tampered } from "./support.js";

const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const [NODE, LINK] = [0x90, 0xc0];

/** One node with one link, laid out by hand from the specification. */
function handMade(change = (_data) => {}) {
  const data = Buffer.alloc(8192);
  const root = { 4: 1, 8: 0x50000070, 16: 0x50000000 + NODE, 24: 1, 28: 1, 40: 0x50000000 + LINK, 48: 1, 72: 1 };
  for (const [offset, value] of Object.entries(root)) data.writeUInt32LE(value, Number(offset));
  data[0x78] = 1;
  hex("1002 0000 a05ccc00 0000 0000 2900 0108 00 00 f0ff 00 08 00 00").copy(data, NODE + 16);
  hex("1102 0500 00 00 00 2a").copy(data, LINK);
  change(data);
  return Buffer.concat([hex("52534337 01000000 00000200 00000010"), deflateRawSync(data)]);
}

const nodeWith = (offset, byte) => readYnd(handMade((data) => (data[NODE + offset] |= byte))).content.nodes[0];
const linkWith = (offset, byte) => readYnd(handMade((data) => (data[LINK + offset] |= byte))).content.nodes[0].links[0];

describe("the grid and the street hash", () => {
  it("goes from a position to its area and back", () => {
    expect([yndAreaAt(-8192, -8192), yndAreaAt(-0.01, -0.01), yndAreaAt(0, 0), yndAreaAt(8191.9, 8191.9)]).toEqual([
      0, 495, 528, 1023,
    ]);
    expect(yndAreaBounds(489)).toEqual({ minX: -3584, minY: -512, maxX: -3072, maxY: 0 });
    expect(yndAreaBounds(1177)).toEqual(yndAreaBounds(153));
    for (const x of [8192, Number.NaN]) expect(errorOf(() => yndAreaAt(x, 0)).code).toBe("out-of-range");
  });

  it("hashes a label in any case", () => {
    expect(["Grove", "ELGIN", ""].map(gtaVStreetHash)).toEqual([0x00cc5ca0, 0x0798837a, 0]);
  });
});

describe("reading a .ynd", () => {
  it("gives metres, and takes the square from the name or else from a node", () => {
    const square = readYnd(handMade());
    expect(square.number).toBe(528);
    expect(square.content.nodes).toMatchObject([
      { x: 10.25, y: 512.25, z: -0.5, street: 0xcc5ca0, links: [{ area: 529, id: 5, length: 42 }] },
    ]);
    expect(readYnd(handMade(), { file: "C:\\mod\\NODES1552.YND" })).toMatchObject({ area: 528, isIsland: true });
  });

  it.each([
    [32, 0x08, "OffRoad"],
    [32, 0x20, "NoBigVehicles"],
    [32, 0x40, "CannotGoRight"],
    [32, 0x80, "CannotGoLeft"],
    [33, 1, "SlipLane"],
    [33, 2, "KeepLeft"],
    [33, 4, "KeepRight"],
    [36, 1, "NoGps"],
    [36, 4, "Junction"],
    [36, 0x90, "Disabled"],
    [36, 0x10, "Disabled,CurrentlyEnabled"],
    [36, 0x20, "Water"],
    [36, 0x40, "Highway"],
    [37, 1, "HeightMap"],
    [38, 1, "Tunnel"],
    [39, 0x80, "LeftTurnOnly"],
  ])("names node byte %i, mask %i, as %s", (offset, byte, names) => {
    expect(gtaVNodeFlagSet.names(nodeWith(offset, byte).flags).join()).toBe(names);
  });

  it("names the numbers of a node, and the fields of a link", () => {
    expect([nodeWith(33, 14 << 3).special, nodeWith(37, 4).speed, nodeWith(39, 0x39).density]).toEqual([14, 2, 9]);
    const names = [
      [4, 1],
      [4, 2],
      [5, 2],
      [6, 1],
      [6, 2],
    ].flatMap(([offset, byte]) => gtaVLinkFlagSet.names(linkWith(offset, byte).flags));
    expect(names).toEqual(["GpsBothWays", "BlockIfNoLanes", "Narrow", "NotForNavigation", "Shortcut"]);
    expect(linkWith(6, (3 << 5) | (1 << 2))).toMatchObject({ lanesForward: 3, lanesBack: 1 });
    expect([linkWith(5, 0xf0).width, linkWith(5, 0xa0).width]).toEqual([-1, 10]);
  });

  it("keeps every bit of a node, a link and the root's spare bytes, also through JSON", () => {
    fc.assert(
      fc.property(fc.uint8Array({ minLength: 56, maxLength: 56 }), (random) => {
        const bytes = handMade((data) => {
          data.set(random.subarray(0, 40), NODE);
          data.set(random.subarray(40, 48), LINK);
          data.set(random.subarray(48, 52), 0);
          data.set(random.subarray(52), 0x68);
          data.writeUInt16LE(0, NODE + 26);
          data[NODE + 37] = (data[NODE + 37] & 7) | 8;
        });
        const [square] = gtaVFromJson([...gtaVToJson({ squares: [readYnd(bytes, { number: 528 })] })].join("")).squares;
        const written = Buffer.from(writeYnd(square));
        expect(written.subarray(0, 16)).toEqual(bytes.subarray(0, 16));
        expect(inflateRawSync(written.subarray(16)).equals(inflateRawSync(bytes.subarray(16)))).toBe(true);
      }),
    );
  });

  it("gives an unchanged square's bytes back", () => {
    const bytes = handMade();
    expect(writeYnd(readYnd(bytes))).toEqual(bytes);
  });

  it("shares no memory with the caller", () => {
    const bytes = handMade();
    const square = readYnd(bytes);
    bytes.fill(0);
    writeYnd(square).fill(0);
    expect(writeYnd(square)).toEqual(handMade());
  });

  it("refuses to write a value that does not fit", () => {
    const { content } = readYnd(handMade());
    content.nodes[0].links[0].lanesBack = 8;
    expect(errorOf(() => writeYnd(new YndSquare(528, content))).message).toBe(
      "nodes528.ynd: nodes[0]: in links[0], lanesBack is 8, and a .ynd holds whole numbers from 0 to 7",
    );
  });
});

describe.each([
  ["fflate", {}],
  ["zlib", nodeCodecs],
])("a bad .ynd, with %s", (_name, codecs) => {
  const header = (flags) => hex(`52534337 01000000 ${flags} 00000010`);
  it.each([
    ["escrow", Buffer.from("FXAP0000000000000000"), "unsupported", /FiveM asset escrow \(FXAP\); ask/],
    ["RSC8", Buffer.from("RSC80000000000000000"), "unsupported", /RSC8/],
    ["a model", hex("52534337 a5000000 00000200 00000010"), "unsupported", /holds no paths/],
    ["a cut header", handMade().subarray(0, 9), "truncated", /header/],
    ["a cut stream", handMade().subarray(0, 40), "corrupt", /cut off/],
    ["huge pages", header("ffffff0f"), "limit", /the option maxSize: /],
    [
      "a bomb",
      Buffer.concat([header("00000200"), deflateRawSync(Buffer.alloc(1 << 24))]),
      "size-mismatch",
      /more than the 8,192 bytes/,
    ],
    [
      "a wild pointer",
      handMade((data) => data.writeUInt32LE(1, 0x14)),
      "corrupt",
      /byte 16 of the inflated data, nodes: the pointer/,
    ],
    ["a null pointer", handMade((data) => data.writeUInt32LE(0, 0x28)), "corrupt", /links: the pointer/],
    ["a huge count", handMade((data) => data.writeUInt32LE(0xffffffff, 0x18)), "bad-count", /at most 201/],
    [
      "links past the end",
      handMade((data) => data.writeUInt16LE(1, NODE + 26)),
      "bad-count",
      /nodes\[0\]: its links lie beyond/,
    ],
  ])("is refused: %s", (_what, bytes, code, message) => {
    expect(errorOf(() => readYnd(bytes, { codecs }))).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it("is refused at once or not at all, whichever bytes are damaged", () => {
    const bytes = readFileSync(sample("map/nodes528.ynd"));
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(700), fc.nat(255)), { minLength: 1, maxLength: 4 }), (edits) => {
        let square;
        try {
          square = readYnd(
            tampered(bytes, (data) => edits.map(([at, value]) => data.writeUInt8(value, at))),
            { number: 528, codecs },
          );
        } catch (error) {
          expect(error).toBeInstanceOf(PathpackError);
          return;
        }
        checkYndNetwork(new YndNetwork([square]));
        expect(readYnd(writeYnd(new YndSquare(528, square.content)), { number: 528 }).content).toEqual(square.content);
      }),
    );
  });
});
