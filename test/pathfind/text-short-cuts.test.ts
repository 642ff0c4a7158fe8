// The short cuts for long exports, against the same rows in a spelling that rules them out.

import fc from "fast-check";
import { parsePathRows } from "pathpack";
import { expect, it } from "vitest";

async function outcomeOf(text) {
  try {
    const { buffers, labels } = await parsePathRows(text);
    const { offsets, targets, xBits, yBits, flags } = buffers;
    return { labels, columns: [offsets, targets, xBits, yBits, flags].map((column) => [...column]) };
  } catch (error) {
    return error.message;
  }
}

const mostly = (usual, ...others) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 20 }, fc.constantFrom(...others));
const target = fc.oneof(
  { arbitrary: fc.nat(), weight: 10 },
  { arbitrary: fc.nat(99), weight: 10 },
  fc.constantFrom("", "007", " 7", "7 ", "-1", "7x", "2147483648"),
);

it("a sheet's similar lines give their own targets, and an error its own line", async () => {
  const sheet = "buffer,element,target,x,y,flags\n0,0,5,-0.5,1,Leader\n0,1,6,-0.5,1,Leader\n0,2,7,-0.5,1,Leader\n";
  expect((await outcomeOf(sheet)).columns).toEqual([
    [0, 3],
    [5, 6, 7],
    Array(3).fill(0xbf000000),
    Array(3).fill(0x3f800000),
    Array(3).fill(0x40),
  ]);
  expect(await outcomeOf(`${sheet}0,3,x,-0.5,1,Leader\n`)).toContain("line 5");
});

it("a sheet reads the same with element and target exchanged", async () => {
  const row = fc.record({
    buffer: mostly(1, 2, 11, ""),
    step: mostly(1, 0, 2, -1),
    target,
    rest: mostly("0,1,,s1", "0,1,,s2", "0,1,,s11", "0.5,1,,s1", "0,1,Leader,s1", ",,,s1", ",,,", "0,1"),
    isBlank: mostly(false, true),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 8 }), async (rows) => {
      let element = -1;
      const cells = rows.map(({ buffer, step, target, rest, isBlank }) => {
        element += step;
        return isBlank ? [buffer, "", "", ",,,"] : [buffer, element, target, rest];
      });
      const lines = [["buffer", "element", "target", "x,y,flags,save"], ...cells];
      const exchanged = lines.map(([buffer, element, target, rest]) => [buffer, target, element, rest]);
      expect(await outcomeOf(`${lines.join("\n")}\n`)).toEqual(await outcomeOf(`${exchanged.join("\n")}\n`));
    }),
    { numRuns: 1000 },
  );
});

it("a JSON row reads the same with a space after the list's key", async () => {
  const element = fc
    .tuple(target, mostly("0,1", "1,0", "0,0.5", "0,11"), mostly("", '"Leader"'), mostly(",", "", ",,"))
    .map(([target, delta, flags, comma]) => `{"target":${target},"delta":[${delta}],"flags":[${flags}]}${comma}`);
  await fc.assert(
    fc.asyncProperty(fc.array(element, { maxLength: 6 }), mostly(/,$/, /$/), async (elements, ending) => {
      const list = `[${elements.join("").replace(ending, "")}]`;
      const [quick, plain] = [await outcomeOf(`{"elements":${list}}\n`), await outcomeOf(`{"elements": ${list}}\n`)];
      // An error quotes the line, with its space.
      expect(quick).toEqual(typeof plain === "string" ? expect.stringContaining(plain.split("(found")[0]) : plain);
    }),
    { numRuns: 1000 },
  );
});

it("a JSON row reads so with any one character of a record changed, too", async () => {
  const record = '{"target":5,"delta":[0,1],"flags":[]}';
  for (let at = 0; at < record.length; at++) {
    const list = `[${record},${record.slice(0, at)}q${record.slice(at + 1)}]`;
    const [quick, plain] = [await outcomeOf(`{"elements":${list}}\n`), await outcomeOf(`{"elements": ${list}}\n`)];
    expect(quick).toEqual(typeof plain === "string" ? expect.stringContaining(plain.split("(found")[0]) : plain);
  }
});
