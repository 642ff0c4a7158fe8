import { Parser } from "binary-parser";
import { floatToBits } from "../../dist/base/float.js";
import { decodeColumns, decodeRecords, decodeRows, defineLayout, encodeColumns } from "../../dist/layout/index.js";
import { PathElementLayout } from "../../dist/pathfind/components/layouts.js";
import { encodePathBuffers } from "../../dist/pathfind/raw/codec.js";
import { type PeerElement, parserPaths } from "../codec/peers.js";
import { digestOf, MIXES, workload } from "../codec/workload.js";
import { type Contender, type Result, race } from "../harness.js";

const FIXED = "fixed-size";
const RECORDS = 1_000_000;
const Fixed = defineLayout("Fixed", { lane: "entity", x: "f32", y: "f32", flags: "u16", speed: "u8" });
const parserFixed = new Parser().array("records", {
  type: new Parser().int32le("lane").floatle("x").floatle("y").uint16le("flags").uint8("speed"),
  readUntil: "eof",
});

function bytesOf(input: string): Buffer {
  if (input !== FIXED) return Buffer.from(encodePathBuffers(workload(input)));
  const column = (value: (row: number) => number): number[] => Array.from({ length: RECORDS }, (_, row) => value(row));
  const columns = {
    lane: column((row) => row),
    x: column(Math.sin),
    y: column(Math.cos),
    flags: column((row) => row & 0xffff),
    speed: column((row) => row & 0xff),
  };
  return Buffer.from(encodeColumns(Fixed, { length: RECORDS, columns }));
}

type Fields = Record<string, unknown>;
const namesOf = (input: string): string[] =>
  input === FIXED ? Fixed.fields.map(({ name }) => name) : ["target", "x", "y", "flags"];
const layoutOf = (input: string) => (input === FIXED ? Fixed : PathElementLayout) as typeof Fixed;
const digestOfValues = (columns: ArrayLike<unknown>[]): string =>
  digestOf(...columns.map((column) => Uint32Array.from(column, (value) => floatToBits(Number(value)))));
const digestOfRecords = (input: string, records: Fields[]): string =>
  digestOfValues(namesOf(input).map((name) => records.map((record) => record[name])));

function withPeer(input: string): { run(): { records: Fields[]; paths: { elements: PeerElement[] }[] } } {
  const bytes = bytesOf(input);
  return { run: () => (input === FIXED ? parserFixed : parserPaths).parse(bytes) };
}

function peerDigestOf(input: string): string {
  const { records, paths } = withPeer(input).run();
  const filled = ({ codes, x = codes & 1, y = codes >> 4, ...rest }: PeerElement): Fields => ({ x, y, ...rest });
  return digestOfRecords(input, records ?? paths.flatMap(({ elements }) => elements.map(filled)));
}

export const contenders: Record<string, Contender> = {
  columns: (input) => {
    const bytes = bytesOf(input);
    const run = () => decodeColumns(layoutOf(input), bytes);
    const { columns } = run();
    return { run, digest: digestOfValues(namesOf(input).map((name) => columns[name])) };
  },
  objects: (input) => {
    const bytes = bytesOf(input);
    const run = () => (input === FIXED ? decodeRecords : decodeRows)(layoutOf(input), bytes);
    return { run, digest: digestOfRecords(input, run().flat()) };
  },
  "binary-parser": (input) => ({ ...withPeer(input), digest: peerDigestOf(input) }),
};

export default function layoutSuite(): Result[] {
  return [...MIXES, FIXED].flatMap((input) => {
    const times = race(new URL(import.meta.url), Object.keys(contenders), input, peerDigestOf(input));
    const peer = times["binary-parser"];
    return [
      {
        work: `${input}: columns, speed over binary-parser`,
        value: peer / times.columns,
        atLeast: input === FIXED ? 20 : 10,
      },
      { work: `${input}: objects, speed over binary-parser`, value: peer / times.objects, atLeast: 1 },
    ];
  });
}
