import { serialize } from "@dao-xyz/borsh";
import type { PathBuffers } from "../../dist/pathfind/columnar/path-buffers.js";
import type { PathElement } from "../../dist/pathfind/components/path-element.js";
import { encodePathBuffers } from "../../dist/pathfind/raw/codec.js";
import { writePathBuffers } from "../../dist/pathfind/raw/plain-buffers.js";
import { BinaryWriter } from "../../dist/serialization/binary-writer.js";
import { runCLoop } from "../codec/c-loop.js";
import { BorshElement, BorshPath, BorshPaths, codesOf, restructureOutputPaths } from "../codec/peers.js";
import { digestOf, MIXES, workload } from "../codec/workload.js";
import { type Contender, fastest, type Result, race, ratio } from "../harness.js";

function encoder<T>(prepare: (buffers: PathBuffers) => T, encode: (value: T) => Uint8Array): Contender {
  return (mix) => {
    const value = prepare(workload(mix));
    return { digest: digestOf(encode(value)), run: () => encode(value) };
  };
}

function writeObjects(paths: PathElement[][]): Uint8Array {
  const writer = new BinaryWriter();
  writePathBuffers(writer, paths);
  return writer.toBytes();
}

function toBorsh(path: PathElement[]): BorshPath {
  return new BorshPath(path.map(({ target, x, y, flags }) => new BorshElement(Number(target), { x, y }, flags)));
}

// binary-parser does not encode.
export const contenders: Record<string, Contender> = {
  "fresh bytes": encoder((buffers) => buffers, encodePathBuffers),
  "reused bytes": encoder(
    (buffers) => ({ buffers, into: encodePathBuffers(buffers) }),
    ({ buffers, into }) => encodePathBuffers(buffers, { into }),
  ),
  C: (mix) => runCLoop("encode", encodePathBuffers(workload(mix))),
  objects: encoder((buffers) => [...buffers], writeObjects),
  borsh: encoder(
    (buffers) => new BorshPaths(Array.from(buffers, toBorsh)),
    (paths) => serialize(paths).subarray(4),
  ),
  restructure: encoder(
    (buffers) =>
      Array.from(buffers, (path) =>
        path.map(({ target, x, y, flags }) => ({ target, codes: codesOf({ x, y }), x, y, flags })),
      ),
    (paths) => restructureOutputPaths.toBuffer(paths),
  ),
};

export default function encodeSuite(): Result[] {
  return MIXES.flatMap((mix) => {
    const times = race(
      new URL(import.meta.url),
      Object.keys(contenders),
      mix,
      digestOf(writeObjects([...workload(mix)])),
    );
    const peer = fastest(times, ["borsh", "restructure"]);
    return [
      { work: `${mix}: into fresh bytes, speed over borsh`, value: times.borsh / times["fresh bytes"], atLeast: 120 },
      // The C loop reuses its output, so the first of these is like for like.
      { work: `${mix}: into reused bytes, time over C`, value: ratio(times["reused bytes"], times.C), atMost: 2 },
      { work: `${mix}: into fresh bytes, time over C`, value: ratio(times["fresh bytes"], times.C), atMost: 2 },
      { work: `${mix}: objects, speed over ${peer}`, value: times[peer] / times.objects, atLeast: 1 },
    ];
  });
}
