// A path's PathOwner and PathInformation as JSON, from columns. An object for each took longer than all the elements.

import { floatBitsToJson, isFiniteBits } from "../../base/float.js";
import { decodeColumns } from "../../layout/columns/decode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { nodeToJson } from "../../layout/json.js";
import { shapeOf } from "../../layout/resolve.js";
import type { ScalarNode } from "../../layout/shape.js";
import { Context } from "../../serialization/context.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { Version } from "../../serialization/version.js";
import { Snippet, snippetsOf } from "../../text/write/snippet.js";
import type { TextBytes } from "../../text/write/text-bytes.js";

const CLOSE_OBJECT = 0x7d;

interface JsonField {
  readonly name: string;
  readonly node: ScalarNode;
  readonly before: Snippet;
  /** For flags, and for no entity. */
  textOf(value: number): Snippet;
}

/** Writes `,"key":{…}` for a layout whose fields are all i32, f32, entities or flags. */
export class RecordJson {
  private readonly fields: JsonField[];
  private bytes: Uint8Array | undefined;
  private columns: ArrayLike<number>[] = [];

  constructor(
    key: string,
    private readonly layout: ComponentLayout,
    private readonly version: Version,
    renamed: Record<string, string> = {},
  ) {
    this.fields = [...shapeOf(layout, new Context()).declared].map(([name, node], index) => ({
      name,
      node: node as ScalarNode,
      before: new Snippet(`,${index === 0 ? `"${key}":{` : ""}"${renamed[name] ?? name}":`),
      textOf: snippetsOf((value: number) => nodeToJson(node, value)),
    }));
  }

  /** `bytes` holds records back to back. They are decoded when they first come. Record -1 is none. */
  write(out: TextBytes, bytes: Uint8Array, record: number): void {
    if (record < 0) return;
    if (bytes !== this.bytes) this.decode(bytes);
    for (let index = 0; index < this.fields.length; index++) {
      const { node, before, textOf } = this.fields[index];
      const value = this.columns[index][record];
      out.put(before);
      if (node.type === "f32") writeJsonFloat(out, value);
      else if (!node.names && (node.type !== "entity" || value !== NO_ENTITY)) out.integer(value);
      else out.put(textOf(value));
    }
    out.character(CLOSE_OBJECT);
  }

  private decode(bytes: Uint8Array): void {
    const decoded = decodeColumns(this.layout, bytes, { version: this.version });
    this.bytes = bytes;
    this.columns = this.fields.map(({ name }) => {
      const column = decoded.column(name);
      return column instanceof Float32Array ? new Uint32Array(column.buffer, column.byteOffset, column.length) : column;
    });
  }
}

export function writeJsonFloat(out: TextBytes, bits: number): void {
  if (isFiniteBits(bits)) out.float(bits);
  else out.text(floatBitsToJson(bits));
}
