import type { IReader, ISerializable, IWriter } from "../../serialization/interfaces.js";

/** `Game.Pathfind.PathOwner`: how far a traveller is along its path. */
export class PathOwner implements ISerializable {
  static readonly size = 6;

  constructor(
    /** The next element to use. The game trims paths before saving, so it saves 0. */
    public elementIndex = 0,
    /** PathFlags. */
    public state = 0,
  ) {}

  serialize(writer: IWriter): void {
    writer.writeInt32(this.elementIndex);
    writer.writeUInt16(this.state);
  }

  /** Keeps Pending, which the game turns into Obsolete on loading, so that the bytes come back the same. */
  deserialize(reader: IReader): void {
    this.elementIndex = reader.readInt32("elementIndex");
    this.state = reader.readUInt16("state");
  }
}
