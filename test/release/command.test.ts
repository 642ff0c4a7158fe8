import { expect, test } from "vitest";
import { flagsIn, keysIn, missing, pinned, run } from "./support.js";

test.each(Object.entries(pinned("flags.json")))("%s lists its released flags", (line, released) => {
  expect(missing(released, flagsIn(run(line).stdout))).toEqual([]);
});

test.each(Object.entries(pinned("keys.json")))("%s prints its released keys", (line, released) => {
  const { status, stdout, stderr } = run(line);
  expect([0, 1], stderr).toContain(status);
  expect(missing(released, keysIn(line, stdout))).toEqual([]);
});
