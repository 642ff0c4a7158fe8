// A layout compiled into a writer of one record from its cells as numbers, with no object between. Like the compiled
// readers it only says whether the cells fit, and leaves every error and every doubtful case to the plain writer.

import { formatPath } from "../../base/errors.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { NotCompiled } from "../compile.js";
import { rangeOf } from "../scalars.js";
import {
  type BitsNode,
  type FieldReference,
  leafValuesOf,
  type Member,
  type Node,
  pathBelow,
  type ScalarNode,
  type StructNode,
  type Test,
} from "../shape.js";
import type { SheetColumn } from "../sheet.js";
import type { Value } from "../value.js";

/** Writes at `at`, and gives the offset after that, or −1. */
type Write = (view: DataView, at: number) => number;
type Holds = () => boolean;

export interface NumberRecords {
  readonly write: Write;
  /** No record is longer. */
  readonly maxSize: number;
}

/**
 * `cells` has the number of each of `fields`, or NaN for an empty cell. Undefined for a record that has more than
 * numbers: text, lists, or a field with two types.
 */
export function compileNumberRecords(
  record: StructNode,
  fields: readonly SheetColumn[],
  cells: Float64Array,
): NumberRecords | undefined {
  if (fields.length === 0 || fields.some(({ node }) => !node?.isFixed)) return undefined;
  const compiler = new RecordCompiler(fields, cells);
  try {
    return { write: compiler.writerOf(record, ""), maxSize: compiler.maxSize };
  } catch (error) {
    if (error instanceof NotCompiled) return undefined;
    throw error;
  }
}

/** A value as a cell's number. Undefined for one that a number cannot hold. */
export function cellNumberOf(value: Value | undefined): number | undefined {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : undefined;
  return typeof value === "boolean" || (typeof value === "number" && !Number.isNaN(value)) ? Number(value) : undefined;
}

/** Once a field is done, its cell holds what a reader would see, for the conditions that follow. */
class RecordCompiler {
  maxSize = 0;
  private readonly indices: Map<string, number>;
  /** The paths of the enclosing structs, innermost last. */
  private readonly open: string[] = [];

  constructor(
    private readonly fields: readonly SheetColumn[],
    private readonly cells: Float64Array,
  ) {
    this.indices = new Map(fields.map(({ path }, index) => [path, index]));
  }

  writerOf(node: Node, path: string): Write {
    switch (node.kind) {
      case "scalar":
        this.maxSize += node.minSize;
        return this.scalar(node, this.indices.get(path) as number);
      case "bits":
        this.maxSize += node.minSize;
        return this.bits(node, path);
      case "block": {
        this.maxSize += 4;
        const inner = this.writerOf(node.inner, path);
        return (view, at) => {
          const end = inner(view, at + 4);
          view.setInt32(at, end - at - 4, true);
          return end;
        };
      }
      case "struct": {
        if (node.hasAlternatives) throw new NotCompiled();
        this.open.push(path);
        const members = node.members.map((member) => this.member(member, pathBelow(path, member.name)));
        this.open.pop();
        return (view, start) => {
          let at = start;
          for (let index = 0; index < members.length && at >= 0; index++) at = members[index](view, at);
          return at;
        };
      }
      default:
        throw new NotCompiled();
    }
  }

  private member({ node, test, substitutes }: Member, path: string): Write {
    if (test === true) return this.writerOf(node, path);
    const isStored = this.test(test);
    const stored = test === false ? undefined : this.writerOf(node, path);
    const rules = [...substitutes, { test: true, readsAs: "computed" } as const].map(({ test: when, readsAs }) => ({
      applies: this.test(when),
      isUnchanged: this.absent(node, path, readsAs),
    }));
    return (view, at) => {
      if (stored && isStored()) return stored(view, at);
      let rule = 0;
      while (!rules[rule].applies()) rule++;
      return rules[rule].isUnchanged() ? at : -1;
    };
  }

