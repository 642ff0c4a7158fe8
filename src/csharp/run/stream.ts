// The methods of `IReader` and `IWriter`.

import type { FieldType } from "../../layout/definition.js";
import { isPositive } from "../symbolic/compare.js";
import { leaf, map } from "../symbolic/decision.js";
import { casesOf, forSome, isNever, not, or, without } from "../symbolic/guards.js";
import {
  CLASS_PART,
  computedFrom,
  constantOf,
  DEFAULT,
  data,
  handle,
  objectOf,
  partOf,
  type Symbolic,
} from "../symbolic/values.js";
import { type CSharpType, isEnum, type Types, typeOfDeclaration } from "../types/types.js";
import type { Argument, Operand } from "./operand.js";
import { type CallSite, cannotFollow, type Run, type Site } from "./run.js";
import type { SizedBlock, Step, Transfer } from "./trace.js";
import { assign, reload } from "./variables.js";

/** False if the reader or writer has no such method. */
export function callStream(site: CallSite): boolean {
  const { run, method, arguments: given, typeArguments } = site;
  const [first] = given;
  const placed = { guard: run.live, place: site.place };
  if (method === run.verb && first) {
    const type = first.type ?? typeArguments?.[0];
    if (given.length > 1 && type?.name !== "Entity") {
      throw cannotFollow(site, `this form of ${method} is not followed`);
    }
    first.declare?.(type);
    transferValue({ ...first, type }, site);
  } else if (method === "Skip" && first) {
    repeat(first.value, site, () => transfer("u8", computedFrom(), site));
  } else if (method === "Begin") {
    const body: Step[] = [];
    run.add({ kind: "block", ...placed, body });
    run.open.push(body);
    if (first) assign(first, { value: computedFrom() }, site);
  } else if (method === "End") {
    const body = run.open.pop();
    const block = run.open.at(-1)?.at(-1);
    if (block?.kind !== "block" || block.body !== body || !isClosed(block, run)) {
      throw cannotFollow(site, "this End does not pair with a Begin");
    }
    if (given[1]) assign(given[1], { value: computedFrom() }, site);
  } else return false;
  return true;
}

/** Whether this `End`, and all before it in the block, is reached just when the `Begin` is. */
function isClosed({ guard, body }: SizedBlock, { live, throws }: Run): boolean {
  const isWithin = [live, ...body.map((step) => step.guard)].every((inner) => isNever(without(inner, guard)));
  return isWithin && isNever(without(guard, or(live, throws)));
}

/** `Read(out operand)` or `Write(operand)`. */
export function transferValue(operand: Argument, site: Site): void {
  const { type, location } = operand;
  const isRead = site.run.verb === "Read";
  if (type && (type.name === "NativeArray" || type.name === "NativeList")) {
    // Only a list has its length stored with it.
    const length = partOf(operand.value, "Length", "i32");
    const count = type.name === "NativeList" ? transfer("i32", length, site).value : length;
    repeat(count, site, () => transferValue(site.run.part(operand, "[]"), site));
    if (isRead && location) assign(site.run.part(operand, "Length"), { value: count }, site);
    return;
  }
  if (type && site.run.interpreter.isFollowedInPlace(type)) {
    if (operand.passing === "out") assign(operand, { value: DEFAULT }, site);
    followInPlace(reload(operand), site);
    return;
  }
  const stored = type && !isEnum(type) ? site.run.interpreter.storedTypeOf(type) : undefined;
  if (isRead && !stored) throw cannotFollow(site, whyNotStored(type, site.run.types));
  const isLocal = location && location.cell !== site.run.self;
  const local = isLocal ? (location.path.findLast((name) => name !== "[]") ?? location.cell.name) : undefined;
  const step = transfer(stored, operand.value, site, local);
  step.changedParts = type && site.run.interpreter.changedPartsOf(type);
  if (isRead) assign(operand, { value: step.value, type }, site);
}

/**
 * A record inside another is mostly a struct of its own. It is followed in place where its bytes hang on what the caller
 * made of it first: an instance of a class, or a struct whose `Deserialize` tests members that it has not read.
 */
function followInPlace(operand: Operand, site: Site): void {
  const { run } = site;
  const keys = map(partOf(operand.value, CLASS_PART), (made) => (made.kind === "constant" ? String(made.value) : ""));
  for (const [when, key] of casesOf(keys, run.live)) {
    const isKnown = key !== "";
    const declaration = isKnown ? run.types.find(key) : operand.type?.declaration;
    const name = run.verb === "Read" ? "Deserialize" : "Serialize";
    const method =
      declaration && !declaration.isAbstract ? run.interpreter.frontEnd.methodOf(declaration, name) : undefined;
    if (!declaration || !method || (!isKnown && method.isOverridable)) {
      throw cannotFollow(site, `it is not plain which class this ${operand.type?.name} is`);
    }
    const self = { ...operand, type: typeOfDeclaration(declaration) };
    run.branch(when, () => void method.invoke(self, { value: handle("stream") }, run));
  }
}

function whyNotStored(type: CSharpType | undefined, { origin }: Types): string {
  if (!type) return `the type of what is read here is not in ${origin}`;
  if (isEnum(type)) return `${type.name} is an enum, and Read takes only its number`;
  return `${type.name} is ${type.declaration ? "not an ISerializable" : `neither in ${origin} nor a type that Read takes`}`;
}

function transfer(type: FieldType | undefined, written: Symbolic, site: Site, local?: string): Transfer {
  const { run } = site;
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
    place: site.place,
  };
  run.transfers.push(step);
  run.add(step);
  return step;
}

/** Follows `body` once, as the element of a list. */
export function repeat(counts: Symbolic, site: Site, body: () => void): void {
  const { run } = site;
  for (const [when, count] of casesOf(counts, run.live)) {
    const passes = constantOf(leaf(count));
    if (typeof passes === "bigint" && passes <= 0n) continue;
    run.branch(when, () => {
      const steps: Step[] = [];
      run.add({ kind: "loop", guard: run.live, place: site.place, count, body: steps });
      run.open.push(steps);
      const [{ throws }, firstId] = [run, run.transfers.length];
      body();
      // What is refused whatever the element holds is not refused in an empty list.
      const anyElement = not(forSome(not(run.throws), (on) => on.kind === "data" && (on.origin.read ?? -1) >= firstId));
      run.throws = or(throws, without(run.throws, without(anyElement, isPositive(count))));
      if (run.open.pop() !== steps) throw cannotFollow(site, "a Begin in this loop has no End");
    });
  }
}

export function collectionOf(length: Symbolic): Symbolic {
  return objectOf([["Length", length]]);
}
