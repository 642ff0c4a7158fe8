// The form of these files is in spec/adapter-protocol.md.

import { deserialize, encodePathInformation, PathInformation, toHex, Version } from "pathpack";
import { expectationOf, justBefore, pathElementVectors, type Vector } from "pathpack/fuzz";
import { attempt, PathpackError } from "../../src/base/errors.js";
import { hexDigits, plural } from "../../src/base/wording.js";
import type { CorpusFile } from "../generate.js";

type Row = { name: string; gameVersion: string; hex: string; error?: string } & Record<string, unknown>;

export default function* vectors(): Generator<CorpusFile> {
  for (const layout of ["newest", "before-taxiDispatchCenter"] as const) {
    yield file("path-element", layout, pathElementVectors(layout).map(elementRow));
  }
  const gates = ["pathfindState", "usedPathfindMethods", "totalPathfindCost"] as const;
  for (const [index, ended] of [undefined, ...gates].entries()) {
    const first = index < gates.length ? Version[gates[index]] : Version.taxiDispatchCenter;
    const last = ended ? justBefore(Version[ended]) : Version.current;
    yield file("path-information", ended ? `before-${ended}` : "newest", [...informationRows(first, last)]);
  }
}

function elementRow({ name, version, bytes, written }: Vector): Row {
  const row = { name, gameVersion: `${version.packed}`, hex: toHex(bytes) };
  const expected = expectationOf({ verb: "decode", version, bytes });
  if (expected.group !== "decode") return { ...row, error: "error" in expected ? expected.error.code : undefined };
  const [elements, encodedFrom] = [expected.elements, written].map((list) =>
    list?.map((e) => [e.target, hexDigits(e.xBits, 8), hexDigits(e.yBits, 8), e.flags]),
  );
  const same = JSON.stringify(elements) === JSON.stringify(encodedFrom);
  return {
    ...row,
    elements,
    canonical: written !== undefined,
    encodedFrom: same ? undefined : encodedFrom,
    mayRefuse: expected.mayRefuse || undefined,
  };
}

function* informationRows(first: Version, last: Version): Generator<Row> {
  const records: Record<string, Partial<PathInformation>> = {
    "nothing set": { origin: -1, destination: -1 },
    "a drive": {
      origin: 300,
      destination: 70000,
      distance: 1250.5,
      duration: 90,
      totalCost: 0.25,
      methods: 6,
      state: 0x21,
    },
    extremes: {
      origin: 0x7fffffff,
      destination: -0x80000000,
      distanceBits: 0x80000000,
      durationBits: 0x7fa00001,
      totalCostBits: 0xff800000,
      methods: 0xffff,
      state: 0x8000,
    },
  };
  const bytesOf = (name: string, version: Version): Uint8Array =>
    encodePathInformation([Object.assign(new PathInformation(), records[name])], { version, allowLoss: true });
  for (const version of [first, last]) {
    for (const name of Object.keys(records))
      yield informationRow(`${name}, in ${version}`, bytesOf(name, version), version);
  }
  const whole = bytesOf("a drive", last);
  for (let length = 0; length < whole.length; length++) {
    yield informationRow(`cut to ${plural(length, "byte")}`, whole.slice(0, length), last);
  }
  yield informationRow("one byte more", Uint8Array.from([...whole, 0]), last);
}

function informationRow(name: string, bytes: Uint8Array, version: Version): Row {
  const row = { name, gameVersion: `${version.packed}`, hex: toHex(bytes) };
  const read = attempt(() => deserialize(bytes, new PathInformation(), { version }));
  if (read instanceof PathpackError) return { ...row, error: read.code };
  const floats = [read.distanceBits, read.durationBits, read.totalCostBits].map((bits) => hexDigits(bits, 8));
  return { ...row, record: [read.origin, read.destination, ...floats, read.methods, read.state] };
}

/** One vector a line, so that a change shows as one. */
function file(type: string, layout: string, rows: Row[]): CorpusFile {
  const list = (valid: boolean): string =>
    `[\n${rows
      .filter((row) => valid === !row.error)
      .map((row) => JSON.stringify(row))
      .join(",\n")}\n]`;
  const head = JSON.stringify({ format: "pathpack-vectors", version: 1, type, layout }).slice(0, -1);
  return {
    path: `vectors/${type}-${layout}.json`,
    content: `${head},\n"valid":${list(true)},\n"invalid":${list(false)}}\n`,
  };
}
