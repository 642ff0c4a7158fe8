// Checks for the arguments of public functions. JavaScript callers can pass anything, and types do not stop them.

import { type ErrorDetails, type FieldName, PathpackError } from "./errors.js";
import { didYouMean, isSlipFor } from "./nearest.js";
import { quote } from "./wording.js";

/** Bytes in any usual form: a Uint8Array, a Buffer, an ArrayBuffer, a DataView or a list of numbers from 0 to 255. */
export type BytesLike = Uint8Array | ArrayBuffer | SharedArrayBuffer | ArrayBufferView | readonly number[];

type Class = abstract new (...parameters: never[]) => unknown;

const KINDS = {
  string: { expected: "a string", fits: (value) => typeof value === "string" },
  boolean: { expected: "true or false", fits: (value) => typeof value === "boolean" },
  number: { expected: "a number", fits: (value) => typeof value === "number" && !Number.isNaN(value) },
  integer: { expected: "a whole number", fits: Number.isInteger },
  count: { expected: "a whole number from 0", fits: (value) => Number.isInteger(value) && Number(value) >= 0 },
  function: { expected: "a function", fits: (value) => typeof value === "function" },
  object: { expected: "an object", fits: (value) => isObject(value) && !Array.isArray(value) },
  array: { expected: "an array", fits: Array.isArray },
  iterable: { expected: "a list", fits: (value) => isObject(value) && Symbol.iterator in value },
  /** For a value that is checked where it is used. */
  any: { expected: "a value", fits: () => true },
} satisfies Record<string, { expected: string; fits(value: unknown): boolean }>;

/** What an argument must be: one of the kinds above, one of a list of words, or an instance of a class. */
export type Kind = keyof typeof KINDS | readonly string[] | Class;

/** The kind of every key of `T`. The compiler sees to it that none is forgotten. */
export type Shape<T> = { readonly [Key in keyof Required<T>]: Kind };

/** An argument's name, or the steps to a value inside it. */
type Name = string | readonly FieldName[];

export function checkArgument(value: unknown, kind: Kind, name: Name): void {
  if (fits(value, kind)) return;
  if (typeof kind === "string") throw wrongArgument(value, KINDS[kind].expected, name);
  const expected = typeof kind === "function" ? `an instance of ${kind.name}` : `one of ${kind.join(", ")}`;
  throw wrongArgument(value, expected, name);
}

/** Every key is optional, and so is the whole. An unknown key is refused, since a slip in one would go unnoticed. */
export function checkOptions<T extends object>(options: T | undefined, shape: Shape<T>, name: Name = "options"): void {
  checkKeys(options, shape, name, () => true);
}

/** For options that callers share with other functions: of the unknown keys, only a near miss is refused. */
export function checkSharedOptions<T extends object>(options: T | undefined, shape: Shape<T>): void {
  checkKeys(options, shape, "options", (key) => isNearMiss(key, shape));
}

// Remembered, since a reader may be made for each record, with the same options every time.
const nearMisses = new WeakMap<object, Map<string, boolean>>();

function isNearMiss(key: string, shape: object): boolean {
  const answers = nearMisses.get(shape) ?? new Map<string, boolean>();
  const answer = answers.get(key) ?? Object.keys(shape).some((known) => isSlipFor(key, known));
  nearMisses.set(shape, answers.set(key, answer));
  return answer;
}

function checkKeys(
  options: object | undefined,
  kinds: Readonly<Record<string, Kind>>,
  name: Name,
  isRefused: (unknownKey: string) => boolean,
): void {
  if (options === undefined) return;
  // These have no named keys, so they would pass for "no options", which may mean "every path".
  if (isObject(options) && (Symbol.iterator in options || options instanceof Promise)) {
    throw wrongArgument(options, "an object with named options", name);
  }
  checkArgument(options, "object", name);
  for (const key of Object.keys(options)) {
    const value: unknown = Reflect.get(options, key);
    if (value === undefined) continue;
    if (Object.hasOwn(kinds, key)) {
      if (!fits(value, kinds[key])) checkArgument(value, kinds[key], [...stepsOf(name), key]);
    } else if (isRefused(key)) {
      const hint = didYouMean(key, Object.keys(kinds));
      throw new PathpackError("usage", `there is no option ${quote(key)}`, { steps: stepsOf(name), hint });
    }
  }
}

/** For an object that we made and the caller hands back, such as a save: it must have these keys, of these kinds. */
export function checkMembers<T>(value: T, members: Partial<Shape<T>>, expected: string, name: Name): void {
  if (!isObject(value)) throw wrongArgument(value, expected, name);
  for (const [key, kind] of Object.entries(members) as [string, Kind][]) {
    const member: unknown = Reflect.get(value, key);
    if (member === undefined) throw wrongArgument(value, expected, name);
    if (!fits(member, kind)) checkArgument(member, kind, [...stepsOf(name), key]);
  }
}

/** Any iterable but a string, as an array whose items are of this kind. */
export function listOf<T>(items: Iterable<T>, kind: Kind, name: Name): T[] {
  checkArgument(items, "iterable", name);
  const list = [...items];
  const wrong = list.findIndex((item) => !fits(item, kind));
  if (wrong >= 0) checkArgument(list[wrong], kind, [...stepsOf(name), wrong]);
  return list;
}

/** The same memory as a plain Uint8Array, whose `slice` copies as a Buffer's does not. Only a list is copied. */
export function bytesOf(input: BytesLike, name: Name = "bytes"): Uint8Array {
  if (input?.constructor === Uint8Array) return input as Uint8Array;
  if (ArrayBuffer.isView(input)) {
    // Whether a wider array stands for its memory or for its numbers cannot be known.
    const isWide = "BYTES_PER_ELEMENT" in input && input.BYTES_PER_ELEMENT !== 1;
    if (!isWide) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  } else if (isArrayBuffer(input)) return new Uint8Array(input);
  else if (Array.isArray(input) && input.every((byte) => typeof byte === "number" && (byte & 0xff) === byte)) {
    return Uint8Array.from(input);
  }
  throw new PathpackError("usage", "this is not bytes", {
    steps: stepsOf(name),
    expected: "a Uint8Array, an ArrayBuffer or a DataView",
    found: describeValue(input),
  });
}

export function wrongArgument(value: unknown, expected: string, name: Name): PathpackError {
  const hint = value instanceof Promise ? "await it first" : undefined;
  const details = { steps: stepsOf(name), expected, found: describeValue(value), hint };
  return new PathpackError("usage", "this argument is wrong", details);
}

export function notOfType(value: unknown, expected: string, place?: ErrorDetails): PathpackError {
  const details = { ...place, expected, found: describeValue(value) };
  return new PathpackError("out-of-range", "the value does not fit its type", details);
}

/** Any value, in a few words. Unlike `${value}`, it never throws. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (!isObject(value)) return String(value);
  if (Array.isArray(value)) return "an array";
  const className = value.constructor?.name;
  return className && className !== "Object" ? `an instance of ${className}` : "an object";
}

function fits(value: unknown, kind: Kind): boolean {
  if (typeof kind === "string") return KINDS[kind].fits(value);
  return typeof kind === "function" ? value instanceof kind : typeof value === "string" && kind.includes(value);
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

// By its tag, so that one from a frame or a test sandbox counts too.
function isArrayBuffer(value: unknown): value is ArrayBufferLike {
  return /^\[object (Shared)?ArrayBuffer\]$/.test(Object.prototype.toString.call(value));
}

function stepsOf(name: Name): readonly FieldName[] {
  return typeof name === "string" ? [name] : name;
}
