// A loop that reads or writes becomes a list, so it must plainly run a certain number of times.

import { PathpackError } from "../../base/errors.js";
import { operate } from "../symbolic/arithmetic.js";
import { opaqueGuard } from "../symbolic/compare.js";
import { leaf, variablesOf } from "../symbolic/decision.js";
import { blurred, computedFrom, constant, constantOf, type Symbolic } from "../symbolic/values.js";
import type { Cell, Location } from "./operand.js";
import { cannotFollow, RUN_LIMITS, type Run, type Site } from "./run.js";
import { repeat } from "./stream.js";
import { allSteps, type Step } from "./trace.js";

export interface LoopCode {
  /** Follows the test and the body once. False if the body can leave the loop. */
  pass(): boolean;
  /** Asked once what the loop changes has been forgotten. `stores` are the assignments of one pass. */
  count(stores: readonly Location[]): Symbolic | undefined;
  readonly isForEach?: boolean;
}

/** How a counter moves, one at a time, to its bound. */
export interface Counting {
  readonly isRising: boolean;
  readonly isInclusive: boolean;
}

/** A short loop whose passes differ is followed pass by pass. */
const MAX_UNROLLED = 64n;

export function followLoop(loop: LoopCode, site: Site): void {
  const { run } = site;
  if (run.changes.length >= RUN_LIMITS.loops) {
    throw new PathpackError("limit", "loops are nested too deeply to follow", site.place);
  }
  const { live, open, throws } = run;
  const { usesStream, stores, restore } = tryOut(loop.pass, run);
  if (!usesStream) return;
  Object.assign(run, { live, throws });

  const count = loop.count(stores);
  if (!count) throw cannotFollow(site, "it is not plain how often this loop runs");
  const before = open[open.length - 1].length;
  forgettingChanges(run, () =>
    repeat(count, site, () => {
      if (!loop.pass()) throw cannotFollow(site, "this loop can end before its count is reached");
    }),
  );
  // An element that is refused does not decide what comes after the list.
  run.live = live;
  const steps = open[open.length - 1];
  const passes = constantOf(count);
  const isOpaque = (step: Step): boolean => variablesOf(step.guard).some(({ kind }) => kind === "opaque");
  const isShort = !loop.isForEach && typeof passes === "bigint" && passes <= MAX_UNROLLED;
  if (!isShort || !allSteps(steps.slice(before)).some(isOpaque)) return;
  steps.length = before;
  restore();
  for (let done = 0n; done < passes; done++) loop.pass();
}

export function passesOf(start: Symbolic, end: Symbolic, { isRising, isInclusive }: Counting): Symbolic {
  const [low, high] = isRising ? [start, end] : [end, start];
  const offset = operate(low, "-", leaf(constant(isInclusive ? 1n : 0n)), "i64");
  return constantOf(offset) === 0n ? high : operate(high, "-", offset, "i64");
}

interface Trial {
  readonly usesStream: boolean;
  /** The assignments of one pass. */
  readonly stores: readonly Location[];
  restore(): void;
}

/**
 * Passes whose steps are dropped show what the loop changes. What one pass makes unknown can open a branch in the next,
 * as `if (i > 0)` does, so they go on until no further assignment is reached.
 */
function tryOut(pass: () => void, run: Run): Trial {
  const { live, open } = run;
  const steps: Step[] = [];
  const restores: (() => void)[] = [];
  let stores: Location[] = [];
  for (let reached = -1; stores.length > reached; ) {
    const first = run.stores.length;
    reached = stores.length;
    Object.assign(run, { live, open: [steps] });
    restores.unshift(forgettingChanges(run, () => run.branch(opaqueGuard(), pass)));
    stores = run.stores.slice(first);
  }
  run.open = open;
  const restore = (): void => {
    for (const undo of restores) undo();
  };
  return { usesStream: steps.length > 0, stores, restore };
}

/** What `action` assigns is unknown afterwards. The result puts the earlier values back. */
function forgettingChanges(run: Run, action: () => void): () => void {
  const changed = new Map<Cell, Symbolic | undefined>();
  run.changes.push(changed);
  try {
    action();
  } finally {
    run.changes.pop();
  }
  for (const [cell, before] of changed) cell.value &&= blurred(before ?? computedFrom(), cell.value);
  return () => {
    for (const [cell, before] of changed) cell.value = before;
  };
}
