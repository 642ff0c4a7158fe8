// Where WebAssembly is forbidden, the plain reader and writer stand in for the kernel.
import { decodePathBuffers, encodePathBuffers, fromHex, PathElement } from "pathpack";
import { afterAll, expect, it, vi } from "vitest";
import { errorOf } from "../support/codecs.js";

const compile = vi.spyOn(WebAssembly, "Module").mockImplementation(function forbidden() {
  throw new WebAssembly.CompileError("forbidden by policy");
});
afterAll(() => compile.mockRestore());

const PATH = [new PathElement(5, [0.5, 1]), new PathElement(6, [1, 0])];

it.each([
  ["buffers", "1.4.2f1", "00000000 02000000 05000000 12 0000003f 00 06000000 01 00", [[], PATH]],
  ["block", "marriages", "12000000 02000000 05000000 12 0000003f 06000000 01", [PATH]],
  ["elements", "1.4.2f1", "05000000 12 0000003f 00 06000000 01 00", [PATH]],
  ["elements", "1.4.2f1", "", [[]]],
])("reads and writes the %s framing in %s", (framing, version, hex, paths) => {
  expect([...decodePathBuffers(fromHex(hex), { framing, version })]).toEqual(paths);
  expect(encodePathBuffers(paths, { framing, version })).toEqual(fromHex(hex));
  expect(compile).toHaveBeenCalledOnce();
});

it("refuses a bad code, unless it is lenient", () => {
  const bytes = fromHex("01000000 05000000 13 00");
  expect(errorOf(() => decodePathBuffers(bytes))).toMatchObject({ code: "bad-delta-code", offset: 8 });
  expect([...decodePathBuffers(bytes, { lenient: true })]).toEqual([[new PathElement(5, [0, 1])]]);
});
