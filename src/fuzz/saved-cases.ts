import * as v from "valibot";
import { checkArgument, checkMembers, listOf } from "../base/arguments.js";
import { checkFormat, parseJson, through, validated } from "../text/json.js";
import type { Failure } from "./adapter/campaign.js";
import { type FuzzCase, parseRequest } from "./paths/protocol.js";

const FORMAT = "pathpack-fuzz-cases";
const VERSION = 1;

/** The text of a file that replays these failures. Only `requests` is read back; the rest is for people. */
export function toSavedCases(failures: readonly Failure[]): string {
  const all = listOf(failures, "object", "failures");
  for (const failure of all) checkMembers(failure, { request: "string" }, "a failure", "failures");
  const cases = all.map(({ kind, before = [], request, expected, actual }) => ({
    requests: [...before, request],
    kind,
    expected,
    actual,
  }));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, cases }, null, 2)}\n`;
}

/** The cases in the text of `toSavedCases`, for `fuzzAdapter`'s `replay`. */
export function fromSavedCases(text: string): FuzzCase[][] {
  return savedRequests(text, parseRequest);
}

export function savedRequests<Case>(text: string, parse: (line: string) => Case): Case[][] {
  checkArgument(text, "string", "text");
  const file = parseJson(text);
  checkFormat(file, FORMAT, VERSION, "a file of saved cases");
  const listOfSome = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> =>
    v.pipe(v.array(item, "a list"), v.nonEmpty("something to replay"));
  const saved = v.object({ requests: listOfSome(v.pipe(v.string("a request"), through(parse))) }, "its requests");
  return validated(v.object({ cases: listOfSome(saved) }, "a list"), file).cases.map(({ requests }) => requests);
}
