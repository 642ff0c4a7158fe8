import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { fromHex } from "../../src/base/bytes.js";
import { toHex } from "../../src/base/wording.js";
import { loadCatalogue } from "../../src/layout/catalogue/load.js";
import { checkLayout, fromBinary, readValue, toBinary } from "../../src/layout/index.js";
import { kindByteOf, strideOf } from "../../src/layout/resolve.js";
import { Context } from "../../src/serialization/context.js";
import { TracingReader, tracedValue } from "../../src/serialization/tracing-reader.js";
import { FORMAT_TAGS } from "../../src/serialization/version-data.js";
import { describeWithData, outsideData } from "../support/outside-data.js";

let byName;
beforeAll(async () => {
  byName = new Map((await loadCatalogue()).layouts.map((layout) => [layout.name, layout]));
});

it("holds only valid layouts, and no place in any source", () => {
  for (const layout of byName.values()) checkLayout(layout);
  expect([...byName.values()].filter(({ kind }) => kind !== "system")).toHaveLength(741 + 1);
  expect(JSON.stringify([...byName.values()])).not.toContain('"file":');
});

it("has the game's systems, with a prefab's hash behind its tag", () => {
  expect([...byName.values()].filter(({ kind }) => kind === "system")).toHaveLength(40);
  expect(fromBinary(byName.get("Game.Simulation.SimulationSystem"), fromHex("07000000"))).toEqual({ frameIndex: 7 });
  // One id and no missing one: the type "A", the name "b", and then the hash.
  const ids = "01000000 00000000 0100000041 0100000062";
  const listed = (hex, formatTags) =>
    Object.values(fromBinary(byName.get("Game.Prefabs.PrefabSystem"), fromHex(hex), { formatTags }))[2];
  expect(listed(ids, [])).toMatchObject([{ type: "A", name: "b" }]);
  expect(listed(`${ids} 01000000 02000000 03000000 04000000`, ["PrefabIDHash"])).toEqual([
    { type: "A", name: "b", hash: { x: 1, y: 2, z: 3, w: 4 } },
  ]);
});

describeWithData("against what the game's own code read", () => {
  const lines = () =>
    readFileSync(outsideData("cs2/game-components.txt"), "utf8")
      .split("\n")
      .filter((line) => line && !line.startsWith("#"))
      .map((line) => line.trim().split(" "));

  it("has the kind and stride of every type", () => {
    const types = lines().filter(([word]) => word === "type");
    expect(types).toHaveLength(741);
    const ours = types.map(([word, name]) => {
      const layout = byName.get(name);
      return [word, name, kindByteOf(layout), strideOf(layout, new Context())].filter(Boolean).map(String);
    });
    expect(ours).toEqual(types);
  });

  it("reads every record to its length and values, and writes it back", () => {
    const records = lines().filter(([word]) => word !== "type");
    expect(records).toHaveLength(1996);
    for (const [name, version, tags, hex, , ...values] of records) {
      const options = { version: BigInt(version), formatTags: FORMAT_TAGS.slice(0, Number(tags)) };
      const [layout, bytes] = [byName.get(name), fromHex(hex)];
      const reader = new TracingReader(bytes, options);
      readValue(layout, reader);
      const comparable = (type, text) => {
        if (type === "bool") return `bool:${text === "true" || text === "1"}`;
        return `${type}:${type === "f32" ? Math.fround(Number(text)) : type === "f64" ? Number(text) : text}`;
      };
      // A double is moved as its bits.
      const read = reader.fields.map((field, index) =>
        values[index]?.startsWith("f64")
          ? comparable("f64", Buffer.from(field.bytes).readDoubleLE())
          : comparable(field.type, tracedValue(field)),
      );
      expect(read, `${name} ${hex}`).toEqual(values.map((value) => comparable(...value.split(":"))));
      expect(toHex(toBinary(layout, fromBinary(layout, bytes, options), options)), name).toBe(toHex(bytes));
    }
  });
});
