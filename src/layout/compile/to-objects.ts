import type { BinaryReader } from "../../serialization/binary-reader.js";
import type { IReader, ReaderOptions } from "../../serialization/interfaces.js";
import type { ScalarType } from "../definition.js";
import type { Reference } from "../shape/shape.js";
import type { Value } from "../values/value.js";
import type { RowNode } from "../wire/rows.js";
import { Compiler } from "./compiler.js";

type RowsReader = (reader: IReader, count: number | undefined) => Value[] | undefined;

const compiled = new WeakMap<RowNode, RowsReader | undefined>();

/** Undefined if the plain reader must do the work, for which `reader` is left at its start. */
export function compiledRows(
  node: RowNode,
  reader: BinaryReader,
  options: ReaderOptions & { count?: number; compile?: boolean },
): Value[] | undefined {
  if (options.compile === false || options.entities) return undefined;
  if (!compiled.has(node)) compiled.set(node, new ObjectCompiler().compile(node));
  const rows = compiled.get(node)?.(reader, options.count);
  reader.offset = 0;
  return rows;
}

/** The text of something to assign to, or for a record that is not yet made, a variable for each field. */
type Place = string | ReadonlyMap<string, string>;

class ObjectCompiler extends Compiler<Place> {
  compile(node: RowNode): RowsReader | undefined {
    return this.build<Value[]>("", () => {
      const rows = this.variable("undefined");
      this.readRows(node, rows);
      this.emit(`return ${rows};`);
    });
  }

  protected put(place: string, value: string): void {
    this.emit(`${place} = ${value};`);
  }

  protected putStored(place: string, type: ScalarType): void {
    this.put(place, this.load(type));
  }

  protected putConstant(place: string, value: Value): void {
    this.put(place, typeof value === "object" ? `copyOf(${this.constant(value)})` : this.constant(value));
  }

  protected putCopy(place: string, source: Reference): void {
    const value = this.variable(this.valueOf(source));
    this.emit(`if (${value} !== undefined) ${place} = copyOf(${value});`);
  }

  protected putStruct(place: string, keys: readonly string[] | undefined, readFields: (struct: Place) => void): void {
    if (!keys) {
      readFields(this.variable(`${place} = {}`));
      return;
    }
    // A literal is made at its final size, and in old memory once V8 sees that its like survive. That halves the time.
    const fields = new Map(keys.map((key) => [key, this.variable("undefined")]));
    readFields(fields);
    this.put(place, `{${[...fields].map(([key, variable]) => `[${this.constant(key)}]: ${variable}`)}}`);
  }

  protected childOf(struct: Place, name: string): string {
    return typeof struct === "string" ? `${struct}[${this.constant(name)}]` : (struct.get(name) ?? "undefined");
  }

  protected eachItem(place: string, loop: string, readItem: (item: string) => void): void {
    const items = this.variable(`${place} = []`);
    this.emit(`${loop} {`);
    const item = this.variable("undefined");
    readItem(item);
    this.emit(`${items}.push(${item});`, "}");
  }

  protected valueOf({ up, path: [first, ...rest] }: Reference): string {
    return (
      this.childOf(this.open.at(-1 - up) as Place, first) + rest.map((name) => `?.[${this.constant(name)}]`).join("")
    );
  }
}
