// An adapter for `pathpack fuzz`. Run: pathpack fuzz -- npx tsx adapter.ts

import { createInterface } from "node:readline";

// A bigint: versions are beyond 2^53.
const TAXI_DISPATCH_CENTER = 49558292154051845n;
const ONE = 0x3f800000;

function codeOf(bits: number): number {
  if ((bits & 0x7fffffff) === 0) return 0;
  return bits === ONE ? 1 : 2;
}

function encode(hasFlags: boolean, [count, ...words]: string[]): string {
  const out = Buffer.alloc(4 + 14 * Number(count));
  let end = out.writeInt32LE(Number(count));
  for (let at = 0; at < words.length; at += 4) {
    const delta = [words[at + 1], words[at + 2]].map((word) => Number.parseInt(word, 16));
    end = out.writeInt32LE(Number(words[at]), end);
    end = out.writeUInt8(codeOf(delta[0]) | (codeOf(delta[1]) << 4), end);
    for (const bits of delta) if (codeOf(bits) === 2) end = out.writeUInt32LE(bits, end);
    if (hasFlags) end = out.writeUInt8(Number(words[at + 3]), end);
  }
  return out.toString("hex", 0, end);
}

function decode(hasFlags: boolean, data: Buffer): string {
  let offset = 0;
  function take(size: number): Buffer {
    if (offset + size > data.length) throw new Error("cut short");
    offset += size;
    return data.subarray(offset - size, offset);
  }
  function readDelta(code: number): string {
    if (code > 2) throw new Error(`delta code ${code}`);
    return (code === 2 ? take(4).readUInt32LE() : code * ONE).toString(16).padStart(8, "0");
  }

  const count = take(4).readInt32LE();
  if (count < 0) throw new Error("negative count");
  const words: (string | number)[] = [count];
  for (let index = 0; index < count; index++) {
    const target = take(4).readInt32LE();
    const [codes] = take(1);
    words.push(target, readDelta(codes & 15), readDelta(codes >> 4), hasFlags ? take(1)[0] : 0);
  }
  if (offset < data.length) throw new Error("bytes left over");
  return words.join(" ");
}

function answer(line: string): string {
  const [verb, version, ...words] = line.split(" ");
  const hasFlags = BigInt(version) >= TAXI_DISPATCH_CENTER;
  try {
    if (verb === "encode") return `ok ${encode(hasFlags, words)}`;
    if (verb === "decode") return `ok ${decode(hasFlags, Buffer.from(words[0] ?? "", "hex"))}`;
    return "skip";
  } catch (error) {
    return `error ${(error as Error).message}`;
  }
}

createInterface({ input: process.stdin }).on("line", (line) => console.log(answer(line)));
