// Whatever a public function is given, it gives a result or throws our own error.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PathpackError } from "pathpack";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ARGUMENTS } from "./arguments.js";
import { CALLS } from "./calls.js";

const NAMES = Object.keys(ARGUMENTS);

/** "ok", what our own error is about, or a fault. Work that is put off until a result is read is started too. */
async function outcomeOf(call, names) {
  try {
    const result = await call(...names.map((name) => ARGUMENTS[name]()));
    if (typeof result?.next === "function") for (let step = 0; step < 3; step++) await result.next();
    return "ok";
  } catch (error) {
    return error instanceof PathpackError ? `${error.reason} ${error.path}` : { fault: String(error) };
  }
}

/** Tries each value in the next place, and goes on from those that got further than most. */
async function faultsOf(call, before, places) {
  const outcomes = [];
  for (const name of NAMES) outcomes.push([name, await outcomeOf(call, [...before, name])]);
  const faults = outcomes.flatMap(([name, { fault }]) => (fault ? [`(${[...before, name].join(", ")}) ${fault}`] : []));
  if (faults.length > 0 || places === 1) return faults;
  const refusal = Object.fromEntries(outcomes)["1n"];
  const further = outcomes.filter(([, outcome]) => outcome === "ok" || outcome !== refusal);
  // One of each outcome is enough.
  for (const name of new Map(further.map(([name, outcome]) => [outcome, name])).values()) {
    faults.push(...(await faultsOf(call, [...before, name], places - 1)));
  }
  return faults;
}

// Some of the functions write files.
const [home, scratch] = [process.cwd(), mkdtempSync(join(tmpdir(), "pathpack-arguments-"))];
beforeAll(() => process.chdir(scratch));
afterAll(() => {
  process.chdir(home);
  rmSync(scratch, { recursive: true });
});

it.each(CALLS.map((entry) => [`${entry.file}: ${entry.name}`, entry]))("%s", async (_, { call, count }) => {
  // A parameter with a default is not in the count.
  const faults = await faultsOf(call, [], Math.min(count + 1, 4));
  expect(faults.length, faults.slice(0, 3).join("\n")).toBe(0);
});

it("sees another error, also behind a right argument and in a generator", async () => {
  function* careless(bytes, options) {
    if (!(bytes instanceof Uint8Array)) throw new PathpackError("usage", "this is not bytes");
    yield options === undefined || options.version;
  }
  expect(await faultsOf(careless, [], 2)).toEqual([expect.stringContaining("(bytes, null) TypeError")]);
});
