import {
  BinaryWriter,
  complementFlags,
  decodePathInformation,
  deserialize,
  encodePathInformation,
  fromHex,
  PathElement,
  PathElementFlags,
  PathFlags,
  PathInformation,
  PathInformations,
  PathNode,
  PathOwner,
  pathElementFlagSet,
  pathFlagSet,
  pathMethodSet,
  routeToElements,
  serialize,
  toHex,
  Version,
  writePathBuffer,
} from "pathpack";
import { justBefore } from "pathpack/fuzz";
import { describe, expect, it } from "vitest";
import { CODECS, errorOf } from "../support/codecs.js";

describe("PathElement", () => {
  it.each([
    [[0, 1], "10"],
    [[-0, 0], "00"],
    [[1, 0.5], "210000003f"],
    [[0.75, 0.125], "220000403f0000003e"],
    [[1 + 1e-12, 1e-60], "01"],
    [{ x: Infinity, y: 1 }, "120000807f"],
  ])("packs the delta %o as %s", (delta, hex) => {
    expect(toHex(serialize(new PathElement(300, delta, PathElementFlags.Leader)))).toBe(`2c010000${hex}40`);
  });

  it("always writes the flags, and reads them only from taxiDispatchCenter on", () => {
    const version = justBefore(Version.taxiDispatchCenter);
    expect(toHex(serialize(new PathElement(1, [0, 1], 2), { version }))).toBe("010000001002");
    expect(deserialize(fromHex("0100000010"), new PathElement(9, [1, 0], 2), { version })).toEqual(
      new PathElement(1, [0, 1]),
    );
    expect(deserialize(fromHex("010000001002"), new PathElement(), { version: Version.taxiDispatchCenter }).flags).toBe(
      2,
    );
  });

  it("refuses each delta code from 3 on, in either half, unless it is lenient", () => {
    for (let code = 3; code < 16; code++) {
      for (const codes of [code, code << 4]) {
        const bytes = Uint8Array.of(5, 0, 0, 0, codes, 0);
        expect(errorOf(() => deserialize(bytes, new PathElement())).code).toBe("bad-delta-code");
        for (const { decode } of CODECS) {
          expect(errorOf(() => decode(bytes, { framing: "elements" })).code).toBe("bad-delta-code");
          expect(decode(bytes, { framing: "elements", lenient: true })).toEqual([[new PathElement(5, [0, 0])]]);
        }
      }
    }
  });

  it("is written in the old layout only if it has no flags to lose", () => {
    const writer = new BinaryWriter({ version: "marriages" });
    const [plain, flagged] = [new PathElement(1, [0, 1]), new PathElement(2, [0, 1], 2)];
    plain.serializeVersioned(writer);
    expect(errorOf(() => flagged.serializeVersioned(writer))).toMatchObject({ code: "loss", offset: 5 });
    expect(toHex(writer.toBytes())).toBe("0100000010");
    expect(errorOf(() => writePathBuffer(writer, [plain, flagged]))).toMatchObject({
      code: "loss",
      path: "elements[1]",
    });
  });

  it("has no target and no flags by default", () => {
    expect(new PathElement(null, [0.5, 1])).toMatchObject({ target: -1, delta: { x: 0.5, y: 1 }, flags: 0 });
  });
});

describe("flags", () => {
  it("complements within the byte", () => {
    expect([0x41, 0xff, 0].map(complementFlags)).toEqual([0xbe, 0, 0xff]);
  });

  it.each([
    [pathElementFlagSet, 0xff, "Secondary PathStart Action Return Reverse WaitPosition Leader Hangaround"],
    [
      pathFlagSet,
      0xffff,
      "Pending Failed Obsolete Scheduled Append Updated Stuck WantsEvent AddDestination Debug Divert DivertObsolete CachedObsolete 0xe000",
    ],
    [
      pathMethodSet,
      0xffff,
      "Pedestrian Road Parking PublicTransportDay Track Taxi CargoTransport CargoLoading Flying PublicTransportNight Boarding Offroad SpecialParking MediumRoad Bicycle BicycleParking",
    ],
  ])("names the bits of set %# both ways", (set, all, names) => {
    expect(set.names(all).join(" ")).toBe(names);
    expect(set.parse(names.toLowerCase())).toBe(all);
    for (const [bit, name] of names.split(" ").entries())
      if (name !== "0xe000") expect(set.parse([name])).toBe(1 << bit);
    expect(errorOf(() => set.parse(all + 1)).code).toBe("out-of-range");
  });
});

