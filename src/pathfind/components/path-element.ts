import { checkMembers, listOf } from "../../base/arguments.js";
import { ALLOW_LOSS, type ErrorDetails, PathpackError } from "../../base/errors.js";
import { bitsToFloat, floatToBits, ONE_BITS } from "../../base/float.js";
import { hexDigits } from "../../base/wording.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import type { IReader, ISerializable, IWriter, Vector2 } from "../../serialization/interfaces.js";
import { PATH_GATES, Version } from "../../serialization/version.js";
import { DEFAULT_ELEMENT_FLAGS, PathElementFlags, pathElementFlagSet } from "./flags.js";

/** Where a traveller enters (x) and leaves (y) the target, as curve parameters. */
export type Delta = Readonly<Vector2> | readonly [x: number, y: number];

/** A nibble of the packed delta-state byte: the low one for x, the high one for y. */
export const DeltaCode = { Zero: 0, One: 1, Stored: 2 } as const;

/** The code that the game writes for a float. −0 equals zero, so it loses its sign. */
export function deltaCodeOf(bits: number): number {
  if (bits << 1 === 0) return DeltaCode.Zero;
  return bits === ONE_BITS ? DeltaCode.One : DeltaCode.Stored;
}

const FLAGS_GATE = Version[PATH_GATES.flags];

export function hasElementFlags(version: Version): boolean {
  return version.isAtLeast(FLAGS_GATE);
}

export function minElementSize(version: Version): number {
  return hasElementFlags(version) ? 6 : 5;
}

/** `Game.Pathfind.PathElement`: one step of a path. It holds its floats as bits, so a NaN keeps its payload. */
export class PathElement implements ISerializable {
  // Declared, not defined: a field that starts as undefined makes V8 store every later value boxed.
  declare target: EntityRef;
  declare xBits: number;
  declare yBits: number;
  declare flags: number;

  constructor(target: EntityRef | null = NO_ENTITY, delta?: Delta, flags: number = DEFAULT_ELEMENT_FLAGS) {
    this.target = target ?? NO_ENTITY;
    this.xBits = 0;
    this.yBits = 0;
    this.flags = flags;
    if (delta !== undefined) this.delta = delta;
  }

  static fromBits(target: EntityRef, xBits: number, yBits: number, flags: number = DEFAULT_ELEMENT_FLAGS): PathElement {
    const element = new PathElement(target, undefined, flags);
    element.xBits = xBits;
    element.yBits = yBits;
    return element;
  }

  get x(): number {
    return bitsToFloat(this.xBits);
  }
  set x(value: number) {
    this.xBits = floatToBits(value);
  }

  get y(): number {
    return bitsToFloat(this.yBits);
  }
  set y(value: number) {
    this.yBits = floatToBits(value);
  }

  /** A frozen copy, like a C# struct returned by a property. Assign a whole delta, or `x` or `y`. */
  get delta(): Readonly<Vector2> {
    return Object.freeze({ x: this.x, y: this.y });
  }
  set delta(value: Delta) {
    [this.x, this.y] = "x" in value ? [value.x, value.y] : value;
  }

  serialize(writer: IWriter): void {
    this.serializeWithoutFlags(writer);
    writer.writeByte(this.flags);
  }

  /** The layout of the writer's version, which the game itself cannot write. */
  serializeVersioned(writer: IWriter, allowLoss = false): void {
    if (hasElementFlags(writer.context.version)) this.serialize(writer);
    else if (this.flags === 0 || allowLoss) this.serializeWithoutFlags(writer);
    else throw flagsWouldBeLost(this.flags, { offset: writer.length });
  }

  private serializeWithoutFlags(writer: IWriter): void {
    const xCode = deltaCodeOf(this.xBits);
    const yCode = deltaCodeOf(this.yBits);
    writer.writeEntity(this.target);
    writer.writeByte(xCode | (yCode << 4));
    if (xCode === DeltaCode.Stored) writer.writeFloatBits(this.xBits);
    if (yCode === DeltaCode.Stored) writer.writeFloatBits(this.yBits);
  }

  deserialize(reader: IReader): void {
    this.target = reader.readEntity("target");
    const codes = reader.readByte("codes");
    const xCode = codes & 0xf;
    const yCode = codes >> 4;
    if ((xCode > DeltaCode.Stored || yCode > DeltaCode.Stored) && !reader.lenient) throw badCodes(reader, codes);
    this.xBits = xCode === DeltaCode.Stored ? reader.readFloatBits("x") : impliedBits(xCode);
    this.yBits = yCode === DeltaCode.Stored ? reader.readFloatBits("y") : impliedBits(yCode);
    this.flags = hasElementFlags(reader.context.version) ? reader.readByte("flags") : 0;
  }
}

function impliedBits(code: number): number {
  return code === DeltaCode.One ? ONE_BITS : 0;
}

function badCodes(reader: IReader, codes: number): PathpackError {
  return reader.error("bad-delta-code", "the game never writes this delta code", {
    offset: reader.offset - 1,
    path: "codes",
    expected: "0, 1 or 2 in each half of the byte",
    found: `0x${hexDigits(codes, 2)}`,
  });
}

export function flagsWouldBeLost(flags: number, details: ErrorDetails): PathpackError {
  return new PathpackError("loss", `the layout before ${PATH_GATES.flags} has no place for flags`, {
    ...details,
    found: pathElementFlagSet.names(flags).join("|"),
    advice: ALLOW_LOSS,
  });
}

/** A route as a path: each target is a link, and each delta its direction, (0, 1) or (1, 0). */
export function routeToElements(route: { steps: readonly { link: number; forward: boolean }[] }): PathElement[] {
  checkMembers(route, { steps: "array" }, "a route", "route");
  return listOf(route.steps, "object", ["route", "steps"]).map(
    ({ link, forward }, index) =>
      new PathElement(link, forward ? [0, 1] : [1, 0], index === 0 ? PathElementFlags.PathStart : 0),
  );
}
