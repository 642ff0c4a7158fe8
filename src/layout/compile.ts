// Writes the JavaScript that reads one shape. The text is made of our own words and of numbers only: the layout's names
// and constants are passed in as values. It has no bounds checks, since DataView throws, and it gives no errors: where
// the bytes do not fit it gives up, and the plain reader says why.

import { viewOf } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import type { BinaryReader } from "../serialization/binary-reader.js";
import type { IReader, ReaderOptions } from "../serialization/interfaces.js";
import type { ScalarType } from "./definition.js";
import { SCALARS } from "./scalars.js";
import {
  type Count,
  type FieldReference,
  hasAnyBit,
  type Member,
  type Node,
  numberOf,
  type RowNode,
  type StructNode,
  type Test,
} from "./shape.js";
import { cloneValue, doubleOfBits, floatOfBits, type Value } from "./value.js";

const HELPERS = { cloneValue, doubleOfBits, floatOfBits, hasAnyBit, numberOf };
const OPERATORS = { "==": "==", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">=" };

/** Thrown for the few shapes that are left to the plain reader. */
export class NotCompiled extends Error {}

/** `Place` is where a value goes. In the generated code, `at` is the offset and `end` the end of the block. */
export abstract class ReaderCompiler<Place> {
  private readonly lines: string[] = [];
  private readonly constants: unknown[] = [];
  private variables = 0;
  /** The enclosing structs, innermost last. */
  protected readonly open: Place[] = [];

  /** Stores the value of an expression. */
  protected abstract put(place: Place, value: string): void;
  /** Stores the number at the offset. */
  protected abstract putStored(place: Place, type: ScalarType): void;
  protected abstract putConstant(place: Place, value: Value, node: Node): void;
  protected abstract putCopy(place: Place, source: FieldReference): void;
  /** `readFields` gets the place from which `childOf` reaches the fields. `keys` is given if every record has just those. */
  protected abstract putStruct(
    place: Place,
    keys: readonly string[] | undefined,
    readFields: (struct: Place) => void,
  ): void;
  protected abstract childOf(struct: Place, name: string): Place;
  /** `loop` is the head of a loop that runs once an item. */
  protected abstract eachItem(place: Place, loop: string, readItem: (item: Place) => void): void;
  /** An expression for an earlier field, undefined if it is absent. */
  protected abstract valueOf(reference: FieldReference): string;

  /** Told of each value that is stored. */
  protected found(_place: Place, _node: Node): void {}

  /** Undefined where code cannot be generated. The function gives undefined for bytes that do not fit. */
  protected build<Result>(
    parameters: string,
    writeBody: () => void,
  ): ((reader: IReader, count: number | undefined, ...more: unknown[]) => Result | undefined) | undefined {
    let run: (...values: unknown[]) => Result | undefined;
    try {
      writeBody();
      const constants = this.constants.map((_, index) => `k${index}`);
      const body = `let at = 0, end = bytes.length;\nconst lenient = reader.lenient;\n${this.lines.join("\n")}`;
      const source = `"use strict"; const [${constants}] = constants; return (reader, bytes, view, count, ${parameters}) => {${body}}`;
      run = new Function("constants", ...Object.keys(HELPERS), source)(this.constants, ...Object.values(HELPERS));
    } catch (error) {
      if (error instanceof NotCompiled || error instanceof EvalError) return undefined;
      throw error;
    }
    return (reader, count, ...more) => {
      const bytes = reader.readBytes(reader.remaining);
      try {
        return run(reader, bytes, viewOf(bytes), count ?? -1, ...more);
      } catch (error) {
        if (error instanceof RangeError || error instanceof PathpackError) return undefined;
        throw error;
      }
    };
  }

  protected emit(...lines: string[]): void {
    this.lines.push(...lines);
  }

  protected constant(value: unknown): string {
    if (Number.isSafeInteger(value) && !Object.is(value, -0)) return `(${value})`;
    const known = this.constants.findIndex((other) => Object.is(other, value));
    return `k${known >= 0 ? known : this.constants.push(value) - 1}`;
  }

  protected variable(initial: string): string {
    const name = `v${this.variables++}`;
    this.emit(`let ${name} = ${initial};`);
    return name;
  }

  /** An expression for the number at the offset, as a value. */
  protected load(type: ScalarType): string {
    const number = `view.get${SCALARS[type].machine}(at, true)`;
    if (type === "bool") return `(${number} !== 0)`;
    if (type === "f32") return `(${number} === ${number} ? ${number} : floatOfBits(view.getInt32(at, true)))`;
    return type === "f64" ? "doubleOfBits(view.getBigUint64(at, true))" : number;
  }

  protected readRows(node: RowNode, rows: Place): void {
    const done = this.variable("0");
    this.eachItem(rows, `for (; count < 0 ? at < end : ${done} < count; ${done}++)`, (row) => {
      const start = node.minSize === 0 && this.variable("at");
      this.read(node, row);
      if (start) this.emit(`if (at === ${start} && count < 0) return;`);
    });
    this.emit("if (at !== end) return;");
  }

