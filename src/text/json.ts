// Untrusted JSON: parsing it, and checking it against a valibot schema. Both give our error, with the place.

import * as v from "valibot";
import { attempt, type FieldName, messageOf, PathpackError } from "../base/errors.js";
import { quote } from "../base/wording.js";
import { countLines } from "./decode-text.js";

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const message = messageOf(error);
    const position = /end of JSON/.test(message) ? json.trimEnd().length : /at position (\d+)/.exec(message)?.[1];
    // For an unexpected token, V8 gives ten characters on either side in place of a position.
    const near = json.indexOf(/\.\.\."(.*)"(\.\.\.)? is not valid JSON$/s.exec(message)?.[1] ?? "\0");
    const offset = position !== undefined ? Number(position) : near < 0 ? json.search(/\S/) : near + 10;
    const reason = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, "");
    // Text of one line may be a cell of a sheet, whose own line says more.
    const line = json.includes("\n") ? 1 + countLines(json, offset) : undefined;
    throw new PathpackError("syntax", `this is not valid JSON: ${reason}`, { line });
  }
}

/** The schema's output, or an error for its first issue. A schema's message says what is expected. */
export function validated<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [{ input, message, path = [] }] = result.issues;
  const steps = path.map(({ key }) => key as FieldName);
  const error = input instanceof PathpackError ? input : badJsonValue(input, message);
  throw steps.length > 0 ? error.below(...steps) : error;
}

/** Before any schema, since a newer version may have keys that this one would refuse. */
export function checkFormat(document: unknown, format: string, version: number, kind: string): void {
  const { format: given, version: found } = Object(document);
  if (typeof given !== "string" || given.toLowerCase() !== format)
    throw badJsonValue(given, quote(format)).amended({}, `this is not ${kind}`).below("format");
  if (found === version) return;
  if (typeof found !== "number" || found < version) throw badJsonValue(found, `${version}`).below("version");
  const details = { steps: ["version"], expected: `${version}`, found: `${found}`, hint: "update pathpack" };
  throw new PathpackError("unsupported", "this file is from a newer pathpack", details);
}

export function badJsonValue(value: unknown, expected: string): PathpackError {
  if (value === undefined) return new PathpackError("syntax", "the value is missing", { expected });
  const container = Array.isArray(value) ? "a list" : "an object";
  const found =
    typeof value === "string" ? quote(value) : value && typeof value === "object" ? container : String(value);
  return new PathpackError("syntax", "bad value", { expected, found });
}

/** A step of a pipe that is our own function. An error that it throws gets the place. */
export function through<Input, Output>(convert: (value: Input) => Output): v.RawTransformAction<Input, Output> {
  return v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const output = attempt(() => convert(dataset.value));
    if (!(output instanceof PathpackError)) return output;
    addIssue({ input: output });
    return NEVER;
  });
}

export const jsonObject = v.custom<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "an object",
);

/** An unknown key is refused before a missing one is, since it is most likely a slip for that. */
export function objectWith<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  const withKnownKeys = (object: Record<string, unknown>): object => {
    const key = Object.keys(object).find((own) => !Object.hasOwn(entries, own) && object[own] !== undefined);
    if (key === undefined) return object;
    const expected = `one of ${Object.keys(entries).join(", ")}`;
    throw new PathpackError("syntax", "unknown key", { expected, found: quote(key) });
  };
  return v.pipe(
    jsonObject,
    through(withKnownKeys),
    v.object(entries, "a value") as unknown as v.GenericSchema<object, never>,
  );
}

export function wholeNumber(min: number, max: number): v.GenericSchema<unknown, number> {
  const fits = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
  return v.custom<number>(fits, `a whole number from ${min} to ${max}`);
}