  /** Whether the cells of a field that is not stored say just what it reads as. */
  private absent(node: Node, path: string, readsAs: Member["substitutes"][number]["readsAs"]): Holds {
    const { cells } = this;
    const constants =
      typeof readsAs === "object" && "constant" in readsAs ? leafValuesOf(node, readsAs.constant, [path]) : [];
    const checks = this.fields.flatMap(({ path: own, node: scalar }, index): Holds[] => {
      if (own !== path && !own.startsWith(`${path}.`)) return [];
      const empty = emptyOf(scalar as ScalarNode);
      const given = (): number => (Number.isNaN(cells[index]) ? empty : roundedFor(scalar as ScalarNode, cells[index]));
      const settle = (expected: number | undefined): boolean => {
        if (expected === undefined || Number.isNaN(expected) || !Object.is(given(), expected)) return false;
        cells[index] = expected;
        return true;
      };
      if (readsAs === "computed") return [() => Number.isNaN(cells[index])];
      if ("constant" in readsAs) {
        const expected = cellNumberOf(constants.find(({ steps }) => formatPath(steps) === own)?.value);
        return [() => settle(expected)];
      }
      const source = this.indices.get(this.pathOf(readsAs.copy) + own.slice(path.length));
      return [() => source !== undefined && settle(cells[source])];
    });
    return checks.length === 1 ? checks[0] : () => checks.every((check) => check());
  }

  private scalar(node: ScalarNode, index: number): Write {
    const { cells } = this;
    const { type, minSize: size } = node;
    if (type === "f32" || type === "f64") {
      return (view, at) => {
        const value = type === "f32" ? Math.fround(cells[index]) : cells[index];
        // Words for what is not finite are rare, and a number that is too large for an f32 is an error.
        if (!Number.isFinite(value)) return -1;
        cells[index] = value;
        if (type === "f32") view.setFloat32(at, value, true);
        else view.setFloat64(at, value, true);
        return at + size;
      };
    }
    const empty = emptyOf(node);
    const [min, max] = type === "bool" ? [0, 1] : rangeOf(type === "entity" ? "i32" : (type as "i32")).map(Number);
    return (view, at) => {
      if (Number.isNaN(cells[index])) cells[index] = empty;
      const value = cells[index];
      if (!(value >= min && value <= max)) return -1;
      putWhole(view, at, size, value);
      return at + size;
    };
  }

  private bits({ parts, minSize: size }: BitsNode, path: string): Write {
    const { cells } = this;
    const indices = parts.map(({ name }) => this.indices.get(pathBelow(path, name)) as number);
    return (view, at) => {
      let packed = 0;
      for (let part = 0; part < parts.length; part++) {
        const value = cells[indices[part]];
        if (!(value >= 0 && value < 2 ** parts[part].width)) return -1;
        packed += value * 2 ** parts[part].shift;
      }
      putWhole(view, at, size, packed);
      return at + size;
    };
  }

  private test(test: Test): Holds {
    if (typeof test === "boolean") return () => test;
    if ("not" in test) {
      const inner = this.test(test.not);
      return () => !inner();
    }
    if ("all" in test || "any" in test) {
      const decisive = "any" in test;
      const parts = ("any" in test ? test.any : test.all).map((part) => this.test(part));
      return () => {
        for (let part = 0; part < parts.length; part++) if (parts[part]() === decisive) return decisive;
        return !decisive;
      };
    }
    const { cells } = this;
    // A field that is absent counts as 0.
    const index = this.indices.get(this.pathOf(test.reference));
    const found = (): number => (index === undefined ? 0 : cells[index] || 0);
    if ("anyBit" in test) {
      const mask = test.anyBit;
      const isWide = typeof mask === "bigint" || this.fields[index ?? -1]?.node?.minSize === 8;
      return isWide ? () => (BigInt(found()) & BigInt(mask)) !== 0n : () => (found() & mask) !== 0;
    }
    const { is, value } = test;
    if (typeof value === "string") throw new NotCompiled();
    const [ifLess, ifEqual, ifMore] = [
      is[0] === "<" || is === "!=",
      is.endsWith("=") && is !== "!=",
      is[0] === ">" || is === "!=",
    ];
    if (Number.isNaN(value)) return () => is === "!=";
    return () => (found() < value ? ifLess : found() > value ? ifMore : ifEqual);
  }

  private pathOf({ up, path }: FieldReference): string {
    return pathBelow(this.open.at(-1 - up) as string, path.join("."));
  }
}

/** What an empty cell stands for. NaN where it is an error. */
function emptyOf({ type, names }: ScalarNode): number {
  return type === "entity" ? NO_ENTITY : names?.isFlags ? 0 : Number.NaN;
}

function roundedFor({ type }: ScalarNode, value: number): number {
  return type === "f32" ? Math.fround(value) : value;
}

function putWhole(view: DataView, at: number, size: number, value: number): void {
  if (size === 4) view.setInt32(at, value, true);
  else if (size === 1) view.setInt8(at, value);
  else if (size === 2) view.setInt16(at, value, true);
  else view.setBigInt64(at, BigInt(value), true);
}
