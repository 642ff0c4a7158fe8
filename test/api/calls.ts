// Every way to call the library: functions, constructors, static methods, and the methods of instances at hand.

import { readFileSync } from "node:fs";
import { PathpackError } from "pathpack";
import { projectFile } from "../support/command.js";
import { ARGUMENTS } from "./arguments.js";
import { EXPORTS } from "./exports.js";

const BASE_CLASSES = ["src/serialization/binary-reader.ts", "src/serialization/binary-writer.ts"];
const HIDDEN_METHOD =
  /(?:private|protected|@internal[^/]*\/\s*)(?: (?:static|abstract|override|async))* ?\*?(\w+)[(<]/g;
// Readers and writers call these, with themselves.
const CALLBACKS = ["serialize", "serializeVersioned", "deserialize"];

// JavaScript does not know which methods TypeScript hides.
const hidden = [...new Set([...EXPORTS.map(({ file }) => file), ...BASE_CLASSES])].flatMap((file) =>
  [...readFileSync(projectFile(file), "utf8").matchAll(HIDDEN_METHOD)].map(([, name]) => name),
);
const skipped = new Set(["constructor", ...hidden, ...CALLBACKS]);

/** Those that take an argument. */
function methodsOf(owner) {
  if (owner === Object.prototype || owner === Function.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(owner))
    .filter(([key, { value }]) => !skipped.has(key) && value instanceof Function && value.length > 0)
    .map(([key, { value }]) => [key, value.length]);
  return [...new Map([...methodsOf(Object.getPrototypeOf(owner)), ...own])];
}

function instanceMaker(type) {
  const make = Object.values(ARGUMENTS).find((candidate) => candidate()?.constructor === type) ?? (() => new type());
  try {
    return make() && make;
  } catch {
    return undefined;
  }
}

function callsOf(name, value) {
  if (!/^class\b/.test(`${value}`)) return [[name, value.length, value]];
  const make = instanceMaker(value);
  return [
    [`new ${name}`, value.length, (...values) => new value(...values)],
    ...methodsOf(value).map(([key, count]) => [`${name}.${key}`, count, (...values) => value[key](...values)]),
    ...(make ? methodsOf(value.prototype) : []).map(([key, count]) => [
      `${name}#${key}`,
      count,
      (...values) => make()[key](...values),
    ]),
  ];
}

export const CALLS = EXPORTS.filter(({ value }) => typeof value === "function" && value !== PathpackError).flatMap(
  ({ name, value, file }) => callsOf(name, value).map(([title, count, call]) => ({ name: title, file, count, call })),
);
