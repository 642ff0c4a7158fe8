import { checkSave, openSave, patchSave, readComponent, saveToBytes, writeComponent } from "pathpack/save";
import { describe, expect, it } from "vitest";
import { buildStream, cars, HEADERS, hex, i32, join, refusal, THREE_PATHS } from "./build.js";

class Narrow {
  value = 0;
  serialize(writer) {
    writer.writeByte(this.value);
  }
  deserialize(reader) {
    this.value = reader.readByte("value");
  }
}

class Wide extends Narrow {
  serialize(writer) {
    writer.writeUInt16(this.value);
  }
  deserialize(reader) {
    this.value = reader.readUInt16("value");
  }
}

const header = HEADERS["untagged and raw"];
const streamWith = (kind, content) =>
  buildStream(
    [
      {
        count: 3,
        components: [
          ["Before", 2, hex("aabbcc")],
          ["Mod.Toll", kind, hex(content)],
          ["After", 2, hex("ddeeff")],
        ],
      },
    ],
    { header },
  );
const widened = (rows) =>
  rows.map((row) => ({ ...row, values: row.values.map((old) => Object.assign(new Wide(), old)) }));

describe("a mod's component is rewritten in a new layout", () => {
  it.each([
    ["a record", 2, "05 06 07", "0500 0600 0700"],
    ["an enableable record", 18, "f5 05 07", "f5 0500 0700"],
    ["a buffer", 4, "02000000 05 06 00000000 01000000 07", "02000000 0500 0600 00000000 01000000 0700"],
    ["an enableable buffer", 20, "02 01000000 07", "02 01000000 0700"],
    ["a shared value", 8, "05 02000000 07 01000000", "0500 02000000 0700 01000000"],
    ["a filtered record", 34, "05 01 01", "05 01 01 f9 00 00"],
    [
      "a filtered buffer",
      36,
      "02 fe 01 ff 0000 000000 000000 05 01 01",
      "02 fe 01 ff 0000 000000 000000 05 01 01 f9 00 00",
    ],
    ["a tag", 17, "05", "05"],
  ])("%s", async (_, kind, before, after) => {
    const save = await openSave(streamWith(kind, before));
    const rows = await readComponent(save, "Mod.Toll", () => new Narrow(), { stride: 1 });
    const edited = await writeComponent(save, "Mod.Toll", widened(rows), () => new Wide(), { stride: 2 });
    expect(await saveToBytes(edited)).toEqual(streamWith(kind, after));
  });
});

it("reports the row and offset at which a wrong layout fails", async () => {
  const error = await refusal(readComponent(await openSave(streamWith(2, "050607")), "Mod.Toll", () => new Wide()));
  expect(error).toMatchObject({ row: 1, entity: 1, offset: 2, path: "value", within: "Mod.Toll in archetype 0" });
});

it("refuses rows that would garble the block", async () => {
  const save = await openSave(streamWith(2, "050607"));
  const rows = await readComponent(save, "Mod.Toll", () => new Narrow());
  const reasonFor = async (given) =>
    (await refusal(writeComponent(save, "Mod.Toll", given, () => new Narrow()))).reason;
  expect(await reasonFor(widened(rows))).toBe("deserialize does not read what serialize wrote");
  expect(await reasonFor(rows.slice(1))).toBe("every entity with Mod.Toll needs a row");
  expect(await reasonFor([...rows, { ...rows[0], entity: 9 }])).toBe("this entity has no Mod.Toll");
  expect(await reasonFor(rows.map((row) => ({ ...row, values: [] })))).toBe(
    "the row does not fit the component's kind",
  );
});

describe("a path component of an unexpected size", () => {
  const open = () => openSave(buildStream([cars(["Game.Pathfind.PathOwner", 2, new Uint8Array(24)])]));

  it("is an error finding beside the others", async () => {
    expect(await checkSave(await open())).toMatchObject([
      { rule: "size-mismatch", severity: "error", component: "Game.Pathfind.PathOwner" },
      { rule: "target-out-of-range", entity: 0, element: 0 },
      { rule: "target-out-of-range", entity: 0, element: 1 },
      { rule: "target-out-of-range", entity: 0, element: 2 },
      { rule: "missing-target", entity: 2, element: 0 },
    ]);
  });

  it("blocks edits that it would be needed to check", async () => {
    expect((await refusal(patchSave(await open(), { repath: true }))).reason).toContain("PathOwner cannot be read");
  });
});

it("queues a segment inside the one system buffer of a pre-release save", async () => {
  const segments = {
    count: 3,
    components: [
      ["Game.Routes.Segment", 1],
      ["Game.Pathfind.PathElement", 4, THREE_PATHS],
    ],
  };
  const stream = (queue) =>
    buildStream([segments], {
      header: HEADERS["pre-release"],
      systems: { First: hex("0102"), "Game.Routes.RoutePathSystem": queue, Last: hex("03") },
    });
  const { save } = await patchSave(await openSave(stream(i32(1, 2))), { select: { entities: [0, 2] }, repath: true });
  expect(await saveToBytes(save)).toEqual(stream(join(i32(2, 2, 0))));
});
