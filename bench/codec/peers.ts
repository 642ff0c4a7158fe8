// The path layout in each peer's own idiom. None checks the delta codes or keeps a NaN's bits, which favours them.

import { type BinaryReader, type BinaryWriter, field, vec } from "@dao-xyz/borsh";
import { Parser } from "binary-parser";
import * as r from "restructure";

/** binary-parser and restructure leave out a delta that its code implies. */
export interface PeerElement {
  target: number;
  codes: number;
  x?: number;
  y?: number;
  flags: number;
}

type Delta = { x: number; y: number };

export function codesOf({ x, y }: Delta): number {
  return (x === 0 ? 0 : x === 1 ? 1 : 2) | (y === 0 ? 0 : y === 1 ? 0x10 : 0x20);
}

export class BorshElement {
  constructor(
    public target: number,
    public delta: Delta,
    public flags: number,
  ) {}
}
export class BorshPath {
  constructor(public elements: BorshElement[]) {}
}
/** Borsh cannot repeat to the end of the input, so its bytes have the number of paths in front. */
export class BorshPaths {
  constructor(public paths: BorshPath[]) {}
}

// What the `@field` decorators expand to. The delta is a custom field, borsh's way to a conditional layout.
field({ type: "u32" })(BorshElement.prototype, "target");
field({
  serialize(delta: Delta, writer: BinaryWriter): void {
    const codes = codesOf(delta);
    writer.u8(codes);
    if (codes & 0x02) writer.f32(delta.x);
    if (codes & 0x20) writer.f32(delta.y);
  },
  deserialize(reader: BinaryReader): Delta {
    const codes = reader.u8();
    return { x: codes & 0x02 ? reader.f32() : codes & 1, y: codes & 0x20 ? reader.f32() : codes >> 4 };
  },
})(BorshElement.prototype, "delta");
field({ type: "u8" })(BorshElement.prototype, "flags");
field({ type: vec(BorshElement) })(BorshPath.prototype, "elements");
field({ type: vec(BorshPath) })(BorshPaths.prototype, "paths");

const onlyX = new Parser().floatle("x");
const onlyY = new Parser().floatle("y");
const parserElement = new Parser()
  .int32le("target")
  .uint8("codes")
  .choice({
    tag: "codes",
    choices: { 2: onlyX, 18: onlyX, 32: onlyY, 33: onlyY, 34: new Parser().floatle("x").floatle("y") },
    defaultChoice: new Parser(),
  })
  .uint8("flags");
export const parserPaths = new Parser().array("paths", {
  type: new Parser().int32le("count").array("elements", { type: parserElement, length: "count" }),
  readUntil: "eof",
});

const restructureElement = new r.Struct({
  target: r.int32le,
  codes: r.uint8,
  x: new r.Optional(r.floatle, ({ codes }: PeerElement) => codes & 0x02),
  y: new r.Optional(r.floatle, ({ codes }: PeerElement) => codes & 0x20),
  flags: r.uint8,
});
export const restructurePaths = new r.Array(new r.Array(restructureElement, r.int32le));

// When encoding, restructure hands a condition its context, which holds the element as `val`.
const restructureOutput = new r.Struct({
  ...restructureElement.fields,
  x: new r.Optional(r.floatle, ({ val }: { val: PeerElement }) => val.codes & 0x02),
  y: new r.Optional(r.floatle, ({ val }: { val: PeerElement }) => val.codes & 0x20),
});
export const restructureOutputPaths = new r.Array(new r.Array(restructureOutput, r.int32le));
