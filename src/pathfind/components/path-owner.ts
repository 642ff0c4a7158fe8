import { readValue } from "../../layout/from-binary.js";
import { shapeOf } from "../../layout/resolve.js";
import { writeValue } from "../../layout/to-binary.js";
import { Context } from "../../serialization/context.js";
import type { IReader, ISerializable, IWriter } from "../../serialization/interfaces.js";
import { PathOwnerLayout } from "./layouts.js";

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
