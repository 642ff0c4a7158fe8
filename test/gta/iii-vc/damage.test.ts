import fc from "fast-check";
import { PathpackError } from "pathpack";
import {
  buildGroupWorld,
  checkGroupWorld,
  groupsFromText,
  groupsToCsv,
  groupsToJson,
  readPathSections,
  writePathSections,
} from "pathpack/gta";
import { expect, it } from "vitest";
import { IDE, IPL, latin1, textOf, VC, valuesOf } from "./support.js";

const PIECES = [
  "",
  "\n",
  "\r",
  ",",
  "#",
  ";",
  "//",
  "-",
  ".",
  "9",
  "e9",
  "x",
  "\xe9",
  '"',
  "}",
  "[",
  "\nend\n",
  "\npath\n",
];

function damaged(text) {
  const cut = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(12), fc.constantFrom(...PIECES));
  return fc
    .array(cut, { minLength: 1, maxLength: 3 })
    .map((cuts) =>
      cuts.reduce((result, [at, length, piece]) => result.slice(0, at) + piece + result.slice(at + length), text),
    );
}

function orRefusal(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof PathpackError)) throw error;
  }
}

it.each([VC, IDE, IPL])("damaged map text is checked, and comes back unchanged (%#)", (path) => {
  const others = path === VC ? [] : [readPathSections(textOf(path === IDE ? IPL : IDE))];
  fc.assert(
    fc.property(damaged(textOf(path)), (text) => {
      const file = readPathSections(latin1(text), { recover: true });
      expect(latin1(text).equals(writePathSections(file))).toBe(true);
      orRefusal(() => checkGroupWorld(buildGroupWorld([file, ...others])));
      const [{ groups }] = groupsFromText(groupsToJson({ game: file.game ?? "vc", files: [file] })).files;
      expect(groups).toEqual(valuesOf(file.groups));
    }),
    { numRuns: 100 },
  );
});

it.each([groupsToJson, groupsToCsv])("a damaged export is read or refused with our own error (%#)", (write) => {
  const text = [...write({ game: "iii", files: [readPathSections(textOf(IDE))] })].join("");
  fc.assert(fc.property(damaged(text), (input) => orRefusal(() => groupsFromText(input))));
});
