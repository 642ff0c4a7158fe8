import { deserialize } from "@dao-xyz/borsh";
import { PathBuffers } from "../../dist/pathfind/columnar/path-buffers.js";
import { PathElement } from "../../dist/pathfind/components/path-element.js";
import { decodePathBuffers, encodePathBuffers } from "../../dist/pathfind/raw/codec.js";
import { readPathBuffers } from "../../dist/pathfind/raw/plain-buffers.js";
import { BinaryReader } from "../../dist/serialization/binary-reader.js";
import { runCLoop } from "../codec/c-loop.js";
import { BorshPaths, type PeerElement, parserPaths, restructurePaths } from "../codec/peers.js";
import { digestOfColumns, MIXES, workload } from "../codec/workload.js";
import { type Contender, fastest, type Result, race, ratio } from "../harness.js";

const bytesOf = (mix: string): Buffer => Buffer.from(encodePathBuffers(workload(mix)));

function decoder<T>(
  decode: (bytes: Buffer) => T,
  toPaths: (value: T) => Iterable<PathElement[]>,
  prepare = bytesOf,
): Contender {
  return (mix) => {
    const bytes = prepare(mix);
    const paths = toPaths(decode(bytes));
    return {
      digest: digestOfColumns(paths instanceof PathBuffers ? paths : PathBuffers.from(paths)),
      run: () => decode(bytes),
    };
  };
}

function withPathCount(mix: string): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), bytesOf(mix)]);
  bytes.writeUInt32LE(workload(mix).length);
  return bytes;
}

function fromPeer(elements: PeerElement[]): PathElement[] {
  return elements.map(
    ({ target, codes, x, y, flags }) => new PathElement(target, [x ?? codes & 1, y ?? codes >> 4], flags),
  );
}

const into = new PathBuffers();

export const contenders: Record<string, Contender> = {
  "fresh columns": decoder(
    (bytes) => decodePathBuffers(bytes),
    (paths) => paths,
  ),
  "reused columns": decoder(
    (bytes) => decodePathBuffers(bytes, { into }),
    (paths) => paths,
  ),
  C: (mix) => runCLoop("decode", bytesOf(mix)),
  objects: decoder(
    (bytes) => readPathBuffers(new BinaryReader(bytes)),
    (paths) => paths,
  ),
  "binary-parser": decoder(
    (bytes): { elements: PeerElement[] }[] => parserPaths.parse(bytes).paths,
    (paths) => paths.map(({ elements }) => fromPeer(elements)),
  ),
  borsh: decoder(
    (bytes) => deserialize(bytes, BorshPaths),
    ({ paths }) =>
      paths.map(({ elements }) => elements.map(({ target, delta, flags }) => new PathElement(target, delta, flags))),
    withPathCount,
  ),
  restructure: decoder(
    (bytes): PeerElement[][] => restructurePaths.fromBuffer(bytes),
    (paths) => paths.map(fromPeer),
  ),
};

export default function decodeSuite(): Result[] {
  return MIXES.flatMap((mix) => {
    const times = race(new URL(import.meta.url), Object.keys(contenders), mix, digestOfColumns(workload(mix)));
    const peer = fastest(times, ["borsh", "binary-parser", "restructure"]);
    return [
      { work: `${mix}: fresh columns, speed over ${peer}`, value: times[peer] / times["fresh columns"], atLeast: 12 },
      { work: `${mix}: reused columns, speed over ${peer}`, value: times[peer] / times["reused columns"], atLeast: 25 },
      { work: `${mix}: reused columns, time over C`, value: ratio(times["reused columns"], times.C), atMost: 1.5 },
      { work: `${mix}: objects, speed over ${peer}`, value: times[peer] / times.objects, atLeast: 1 },
    ];
  });
}
