import { checkArgument, checkMembers, listOf } from "../base/arguments.js";
import { messageOf, PathpackError, withDetails } from "../base/errors.js";
import { quote } from "../base/wording.js";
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
  const { format, version, cases } = parseJson(text) ?? {};
  if (format !== FORMAT) {
    throw new PathpackError("syntax", "this is not a file of saved cases", { path: "format", expected: quote(FORMAT) });
  }
  if (version !== VERSION) {
    throw new PathpackError("unsupported", "this version of the saved cases is not known", {
      expected: `${VERSION}`,
      found: version === undefined ? "none" : shown(version),
      hint: "a newer pathpack may read it",
    });
  }
  return listAt("cases", cases).map((saved, index) => {
    const path = `cases[${index}].requests`;
    return listAt(path, (saved as { requests?: unknown } | null)?.requests).map((line, position) => {
      try {
        return parse(typeof line === "string" ? line : shown(line));
      } catch (error) {
        throw withDetails(error, { path: `${path}[${position}]` });
      }
    });
  });
}

function parseJson(text: string): Record<string, unknown> | null {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new PathpackError("syntax", `this is not JSON: ${messageOf(error)}`);
  }
}

// Not the whole value, whose nesting can be too deep to write out.
function shown(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "[...]" : "{...}";
  return JSON.stringify(value).slice(0, 60);
}

function listAt(path: string, value: unknown): unknown[] {
  if (Array.isArray(value) && value.length > 0) return value;
  throw new PathpackError("syntax", "there is nothing to replay here", { path, expected: "a list that is not empty" });
}
