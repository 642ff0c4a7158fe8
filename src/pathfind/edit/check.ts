import { type BytesLike, bytesOf, listOf } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { formatFloatBits, isFiniteBits } from "../../base/float.js";
import { formatCount, hexDigits } from "../../base/wording.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { PathBuffers } from "../columnar/path-buffers.js";
import { PathFlags } from "../components/flags.js";
import { PathInformation } from "../components/records.js";
import { type DecodeOptions, decodePathBuffers, type StoredBuffers, scanStored, wholeFile } from "../raw/codec.js";
import { type PathRule, pathFinding } from "../rules.js";

// Findings are held together, and this many take about a gigabyte of the heap.
const MAX_FINDINGS = 4_000_000;

/** What a save knows about targets, and a raw file does not. */
export interface TargetKnowledge {
  readonly entityCount: number;
  isLane(entity: number): boolean;
}

export function refuseTooManyFindings(findings: readonly Finding[]): void {
  if (findings.length <= MAX_FINDINGS) return;
  throw new PathpackError("limit", `there are more than ${formatCount(MAX_FINDINGS)} findings`, {
    hint: `the first is ${findings[0].rule}: ${findings[0].message}`,
  });
}

export function isOutOfRange(target: number, entityCount = Number.POSITIVE_INFINITY): boolean {
  return target < NO_ENTITY || target >= entityCount;
}

/**
 * Findings about the elements of raw path buffers.
 *
 * @example
 * checkPathBuffers(bytes, { version: "1.4.2f1" }); // [{ rule: "missing-target", buffer: 2, element: 0, … }]
 */
export function checkPathBuffers(input: BytesLike, options: Omit<DecodeOptions, "into"> = {}): Finding[] {
  const bytes = bytesOf(input);
  const buffers = decodePathBuffers(bytes, options);
  return checkElements(buffers, wholeFile(bytes, buffers, options), (buffer) => ({ buffer }));
}

/** Findings about raw PathInformation records: an origin or destination that is no entity, Stuck and Failed. */
export function checkPathInformation(records: readonly PathInformation[]): Finding[] {
  return listOf(records, PathInformation, "records").flatMap(({ origin, destination, state }, record) => [
    ...Object.entries({ origin, destination })
      .filter(([, entity]) => typeof entity === "number" && isOutOfRange(entity))
      .map(([end, entity]) => pathFinding("target-out-of-range", outOfRange(`${end} ${entity}`), { record })),
    ...stateFindings(state, { record }),
  ]);
}

/** `what` is such as "target 12". */
export function outOfRange(what: string, entityCount?: number): string {
  const range =
    entityCount === undefined ? "an entity number" : `one of the save's ${formatCount(entityCount)} entities`;
  return `${what} is not ${range}`;
}

export function stateFindings(state: number, where: Partial<Finding>): Finding[] {
  return [
    ...(state & PathFlags.Stuck ? [pathFinding("stuck", "the path is marked Stuck", where)] : []),
    ...(state & PathFlags.Failed ? [pathFinding("failed", "the last search for a path failed", where)] : []),
  ];
}

/** Adds to `findings`, and gives them back. */
export function checkElements(
  buffers: PathBuffers,
  stored: StoredBuffers,
  placeOf: (buffer: number) => Partial<Finding>,
  known?: TargetKnowledge,
  findings: Finding[] = [],
): Finding[] {
  const { offsets, targets, x, y, xBits, yBits } = buffers;
  const report = (rule: PathRule, message: string, buffer: number, at: number): void => {
    findings.push(pathFinding(rule, message, { ...placeOf(buffer), element: at - offsets[buffer] }));
    refuseTooManyFindings(findings);
  };
  const delta = (at: number): string => `the delta (${formatFloatBits(xBits[at])}, ${formatFloatBits(yBits[at])})`;

  const [end, entityCount] = [offsets[stored.firstBuffer + stored.count], known?.entityCount ?? 2 ** 31];
  const nextFrom = (start: number): number => nextUnusual(targets, x, y, start, end, entityCount);
  for (let at = nextFrom(offsets[stored.firstBuffer]), buffer = stored.firstBuffer; at < end; at = nextFrom(at + 1)) {
    while (offsets[buffer + 1] <= at) buffer++;
    const target = targets[at];
    if (target === NO_ENTITY) {
      report("missing-target", "the target is none, as after a lane is demolished", buffer, at);
    } else if (isOutOfRange(target, entityCount)) {
      report("target-out-of-range", outOfRange(`target ${target}`, known?.entityCount), buffer, at);
    }
    if (isOnLane(x[at], y[at])) continue;
    if (!isFiniteBits(xBits[at]) || !isFiniteBits(yBits[at])) {
      report("delta-not-finite", `${delta(at)} is not finite`, buffer, at);
    } else if (known?.isLane(target)) {
      report("delta-out-of-range", `${delta(at)} runs off lane ${target}, which goes from 0 to 1`, buffer, at);
    }
  }
  scanStored(buffers, stored, ({ buffer, element, codes, gameCodes }) => {
    const message = `the delta codes are 0x${hexDigits(codes, 2)}, where the game writes 0x${hexDigits(gameCodes, 2)}`;
    report("non-canonical", message, buffer, offsets[buffer] + element);
  });
  return findings;
}

/** The loop that every element goes through, kept apart from the wording so that it stays tight. */
function nextUnusual(
  targets: Int32Array,
  x: Float32Array,
  y: Float32Array,
  start: number,
  end: number,
  entityCount: number,
): number {
  let at = start;
  while (at < end && targets[at] >= 0 && targets[at] < entityCount && isOnLane(x[at], y[at])) at++;
  return at;
}

function isOnLane(x: number, y: number): boolean {
  return x >= 0 && x <= 1 && y >= 0 && y <= 1;
}
