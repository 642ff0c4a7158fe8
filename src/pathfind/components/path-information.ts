import { ALLOW_LOSS, PathpackError } from "../../base/errors.js";
import { bitsToFloat, floatToBits } from "../../base/float.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import type { IReader, ISerializable, IWriter } from "../../serialization/interfaces.js";
import { Version } from "../../serialization/version.js";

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
    Object.assign(this, fields);
  }

  static sizeIn(version: Version): number {
    if (version.isAtLeast(Version.pathfindState)) return 24;
    if (version.isAtLeast(Version.usedPathfindMethods)) return 22;
    return version.isAtLeast(Version.totalPathfindCost) ? 20 : 16;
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
    return [
      ...(this.totalCostBits !== 0 && !version.isAtLeast(Version.totalPathfindCost) ? (["totalCost"] as const) : []),
      ...(this.methods !== 0 && !version.isAtLeast(Version.usedPathfindMethods) ? (["methods"] as const) : []),
      ...(this.state !== 0 && !version.isAtLeast(Version.pathfindState) ? (["state"] as const) : []),
    ];
  }

  serialize(writer: IWriter): void {
    this.writeLayout(writer, Version.current);
  }

  /** The layout of the writer's version, which the game itself cannot write. */
  serializeVersioned(writer: IWriter, allowLoss = false): void {
    const { version } = writer.context;
    const lost = this.lostIn(version);
    if (lost.length > 0 && !allowLoss) {
      throw new PathpackError("loss", `the layout of ${version} has no place for ${lost.join(", ")}`, {
        offset: writer.length,
        advice: ALLOW_LOSS,
      });
    }
    this.writeLayout(writer, version);
  }

  deserialize(reader: IReader): void {
    this.readLayout(reader, reader.context.version);
  }

  protected writeLayout(writer: IWriter, version: Version): void {
    writer.writeEntity(this.origin);
    writer.writeEntity(this.destination);
    writer.writeFloatBits(this.distanceBits);
    writer.writeFloatBits(this.durationBits);
    if (version.isAtLeast(Version.totalPathfindCost)) writer.writeFloatBits(this.totalCostBits);
    if (version.isAtLeast(Version.usedPathfindMethods)) writer.writeUInt16(this.methods);
    if (version.isAtLeast(Version.pathfindState)) writer.writeUInt16(this.state);
  }

  protected readLayout(reader: IReader, version: Version): void {
    this.origin = reader.readEntity("origin");
    this.destination = reader.readEntity("destination");
    this.distanceBits = reader.readFloatBits("distance");
    this.durationBits = reader.readFloatBits("duration");
    this.totalCostBits = version.isAtLeast(Version.totalPathfindCost) ? reader.readFloatBits("totalCost") : 0;
    this.methods = version.isAtLeast(Version.usedPathfindMethods) ? reader.readUInt16("methods") : 0;
    this.state = version.isAtLeast(Version.pathfindState) ? reader.readUInt16("state") : 0;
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
