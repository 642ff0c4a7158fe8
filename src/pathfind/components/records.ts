// The path components that are one record each, as classes that mirror the game's. They read and write through their layouts.

import { checkArgument, checkOptions, notOfType, type Shape } from "../../base/arguments.js";
import { bitsToFloat, floatToBits } from "../../base/float.js";
import { readNode, readValue } from "../../layout/from-binary.js";
import { exactValueAt } from "../../layout/plain-nans.js";
import { shapeOf } from "../../layout/resolve.js";
import type { StructNode } from "../../layout/shape.js";
import { writeNode, writeValue } from "../../layout/to-binary.js";
import { bitsOfFloat, type Float, floatOfBits } from "../../layout/value.js";
import { Context } from "../../serialization/context.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import type { IReader, ISerializable, IWriter } from "../../serialization/interfaces.js";
import { Version } from "../../serialization/version.js";
import { PathInformationLayout, PathNodeLayout, PathOwnerLayout } from "./layouts.js";

export const PATH_OWNER_SHAPE = shapeOf(PathOwnerLayout, new Context());

/** `Game.Pathfind.PathOwner`: how far a traveller is along its path. */
export class PathOwner implements ISerializable {
  static readonly size = PATH_OWNER_SHAPE.minSize as 6;

  constructor(
    /** The next element to use. The game trims paths before saving, so it saves 0. */
    public elementIndex = 0,
    /** PathFlags. */
    public state = 0,
  ) {}

  serialize(writer: IWriter): void {
    writeValue(PathOwnerLayout, writer, { elementIndex: this.elementIndex, state: this.state });
  }

  /** Keeps Pending, which the game turns into Obsolete on loading, so that the bytes come back the same. */
  deserialize(reader: IReader): void {
    Object.assign(this, readValue(PathOwnerLayout, reader));
  }
}

export interface PathInformationFields {
  origin: EntityRef;
  destination: EntityRef;
  distance: number;
  duration: number;
  totalCost: number;
  /** PathMethod. */
  methods: number;
  /** PathFlags. */
  state: number;
}

export type InformationValue = Omit<PathInformationFields, Measure> & Record<Measure, Float>;
type Measure = "distance" | "duration" | "totalCost";

// A copy such as `{ ...information }` has the bits in place of the floats.
const FIELD_NAMES = [
  ...PathInformationLayout.fields.map(({ name }) => name),
  "distanceBits",
  "durationBits",
  "totalCostBits",
];
const FIELD_KINDS = Object.fromEntries(FIELD_NAMES.map((name) => [name, "any"])) as Shape<PathInformationFields>;
const shapes = new WeakMap<Version, StructNode>();

/** `Game.Pathfind.PathInformation`: the summary of a search result. Floats are held as bits. */
export class PathInformation implements ISerializable, PathInformationFields {
  origin: EntityRef = NO_ENTITY;
  destination: EntityRef = NO_ENTITY;
  distanceBits = 0;
  durationBits = 0;
  totalCostBits = 0;
  methods = 0;
  state = 0;

  constructor(fields: Partial<PathInformationFields> = {}) {
    checkOptions(fields, FIELD_KINDS, "fields");
    Object.assign(this, fields);
  }

  static sizeIn(version: Version): number {
    return informationShapeIn(version).minSize;
  }

  get distance(): number {
    return bitsToFloat(this.distanceBits);
  }
  set distance(value: number) {
    this.distanceBits = floatToBits(value);
  }

  get duration(): number {
    return bitsToFloat(this.durationBits);
  }
  set duration(value: number) {
    this.durationBits = floatToBits(value);
  }

  get totalCost(): number {
    return bitsToFloat(this.totalCostBits);
  }
  set totalCost(value: number) {
    this.totalCostBits = floatToBits(value);
  }

  /** The fields that are set, but have no place in that version's layout. */
  lostIn(version: Version): ("totalCost" | "methods" | "state")[] {
    const value = informationValueOf(this);
    const lacking = informationShapeIn(version).members.filter(({ test }) => test === false);
    return lacking.map(({ name }) => name as "totalCost").filter((name) => !Object.is(value[name], 0));
  }

  serialize(writer: IWriter): void {
    writeNode(informationShapeIn(Version.current), writer, informationValueOf(this));
  }

  /** The layout of the writer's version, which the game itself cannot write. */
  serializeVersioned(writer: IWriter, allowLoss = false): void {
    writeNode(informationShapeIn(writer.context.version), writer, informationValueOf(this), allowLoss);
  }

  deserialize(reader: IReader): void {
    this.readLayout(reader, reader.context.version);
  }

  protected readLayout(reader: IReader, version: Version): void {
    informationOf(readNode(informationShapeIn(version), reader) as InformationValue, this);
  }
}

/** One element of `Game.Pathfind.PathInformations`: the same record, with all 24 bytes in every version. */
export class PathInformations extends PathInformation {
  static override sizeIn(): number {
    return PathInformation.sizeIn(Version.current);
  }

  override lostIn(): [] {
    return [];
  }

  override serializeVersioned(writer: IWriter): void {
    this.serialize(writer);
  }

  override deserialize(reader: IReader): void {
    this.readLayout(reader, Version.current);
  }
}

export function informationShapeIn(version: Version): StructNode {
  const shape = shapes.get(version) ?? shapeOf(PathInformationLayout, new Context({ version }));
  shapes.set(Version.from(version), shape);
  return shape;
}

/** The record as its layout has it. */
export function informationValueOf(record: PathInformation): InformationValue {
  const { origin, destination, methods, state } = record;
  const [distance, duration, totalCost] = [record.distanceBits, record.durationBits, record.totalCostBits].map(
    floatOfBits,
  );
  return { origin, destination, distance, duration, totalCost, methods, state };
}

/** The reverse of `informationValueOf`. */
export function informationOf(value: InformationValue, record = new PathInformation()): PathInformation {
  record.origin = value.origin;
  record.destination = value.destination;
  record.distanceBits = bitsOfFloat(exactValueAt(value, "distance") as Float);
  record.durationBits = bitsOfFloat(exactValueAt(value, "duration") as Float);
  record.totalCostBits = bitsOfFloat(exactValueAt(value, "totalCost") as Float);
  record.methods = value.methods;
  record.state = value.state;
  return record;
}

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
  throw notOfType(value, `0 to ${max}`, { path });
}
