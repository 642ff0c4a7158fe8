import { checkMembers } from "../../base/arguments.js";
import { formatFloatBits } from "../../base/float.js";
import { formatCount, printable } from "../../base/wording.js";
import { pathElementFlagSet } from "../../pathfind/components/flags.js";
import { hasElementFlags, type PathElement } from "../../pathfind/components/path-element.js";
import { Version } from "../../serialization/version.js";
import { describeFlags } from "../../text/flag-set.js";
import type { Failure } from "../adapter/campaign.js";
import { excerpt, row, rows, SHOWN_CHARACTERS, stderrRows } from "../adapter/rows.js";
import { justBefore } from "../edges.js";
import { expectationOf } from "./oracle.js";
import { parseRequest } from "./protocol.js";
import type { FuzzReport } from "./run.js";

export function describeCounts({ groups }: FuzzReport): string[] {
  return Object.entries(groups).map(([group, { passed, skipped }]) =>
    row(group, `${formatCount(passed)} passed, ${formatCount(skipped)} skipped`),
  );
}

/** Lines that are safe for a terminal. */
export function describeFailure(failure: Failure): string[] {
  checkMembers(failure, { request: "string", before: "array", expected: "string" }, "a failure", "failure");
  const { before, difference, actual } = failure;
  const request = parseRequest(failure.request);
  const expected = expectationOf(request);
  const elements = request.verb === "encode" ? request.elements : "elements" in expected ? expected.elements : [];
  const place = difference?.offset === undefined ? "" : ` at byte ${difference.offset}`;
  const from = Math.max(0, 2 * (difference?.offset ?? 0) - SHOWN_CHARACTERS / 2);
  return [
    ...rows("after", before, "request", excerpt),
    row("request", excerpt(failure.request)),
    row("version", describeVersion(request.version)),
    ...rows("elements", elements, "element", describeElement),
    row("expected", excerpt(failure.expected, from)),
    row("actual", actual === undefined ? "no reply" : excerpt(printable(actual), from) || "an empty line"),
    ...(difference
      ? [row("differs", `${difference.field}${place}: expected ${difference.expected}, found ${difference.actual}`)]
      : []),
    ...stderrRows(failure.stderr),
  ];
}

function describeVersion(version: Version): string {
  const gate = Version.taxiDispatchCenter;
  if (version.equals(gate)) return `${version}, exactly taxiDispatchCenter: with the flags byte`;
  if (hasElementFlags(version)) return `${version}, after taxiDispatchCenter: with the flags byte`;
  return `${version}, ${version.equals(justBefore(gate)) ? "just " : ""}before taxiDispatchCenter: no flags byte`;
}

function describeElement({ target, xBits, yBits, flags }: PathElement): string {
  const names = describeFlags(pathElementFlagSet, flags);
  return `target ${target}, delta (${formatFloatBits(xBits)}, ${formatFloatBits(yBits)}), flags ${names}`;
}