  private read(node: Node, place: Place): void {
    if (node.kind !== "block") this.found(place, node);
    switch (node.kind) {
      case "scalar":
        if (node.isFixed) {
          this.putStored(place, node.type);
          this.emit(`at += ${node.minSize};`);
        } else {
          this.emit("reader.offset = at;");
          this.put(place, this.variable(`reader.${node.type === "char" ? "readChar" : "readString"}()`));
          this.emit("at = reader.offset;");
        }
        return;
      case "bits": {
        const packed = this.take(node.type);
        const keys = node.parts.map(({ name }) => name);
        this.putStruct(place, keys, (struct) => {
          for (const { name, shift, width, node: part } of node.parts) {
            const number = width === 32 ? packed : `(${packed} >>> ${shift} & ${2 ** width - 1})`;
            this.found(this.childOf(struct, name), part);
            this.put(this.childOf(struct, name), part.type === "bool" ? `(${number} === 1)` : number);
          }
        });
        return;
      }
      case "bytes": {
        const length = this.readCount(node.count, 1);
        this.put(place, `Uint8Array.from(bytes.subarray(at, at + ${length}))`);
        this.emit(`at += ${length};`);
        return;
      }
      case "list": {
        const left = this.readCount(node.count, Math.max(1, node.item.minSize));
        this.eachItem(place, `for (; ${left} > 0; ${left}--)`, (item) => {
          const start = node.item.minSize === 0 && this.variable("at");
          this.read(node.item, item);
          if (start) this.emit(`if (at === ${start}) return;`);
        });
        return;
      }
      case "block": {
        const size = this.readCount("i32", 1);
        const outerEnd = this.variable("end");
        this.emit(`end = at + ${size};`);
        this.read(node.inner, place);
        this.emit("if (at !== end) return;", `end = ${outerEnd};`);
        return;
      }
      case "struct":
        this.readStruct(node, place);
    }
  }

  private readStruct(node: StructNode, place: Place): void {
    const names = node.members.map(({ name }) => name);
    const shared = new Set(node.hasAlternatives ? names.filter((name, index) => names.indexOf(name) !== index) : []);
    const taken = new Map([...shared].map((name) => [name, this.variable("false")]));
    this.putStruct(place, !node.hasAlternatives && node.members.every(alwaysHasValue) ? names : undefined, (struct) => {
      this.open.push(struct);
      for (const member of node.members) this.readMember(member, struct, taken.get(member.name));
      this.open.pop();
    });
  }

  private readMember({ name, node, test, substitutes, expect }: Member, struct: Place, isTaken?: string): void {
    this.emit(`if (${this.test(test)}) {`);
    if (isTaken) this.emit(`if (${isTaken}) return;`, `${isTaken} = true;`);
    if (test !== false) this.read(node, this.childOf(struct, name));
    if (test !== false && expect) this.emit(`if (!lenient && !${this.test(expect.test)}) return;`);
    if (isTaken) this.emit(`} else if (${isTaken}) {`);
    for (const { test: applies, readsAs } of test === true ? [] : substitutes) {
      this.emit(`} else if (${this.test(applies)}) {`);
      if (readsAs === "computed") continue;
      if ("copy" in readsAs) this.putCopy(this.childOf(struct, name), readsAs.copy);
      else this.putConstant(this.childOf(struct, name), readsAs.constant, node);
    }
    this.emit("}");
  }

  private take(type: ScalarType): string {
    const value = this.variable(this.load(type));
    this.emit(`at += ${SCALARS[type].size};`);
    return value;
  }

  private readCount(count: Count, itemSize: number): string {
    let length: string;
    if (typeof count === "string") length = this.take(count);
    else
      length = this.variable(typeof count === "number" ? this.constant(count) : `Number(${this.valueOf(count)} ?? 0)`);
    this.emit(`if (${length} < 0 || ${length} * ${itemSize} > end - at) return;`);
    return length;
  }

  private test(test: Test): string {
    if (typeof test === "boolean") return `${test}`;
    if ("not" in test) return `!${this.test(test.not)}`;
    if ("all" in test) return `(${test.all.map((part) => this.test(part)).join(" && ")})`;
    if ("any" in test) return `(${test.any.map((part) => this.test(part)).join(" || ")})`;
    const found = this.valueOf(test.reference);
    // The usual case is written out, since a helper that many layouts share is not inlined.
    const isNumber = `typeof ${found} === "number"`;
    if ("anyBit" in test) {
      const [mask, general] = [this.constant(test.anyBit), `hasAnyBit(${found} ?? 0, ${this.constant(test.anyBit)})`];
      return typeof test.anyBit === "number" ? `(${isNumber} ? (${found} & ${mask}) !== 0 : ${general})` : general;
    }
    const operand =
      typeof test.value === "string" ? `(${found} ?? "")` : `(${isNumber} ? ${found} : numberOf(${found}))`;
    return `(${operand} ${OPERATORS[test.is]} ${this.constant(test.value)})`;
  }
}

function alwaysHasValue({ test, substitutes }: Member): boolean {
  const areConstant = substitutes.every(({ readsAs }) => typeof readsAs === "object" && "constant" in readsAs);
  return test === true || (areConstant && substitutes.some((rule) => rule.test === true));
}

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

class ObjectCompiler extends ReaderCompiler<Place> {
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
    this.put(place, typeof value === "object" ? `cloneValue(${this.constant(value)})` : this.constant(value));
  }

  protected putCopy(place: string, source: FieldReference): void {
    const value = this.variable(this.valueOf(source));
    this.emit(`if (${value} !== undefined) ${place} = cloneValue(${value});`);
  }

  protected putStruct(place: string, keys: readonly string[] | undefined, readFields: (struct: Place) => void): void {
    if (!keys) {
      readFields(this.variable(`${place} = {}`));
      return;
    }
    // V8 allocates an object literal at its final size and, once such objects prove long-lived, outside the young
    // heap. That halves the time.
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

  protected valueOf({ up, path: [first, ...rest] }: FieldReference): string {
    return (
      this.childOf(this.open.at(-1 - up) as Place, first) + rest.map((name) => `?.[${this.constant(name)}]`).join("")
    );
  }
}
