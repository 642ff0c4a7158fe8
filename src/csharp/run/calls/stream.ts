// The methods of `IReader` and `IWriter`.

import type { FieldType } from "../../../layout/definition.js";
import type { Node } from "../../source/syntax.js";
import { type CSharpType, isEnum } from "../../source/types.js";
import { isPositive } from "../../symbolic/compare.js";
import { leaf } from "../../symbolic/decision.js";
import { casesOf, forSome, isNever, not, or, without } from "../../symbolic/guards.js";
import { computedFrom, constantOf, DEFAULT, data, objectOf, partOf, type Symbolic } from "../../symbolic/values.js";
import type { Frame, Run } from "../frame.js";
import type { Block, Step, Transfer } from "../trace.js";
import { assign, reload } from "../variables.js";
import { followInPlace } from "./nested.js";
import type { Argument } from "./overloads.js";

export interface StreamCall {
  readonly node: Node;
  readonly method: string;
  readonly arguments: readonly Argument[];
  readonly typeArgument?: CSharpType;
}

/** False if the reader or writer has no such method. */
export function callStream({ node, method, arguments: given, typeArgument }: StreamCall, frame: Frame): boolean {
  const { run } = frame;
  const [first] = given;
  const placed = { guard: run.live, place: frame.placeOf(node) };
  if (method === run.verb && first) {
    const type = first.type ?? typeArgument;
    if (given.length > 1 && type?.name !== "Entity") {
      throw frame.cannotFollow(node, `this form of ${method} is not known`);
    }
    first.declare?.(type);
    transferValue({ ...first, type }, node, frame);
  } else if (method === "Skip" && first) {
    repeat(first.value, node, frame, () => transfer("u8", computedFrom(), node, frame));
  } else if (method === "Begin") {
    const body: Step[] = [];
    run.add({ kind: "block", ...placed, body });
    run.open.push(body);
    if (first) assign(first, { value: computedFrom() }, node, frame);
  } else if (method === "End") {
    const body = run.open.pop();
    const block = run.open.at(-1)?.at(-1);
    if (block?.kind !== "block" || block.body !== body || !isClosed(block, run)) {
      throw frame.cannotFollow(node, "this End does not pair with a Begin");
    }
  } else return false;
  return true;
}

/** Whether this `End`, and all before it in the block, is reached just when the `Begin` is. */
function isClosed({ guard, body }: Block, { live, throws }: Run): boolean {
  const isWithin = [live, ...body.map((step) => step.guard)].every((inner) => isNever(without(inner, guard)));
  return isWithin && isNever(without(guard, or(live, throws)));
}

/** `Read(out operand)` or `Write(operand)`. */
export function transferValue(operand: Argument, node: Node, frame: Frame): void {
  const { type, location } = operand;
  const isRead = frame.run.verb === "Read";
  if (type && ["NativeArray", "NativeList", "[]"].includes(type.name)) {
    // Only a list has its length stored with it.
    const length = partOf(operand.value, "Length", "i32");
    const count = type.name === "NativeList" ? transfer("i32", length, node, frame).value : length;
    repeat(count, node, frame, () => transferValue(frame.part(operand, "[]"), node, frame));
    if (isRead && location) assign(frame.part(operand, "Length"), { value: count }, node, frame);
    return;
  }
  if (type && frame.run.interpreter.isFollowedInPlace(type)) {
    if (operand.passing === "out") assign(operand, { value: DEFAULT }, node, frame);
    followInPlace(reload(operand), node, frame);
    return;
  }
  const stored = type && !isEnum(type) ? frame.run.interpreter.storedTypeOf(type) : undefined;
  if (isRead && !stored) throw frame.cannotFollow(node, whyNotStored(type));
  const isLocal = location && location.cell !== frame.run.self;
  const local = isLocal ? (location.path.findLast((name) => name !== "[]") ?? location.cell.name) : undefined;
  const step = transfer(stored, operand.value, node, frame, local);
  step.changedParts = type && frame.run.interpreter.changedPartsOf(type);
  if (isRead) assign(operand, { value: step.value, type }, node, frame);
}

function whyNotStored(type: CSharpType | undefined): string {
  if (!type) return "the type of what is read here is not in the source";
  if (isEnum(type)) return `${type.name} is an enum, and Read takes only its number`;
  return `${type.name} is ${type.declaration ? "not an ISerializable" : "neither in the source nor a type that Read takes"}`;
}

function transfer(type: FieldType | undefined, written: Symbolic, node: Node, frame: Frame, local?: string): Transfer {
  const { run } = frame;
  const id = run.transfers.length;
  const primitive = typeof type === "string" ? type : undefined;
  const value = run.verb === "Read" ? leaf(data({ read: id, path: [], primitive })) : written;
  const step: Transfer = {
    kind: "transfer",
    id,
    type,
    value,
    local,
    uses: [],
    guard: run.live,
    place: frame.placeOf(node),
  };
  run.transfers.push(step);
  run.add(step);
  return step;
}

/** Follows `body` once, as the element of a list. */
export function repeat(counts: Symbolic, node: Node, frame: Frame, body: () => void): void {
  const { run } = frame;
  for (const [when, count] of casesOf(counts, run.live)) {
    const passes = constantOf(leaf(count));
    if (typeof passes === "bigint" && passes <= 0n) continue;
    run.branch(when, () => {
      const steps: Step[] = [];
      run.add({ kind: "loop", guard: run.live, place: frame.placeOf(node), count, body: steps });
      run.open.push(steps);
      const [{ throws }, firstId] = [run, run.transfers.length];
      body();
      // What is refused whatever the element holds is not refused in an empty list.
      const anyElement = not(forSome(not(run.throws), (on) => on.kind === "data" && (on.origin.read ?? -1) >= firstId));
      run.throws = or(throws, without(run.throws, without(anyElement, isPositive(count))));
      if (run.open.pop() !== steps) throw frame.cannotFollow(node, "a Begin in this loop has no End");
    });
  }
}

export function collectionOf(length: Symbolic): Symbolic {
  return objectOf([["Length", length]]);
}
