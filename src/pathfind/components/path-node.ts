import { checkArgument, checkOptions } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { readValue } from "../../layout/from-binary.js";
import { writeValue } from "../../layout/to-binary.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import type { IReader, ISerializable, IWriter } from "../../serialization/interfaces.js";
import { PathNodeLayout } from "./layouts.js";

const POSITION_STEPS = 0x7fff;

export interface PathNodeFields {
  laneIndex?: number;
  segmentIndex?: number;
  /** From 0 to 1, kept in steps of 1/32767. */
  curvePosition?: number;
  secondary?: boolean;
}

/** `Game.Pathfind.PathNode`: a place where lanes join. Two lanes connect where they have an equal node. */
export class PathNode implements ISerializable {
  constructor(
    public owner: EntityRef = NO_ENTITY,
    /** The packed u32. */
    public key = 0,
  ) {}

  static of(owner: EntityRef, fields: PathNodeFields): PathNode {
    checkArgument(fields, "object", "fields");
    checkOptions(
      fields,
      { laneIndex: "number", segmentIndex: "number", curvePosition: "number", secondary: "boolean" },
      "fields",
    );
    const { laneIndex = 0, segmentIndex = 0, curvePosition = 0, secondary = false } = fields;
    const position = checked("curvePosition", Math.round(curvePosition * POSITION_STEPS), POSITION_STEPS);
    const index = checked("laneIndex", laneIndex, 0xff) | (checked("segmentIndex", segmentIndex, 0xff) << 8);
    return new PathNode(owner, (index | (position << 16) | (secondary ? 1 << 31 : 0)) >>> 0);
  }

  get laneIndex(): number {
    return this.key & 0xff;
  }
  get segmentIndex(): number {
    return (this.key >>> 8) & 0xff;
  }
  get curvePosition(): number {
    return ((this.key >>> 16) & POSITION_STEPS) / POSITION_STEPS;
  }
  get secondary(): boolean {
    return this.key >>> 31 === 1;
  }

  serialize(writer: IWriter): void {
    writeValue(PathNodeLayout, writer, { owner: this.owner, key: this.key });
  }

  deserialize(reader: IReader): void {
    Object.assign(this, readValue(PathNodeLayout, reader));
  }
}

function checked(path: string, value: number, max: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= max) return value;
  throw new PathpackError("out-of-range", "the value does not fit its bits", {
    path,
    expected: `0 to ${max}`,
    found: String(value),
  });
}
