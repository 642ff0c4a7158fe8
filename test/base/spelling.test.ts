import { expect, it } from "vitest";
import { speltAlike } from "../../src/base/spelling.js";

const NAMES = [
  "Königstraße",
  "Rue de l’Église",
  "Łódź Way",
  "Søndergade",
  "İstiklal",
  "ガス通り",
  "カス通り",
  "Poet Lane",
];

it.each([
  ["Konigstrasse", [0]],
  ["KOENIGSTRASSE", [0]],
  ["Ko\u0308nigstraße", [0]],
  [" rue de  l'eglise", [1]],
  ["lodz way", [2]],
  ["Sondergade", [3]],
  ["Soendergade", [3]],
  ["istiklal", [4]],
  ["ガス通り", [5]],
  ["Pot Lane", []],
])("takes %j for the names that differ only in how they are typed", (typed, found) => {
  expect(speltAlike(typed, NAMES)).toEqual(found);
});
