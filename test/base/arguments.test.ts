import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { bytesOf, checkArgument, checkMembers, checkOptions, listOf } from "../../src/base/arguments.js";
import { didYouMean, nearestNames } from "../../src/base/nearest.js";

it("takes bytes in every usual form, and only the part that a view covers", () => {
  const { buffer } = Uint8Array.of(9, 1, 2, 255, 9);
  const forms = [
    new Uint8Array(buffer, 1, 3),
    new Int8Array(buffer, 1, 3),
    new DataView(buffer, 1, 3),
    Buffer.from(buffer, 1, 3),
    buffer.slice(1, 4),
    [1, 2, 255],
    runInNewContext("Uint8Array.of(1, 2, 255).buffer"),
  ];
  for (const form of forms) expect(bytesOf(form)).toStrictEqual(Uint8Array.of(1, 2, 255));
});

it.each([[undefined], [null], [3], ["0102"], [{}], [[256]], [[1n]], [new Uint32Array(1)]])(
  "%o is not bytes",
  (value) => {
    expect(() => bytesOf(value)).toThrow("this is not bytes");
  },
);

it("refuses an unknown option with the nearest name, and a wrong value with its place", () => {
  const shape = { entities: "iterable", owner: ["car", "train"] } as const;
  checkOptions(undefined, shape);
  checkOptions({ entities: new Set([1]), owner: undefined }, shape);
  expect(() => checkOptions({ entity: 4 }, shape, "select")).toThrow(
    'select: there is no option "entity"; did you mean entities?',
  );
  expect(() => checkOptions({ owner: "bus" }, shape)).toThrow(
    'options.owner: this argument is wrong (expected one of car, train, found "bus")',
  );
  expect(() => checkOptions(null, shape)).toThrow("expected an object, found null");
  for (const keyless of [new Set([770]), new Map([["entities", [770]]]), [], Promise.resolve({})]) {
    expect(() => checkOptions(keyless, shape)).toThrow("expected an object with named options");
  }
});

it("checks lists, classes and objects that are handed back", () => {
  expect(listOf(new Set([1, 2]), "count", "rows")).toEqual([1, 2]);
  expect(() => listOf([1, -1], "count", "rows")).toThrow("rows[1]: ");
  expect(() => listOf("12", "any", "rows")).toThrow("expected a list");
  expect(() => checkArgument(Object.create(null), Map, "map")).toThrow("an instance of Map, found an object");
  expect(() => checkMembers(Promise.resolve(), { size: "count" }, "a save", "save")).toThrow("await it first");
});

it("names what a slip is near to, and nothing where nothing is near", () => {
  const names = ["CarLane", "CarCurrentLane", "Curve", "PathElement", "stuck"];
  expect(nearestNames("carlane", names)).toEqual(["CarLane"]);
  expect(nearestNames("PathElemnet", names)).toEqual(["PathElement"]);
  expect(nearestNames("Current", names.slice(0, 2))).toEqual(["CarCurrentLane"]);
  expect(nearestNames("zebra", names)).toEqual([]);
  expect(didYouMean("zebra", ["a", "b"])).toBe("the choices are a, b");
});
