import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { PathElement, Version } from "pathpack";
import {
  checkSerializable,
  entityNumber,
  exactConsumptionProperty,
  float,
  pathElement,
  roundTripProperty,
  truncationProperty,
} from "pathpack/fuzz";
import { describe, expect, it, onTestFinished } from "vitest";
import { projectFile, scratchFolder } from "../support/command.js";

const FIRST = Version.taxiDispatchCenter;
const SECOND = Version.pathfindState;
const from = (gate) => (version) => version >= gate;
const always = () => true;
const never = () => false;

const WRITE = {
  road: (value, writer) => writer.writeEntity(value.road),
  price: (value, writer) => writer.writeFloat(value.price),
  name: (value, writer) => writer.writeString(value.name),
  lanes: (value, writer) => writer.writeInt32(value.lanes),
};
const READ = { road: "readEntity", price: "readFloat", name: "readString", lanes: "readInt32" };
const writing =
  (...keys) =>
  (value, writer) => {
    for (const key of keys) WRITE[key](value, writer);
  };

const WRITERS = [
  { before: SECOND, write: writing("road", "price", "name"), loadsAs: { lanes: 1 } },
  { before: FIRST, write: writing("road", "name"), loadsAs: { price: 0, lanes: 1 } },
];
const SAVED = [
  { version: FIRST, bytes: "07000000 0000003f 01000000 41", loadsAs: { road: 7, price: 0.5, name: "A", lanes: 1 } },
];

/** A toll booth that gained `price` at the first gate and `lanes` at the second. */
function booth(gates = {}, { older = WRITERS, writes = Object.keys(WRITE), reads = Object.keys(READ) } = {}) {
  const present = { road: always, price: from(FIRST), name: always, lanes: from(SECOND), ...gates };
  class Booth {
    road = -1;
    price = 0;
    name = "";
    lanes = 1;
    serialize(writer) {
      writing(...writes)(this, writer);
    }
    deserialize(reader) {
      for (const key of reads) if (present[key](reader.context.version, reader)) this[key] = reader[READ[key]](key);
    }
  }
  return {
    create: () => new Booth(),
    values: { road: entityNumber, price: float, name: fc.string(), lanes: fc.nat(8) },
    older,
  };
}

const lenient = booth({ lanes: (version, reader) => version >= SECOND && reader.remaining > 0 });
const noLoadsAs = { before: SECOND, write: WRITERS[0].write };
const dated = { create: () => Object.assign(booth().create(), { built: new Date(0) }), values: { built: fc.date() } };
const swapped = booth({}, { reads: ["lanes", "price", "name", "road"] });

it.each([[WRITERS], [SAVED], [[]]])("a correct type passes, case %#", (older) => {
  expect(() => checkSerializable(booth({}, { older }))).not.toThrow();
});

it.each([
  ["a field is written but not read: lanes;", booth({ lanes: never })],
  ["a field is written but not read: price;", booth({ price: never })],
  ["a field is written but not read: name;", booth({ name: never }, { older: [] })],
  ["a gate is on the wrong side: lanes;", booth({ lanes: (version) => version < SECOND })],
  ["a gate is on the wrong side: lanes;", booth({ lanes: (version) => version < SECOND }, { older: [] })],
  ["a gate is on the wrong side: price;", booth({ price: (version) => version < FIRST })],
  ["a gate is on the wrong side: lanes;", booth({ lanes: (version) => version > SECOND })],
  ["a gate is on the wrong side: price;", booth({ price: (version) => version > FIRST })],
  ["a gate is on the wrong side: price;", booth({ price: (version) => version > FIRST }, { older: SAVED })],
  ["a gate is on the wrong side: lanes;", booth({ lanes: from(FIRST) })],
  ["a field was added with no gate: lanes;", booth({ lanes: always })],
  ["a field was added with no gate: lanes;", booth({ lanes: always }, { older: SAVED })],
  ["a field was added with no gate: price;", booth({ price: always })],
  ["a field is read but not written: lanes;", booth({}, { writes: ["road", "price", "name"] })],
  ["a field is not saved: lanes;", booth({ lanes: never }, { writes: ["road", "price", "name"] })],
  ["a field that the old layout lacks is not in its loadsAs: lanes;", booth({}, { older: [noLoadsAs] })],
  ["a field is not saved: built;", { ...booth({}, { older: [] }), ...dated }],
  ["the fields are read in another order", swapped],
  ["data that is cut short is accepted", lenient],
])("case %# is named: %s", (mistake, subject) => {
  for (let seed = 0; seed < Number(process.env.PATHPACK_SWEEP ?? 3); seed++) {
    expect(() => checkSerializable(subject, { seed, runs: 50 })).toThrow(new RegExp(`^${mistake}`));
  }
});

it("PathElement passes, given what it loses", () => {
  const unsigned = (bits) => (bits === 0x80000000 ? 0 : bits);
  const loadsAs = ({ xBits, yBits }) => ({ xBits: unsigned(xBits), yBits: unsigned(yBits) });
  const subject = { create: () => new PathElement(), values: pathElement };
  const old = {
    before: FIRST,
    write: (element, writer) => element.serializeVersioned(writer, true),
    loadsAs: (element) => ({ ...loadsAs(element), flags: 0 }),
  };
  expect(() => checkSerializable({ ...subject, loadsAs, older: [old] })).not.toThrow();
  expect(() => checkSerializable(subject, { runs: 2000 })).toThrow("comes back as 0, not 2147483648");
});

