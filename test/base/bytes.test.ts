import { expect, it } from "vitest";
import { equalBytes } from "../../src/base/bytes.js";
import { printableLines } from "../../src/base/wording.js";

it.each([5, 131])("sees a difference at each of %i bytes", (length) => {
  const bytes = new Uint8Array(length + 1).subarray(1);
  expect(equalBytes(bytes, bytes.slice())).toBe(true);
  expect([...bytes.keys()].filter((at) => equalBytes(bytes, bytes.with(at, 1)))).toEqual([]);
});

it("escapes a line break or a control character inside any of several lines", () => {
  expect(printableLines(["a", "", "b"])).toBe("a\n\nb\n");
  expect(printableLines(["a\nb", "c"])).toBe("a\\u000ab\nc\n");
  expect(printableLines(["é", "\x1b"])).toBe("é\n\\u001b\n");
});