it("PathOwner keeps Pending", () => {
  const owner = deserialize(fromHex("03000000 0110"), new PathOwner());
  expect(owner).toEqual(new PathOwner(3, PathFlags.Pending | PathFlags.CachedObsolete));
  expect(toHex(serialize(owner))).toBe("030000000110");
});

describe("PathInformation", () => {
  const fields = { origin: 1, destination: -1, distance: 2, duration: 0.5, totalCost: 1, methods: 0x8002, state: 4 };
  const bytes = fromHex("01000000 ffffffff 00000040 0000003f 0000803f 0280 0400");

  it.each([
    [justBefore(Version.totalPathfindCost), 16, { totalCost: 0, methods: 0, state: 0 }],
    [Version.totalPathfindCost, 20, { methods: 0, state: 0 }],
    [justBefore(Version.usedPathfindMethods), 20, { methods: 0, state: 0 }],
    [Version.usedPathfindMethods, 22, { state: 0 }],
    [justBefore(Version.pathfindState), 22, { state: 0 }],
    [Version.pathfindState, 24, {}],
  ])("in %s takes %i bytes", (version, size, absent) => {
    const record = new PathInformation(fields);
    expect(PathInformation.sizeIn(version)).toBe(size);
    expect(encodePathInformation([record], { version, allowLoss: true })).toEqual(bytes.slice(0, size));
    expect(decodePathInformation(bytes.slice(0, size), { version })).toEqual([
      new PathInformation({ ...fields, ...absent }),
    ]);
    expect(record.lostIn(version)).toEqual(Object.keys(absent));
    expect(serialize(record, { version })).toEqual(bytes);
  });

  it("has no gates as PathInformations", () => {
    const options = { version: Version.taxiDispatchCenter };
    expect(deserialize(bytes, new PathInformations(), options)).toMatchObject(fields);
    expect(encodePathInformation([new PathInformations(fields)], options)).toEqual(bytes);
    expect([PathInformations.sizeIn(), new PathInformations(fields).lostIn()]).toEqual([24, []]);
  });

  it("refuses an unknown framing", () => {
    expect(errorOf(() => encodePathInformation([], { framing: "blocks" })).code).toBe("usage");
    expect(errorOf(() => decodePathInformation(bytes, { framing: "blocks" })).code).toBe("usage");
  });

  it("names the record that fails", () => {
    const records = [new PathInformation(), new PathInformation({ methods: 2 ** 16 })];
    expect(errorOf(() => encodePathInformation(records)).path).toBe("records[1].methods");
    expect(errorOf(() => decodePathInformation(new Uint8Array(29))).path).toBe("records[1].destination");
  });

  it("fills its block, and nothing follows that", () => {
    const block = Uint8Array.of(24, 0, 0, 0, ...bytes);
    const options = { framing: "block" };
    expect(encodePathInformation([new PathInformation(fields)], options)).toEqual(block);
    expect(errorOf(() => decodePathInformation(Uint8Array.of(...block, 0), options)).code).toBe("left-over");
  });
});

it("PathNode packs its fields", () => {
  const fields = { laneIndex: 2, segmentIndex: 3, curvePosition: 1, secondary: true };
  expect(toHex(serialize(PathNode.of(9, fields)))).toBe("090000000203ffff");
  expect(deserialize(fromHex("090000000203ffff"), new PathNode())).toMatchObject({ owner: 9, ...fields });
  expect(PathNode.of(9, { curvePosition: 0.25 })).toMatchObject({ key: 0x20000000, secondary: false });
  expect(errorOf(() => PathNode.of(9, { laneIndex: 256 })).path).toBe("laneIndex");
  expect(errorOf(() => PathNode.of(9, { laneIndex: 0.5 })).path).toBe("laneIndex");
  expect(errorOf(() => PathNode.of(9, { segmentIndex: -1 })).path).toBe("segmentIndex");
});

it("a route becomes a path that starts once, with each link's direction as its delta", () => {
  const steps = [
    { link: 7, forward: true },
    { link: 3, forward: false },
  ];
  expect(routeToElements({ steps })).toEqual([new PathElement(7, [0, 1], 2), new PathElement(3, [1, 0], 0)]);
});
