// The columnar codec works in chunks of 32 KiB and of 4,096 items. These inputs cross their edges in every way.
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import {
  BinaryReader,
  BinaryWriter,
  decodePathBuffers,
  encodePathBuffers,
  PathBuffers,
  readPathBuffers,
  writePathBuffers,
} from "pathpack";
import { pathElement } from "pathpack/fuzz";
import { expect, it } from "vitest";
import { BIN, pathpack, projectFile } from "../support/command.js";

const nearEdge = fc
  .tuple(fc.constantFrom(1, 2340, 4096, 5461, 6553, 8192), fc.integer({ min: -1, max: 1 }))
  .map(([edge, off]) => edge + off);
// A run is one long buffer, or many buffers of no element or of one.
const run = fc.oneof(
  nearEdge.map((length) => [length]),
  fc.tuple(nearEdge, fc.nat(1)).map(([count, length]) => Array(count).fill(length)),
);
const large = fc.record({
  lengths: fc.array(run, { minLength: 1, maxLength: 3 }).map((runs) => runs.flat()),
  pool: fc.array(pathElement, { minLength: 1, maxLength: 7 }),
  version: fc.constantFrom("0.10.0a1", "1.4.2f1"),
  framing: fc.constantFrom("buffers", "block", "elements"),
});

function build({ lengths, pool, version, framing }) {
  let next = 0;
  const all = lengths.map((length) => Array.from({ length }, () => pool[next++ % pool.length]));
  const paths = framing === "elements" ? [all.flat()] : all;
  const options = { version, framing, allowLoss: true };
  const writer = new BinaryWriter(options);
  writePathBuffers(writer, paths, options);
  return { paths, options, bytes: writer.toBytes() };
}

const same = (a, b) =>
  Buffer.from(a.buffer, a.byteOffset, a.byteLength).equals(new Uint8Array(b.buffer, b.byteOffset, b.byteLength));

it("agrees with the plain path on large inputs", () => {
  const property = fc.property(large, (input) => {
    const { paths, options, bytes } = build(input);
    expect(same(encodePathBuffers(paths, options), bytes)).toBe(true);
    const [fast, plain] = [
      decodePathBuffers(bytes, options),
      PathBuffers.from(readPathBuffers(new BinaryReader(bytes, options), options)),
    ];
    for (const column of ["offsets", "targets", "xBits", "yBits", "flags"])
      expect(same(fast[column], plain[column]), column).toBe(true);
  });
  fc.assert(property, { numRuns: 80 });
});

it("agrees on what a cut near a chunk's edge leaves", () => {
  const property = fc.property(large, fc.integer({ min: -15, max: 15 }), (input, off) => {
    const { options, bytes } = build(input);
    const cut = bytes.subarray(0, 32768 + off);
    const outcome = (read) => {
      try {
        return read().length;
      } catch ({ code, offset, path }) {
        return { code, offset, path };
      }
    };
    expect(outcome(() => decodePathBuffers(cut, options))).toEqual(
      outcome(() => readPathBuffers(new BinaryReader(cut, options), options)),
    );
  });
  fc.assert(property, { numRuns: 80 });
});

it("encodes into given memory only if that is large enough", () => {
  const buffers = decodePathBuffers(Uint8Array.of(1, 0, 0, 0, 7, 0, 0, 0, 0x10, 2));
  const into = new Uint8Array(16).fill(9).subarray(2);
  expect(encodePathBuffers(buffers, { into, framing: "block" }).buffer).toBe(into.buffer);
  expect([...into]).toEqual([10, 0, 0, 0, 1, 0, 0, 0, 7, 0, 0, 0, 0x10, 2]);
  expect([...encodePathBuffers(buffers, { into: new Uint8Array(9) })]).toEqual([1, 0, 0, 0, 7, 0, 0, 0, 0x10, 2]);
  expect([...encodePathBuffers([], { into: new Uint8Array(3), framing: "block" })]).toEqual([0, 0, 0, 0]);
});

it("gives the same without WebAssembly", () => {
  const args = ["migrate", projectFile("corpus/samples/path-element-0.10.0a1.bin"), "--from", "0.10.0a1", "-o", "-"];
  const run = spawnSync(process.execPath, [
    "--import",
    "data:text/javascript,delete globalThis.WebAssembly.Module",
    BIN,
    ...args,
  ]);
  expect(run.status).toBe(0);
  expect(run.stdout).toEqual(pathpack(args).bytes);
});