it("a private field that is lost shows in the bytes", () => {
  class Secret {
    #value;
    constructor(value = 0) {
      this.#value = value;
    }
    serialize(writer) {
      writer.writeInt32(this.#value);
    }
    deserialize(reader) {
      reader.readInt32();
    }
  }
  const values = fc.nat().map((value) => new Secret(value));
  expect(() => checkSerializable({ create: () => new Secret(), values })).toThrow(
    /^a private field is not restored; the loaded value writes 00000000/,
  );
});

describe.each([
  ["round trip", roundTripProperty, swapped],
  ["exact consumption", exactConsumptionProperty, booth({ lanes: never })],
  ["truncation", truncationProperty, lenient],
])("the %s property", (_, property, broken) => {
  it("tells a correct type from a broken one", () => {
    expect([booth(), broken].map((subject) => fc.check(property(subject)).failed)).toEqual([false, true]);
  });
});

describe("a class with its own version number", () => {
  function versioned(hasLanes, older) {
    class Booth {
      price = 0;
      lanes = 1;
      serialize(writer) {
        writer.writeByte(2);
        writing("price", "lanes")(this, writer);
      }
      deserialize(reader) {
        const version = reader.readByte();
        this.price = reader.readFloat("price");
        if (hasLanes(version)) this.lanes = reader.readInt32("lanes");
      }
    }
    return { create: () => new Booth(), values: { price: float, lanes: fc.nat(8) }, older: [older] };
  }
  function write(value, writer) {
    writer.writeByte(1);
    writer.writeFloat(value.price);
  }

  describe.each([
    ["a writer", { write, loadsAs: { lanes: 1 } }],
    ["bytes", { bytes: "01 0000003f", loadsAs: { price: 0.5, lanes: 1 } }],
  ])("with an older form as %s and no game version", (_, older) => {
    it("passes when it is correct", () => {
      expect(() => checkSerializable(versioned((version) => version >= 2, older))).not.toThrow();
    });

    it.each([
      ["a gate is on the wrong side of the record's own version: lanes;", (version) => version >= 1],
      ["a gate is on the wrong side of the record's own version: lanes;", (version) => version > 2],
      ["a field was added with no gate: lanes;", always],
      ["a field is written but not read: lanes;", never],
    ])("case %# is named: %s", (mistake, hasLanes) => {
      expect(() => checkSerializable(versioned(hasLanes, older), { seed: 1 })).toThrow(new RegExp(`^${mistake}`));
    });
  });

  it("does not take a misspelt gate for no gate", () => {
    expect(() => checkSerializable(versioned(always, { write, befor: FIRST }))).toThrow(/before/);
  });
});

describe("fast-check's global settings", () => {
  it.each([{ interruptAfterTimeLimit: 0 }, { skipAllAfterTimeLimit: 0 }, { path: "5000" }, { examples: [[1]] }])(
    "%o neither passes a faulty class nor fails a correct one",
    (settings) => {
      const before = fc.readConfigureGlobal();
      onTestFinished(() => fc.configureGlobal(before));
      fc.configureGlobal({ ...before, ...settings });
      expect(() => checkSerializable(swapped)).toThrow("the fields are read in another order");
      expect(() => checkSerializable(booth(), { runs: 20 })).not.toThrow();
    },
  );

  it.each([
    ["module", 'import fc from "fast-check";'],
    ["commonjs", 'const fc = require("fast-check");'],
  ])("give the seed, also in a project's own copy (%s)", (type, load) => {
    const project = scratchFolder();
    for (const name of ["fast-check", "pure-rand"]) {
      cpSync(projectFile(`node_modules/${name}`), join(project, "node_modules", name), {
        recursive: true,
        dereference: true,
      });
    }
    const script = `${load}
      fc.configureGlobal({ seed: 4711 });
      const create = () => ({ a: 0, serialize(writer) { writer.writeInt32(this.a); }, deserialize() {} });
      import(${JSON.stringify(pathToFileURL(projectFile("dist/fuzz/index.js")))}).then((pathpack) =>
        pathpack.checkSerializable({ create, values: { a: fc.nat() } }));`;
    const { stderr } = spawnSync(process.execPath, [`--input-type=${type}`], { cwd: project, input: script });
    expect(String(stderr)).toContain("; seed 4711");
  });
});

describe("an object literal", () => {
  const create = () => ({
    count: 0,
    serialize(writer) {
      writer.writeInt32(this.count);
    },
    deserialize(reader) {
      this.count = reader.readInt32();
    },
  });

  it("passes, though each has methods of its own", () => {
    expect(() => checkSerializable({ create, values: { count: fc.nat() } })).not.toThrow();
  });

  it.each([
    ["values.count", { values: { count: 5 } }],
    ["loadsAs", { loadsAs: "count" }],
    ["older[0].loadsAs", { older: [{ bytes: "00000000" }] }],
  ])("with a wrong %s is refused", (path, wrong) => {
    expect(() => checkSerializable({ create, values: { count: fc.nat() }, ...wrong })).toThrow(
      expect.objectContaining({ code: "usage", path }),
    );
  });
});
