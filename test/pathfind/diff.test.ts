import { diffPathBuffers, diffPathInformation, PathBuffers, PathElement, PathInformation } from "pathpack";
import { expect, it } from "vitest";

const diff = (a, b) => [...diffPathBuffers(PathBuffers.from(a), PathBuffers.from(b))];
const pathOf = (targets) => [...targets].map((target) => new PathElement(Number(target), [0, 1]));

it.each([
  ["123", "123", []],
  ["123", "1923", ["added 1"]],
  ["123", "9123", ["added 0"]],
  ["123", "12389", ["added 3", "added 4"]],
  ["1234", "14", ["removed 1", "removed 2"]],
  ["11", "111", ["added 2"]],
  ["111", "11", ["removed 2"]],
  ["", "1", ["added 0"]],
  ["12345", "18395", ["changed 1", "changed 3"]],
  ["123", "1893", ["changed 1", "added 2"]],
])("targets %j against %j", (a, b, expected) => {
  expect(diff([pathOf(a)], [pathOf(b)]).map(({ kind, element }) => `${kind} ${element}`)).toEqual(expected);
});

it.each([
  [new PathElement(null, [0, 1]), "target 5 -> none"],
  [new PathElement(5, [0.5, 1]), "x 0 -> 0.5"],
  [new PathElement(5, [-0, -1]), "y 1 -> -1"],
  [new PathElement(5, [0, -0], 0x42), "y 1 -> 0, flags none -> PathStart|Leader"],
  [new PathElement(5, [0, 1], 1), "flags none -> Secondary"],
])("names only the fields that changed: %#", (element, changes) => {
  expect(diff([[], pathOf("5")], [[], [element]])).toEqual([
    { kind: "changed", buffer: 1, element: 0, message: `buffer 1, element 0: ${changes}` },
  ]);
});

it("takes -0 as 0, and compares NaNs by their bits", () => {
  const path = (xBits, yBits) => [[PathElement.fromBits(5, xBits, yBits)]];
  expect(diff(path(0, 0x7fc00000), path(0x80000000, 0x7fc00000))).toEqual([]);
  expect(diff(path(0, 0x7fc00000), path(0, 0x7fc00001))).toHaveLength(1);
});

it("shows the element or the path that only one side has", () => {
  const [short, long] = [[pathOf("1")], [pathOf("12"), pathOf("345")]];
  for (const [kind, differences] of Object.entries({ added: diff(short, long), removed: diff(long, short) })) {
    expect(differences).toEqual([
      { kind, buffer: 0, element: 1, message: `buffer 0, element 1: ${kind} (target 2, x 0, y 1, flags none)` },
      { kind, buffer: 1, message: `buffer 1: ${kind} a path of 3 elements` },
    ]);
  }
});

it("compares PathInformation records by position", () => {
  const plain = new PathInformation({ origin: 3 });
  const full = new PathInformation({ destination: 4, distance: 1.5, duration: 2, totalCost: 3, methods: 6, state: 3 });
  const changes =
    "origin 3 -> none, destination none -> 4, distance 0 -> 1.5, duration 0 -> 2, totalCost 0 -> 3, methods none -> Road|Parking, state none -> Pending|Failed";
  const fields = "origin 3, destination none, distance 0, duration 0, totalCost 0, methods none, state none";
  expect([...diffPathInformation([plain, plain], [plain, full, plain])]).toEqual([
    { kind: "changed", record: 1, message: `record 1: ${changes}` },
    { kind: "added", record: 2, message: `record 2: added record (${fields})` },
  ]);
  expect([...diffPathInformation([plain], [])]).toMatchObject([{ kind: "removed", record: 0 }]);
});

it("tells live entities apart", () => {
  const from = (index, version) => [new PathInformation({ origin: { index, version } })];
  expect([...diffPathInformation(from(1, 1), from(1, 1))]).toEqual([]);
  expect([...diffPathInformation(from(1, 1), from(1, 2))]).toMatchObject([
    { message: "record 0: origin Entity(1:1) -> Entity(1:2)" },
  ]);
});
