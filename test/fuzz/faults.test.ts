import { adapterOf, fuzzAdapter } from "pathpack/fuzz";
import { describe, expect, it } from "vitest";
import { encoderWith, FAULTS } from "./encoders.mjs";
import { elementsIn, faulty, fuzzJson } from "./run-fuzz.js";

const seed = Number(process.env.PATHPACK_SEED ?? 1);
/** PATHPACK_SWEEP=N tries that many seeds, and also runs each fault through the command. */
const sweep = Number(process.env.PATHPACK_SWEEP ?? 0);
const inProcess = (answer, options) => fuzzAdapter(() => adapterOf(answer), { seed, ...options });

describe.each(Object.keys(FAULTS))("%s", (name) => {
  function expectSmall({ failure }) {
    expect(failure).toMatchObject({ reproduced: true, minimal: true, before: [] });
    expect(encoderWith(name)(failure.request)).toBe(failure.actual);
    expect(encoderWith()(failure.request)).not.toBe(failure.actual);
    if (FAULTS[name].needs) expect(elementsIn(failure.request)).toBe(FAULTS[name].needs);
    else expect(elementsIn(failure.request), failure.request).toBeLessThanOrEqual(2);
  }

  it("is caught by the corpus alone, so whatever the seed", async () => {
    expectSmall(await inProcess(encoderWith(name), { runs: 0 }));
  });

  it("is caught by generated cases alone", async () => {
    for (let step = 0; step < Math.max(1, sweep); step++) {
      expectSmall(await inProcess(encoderWith(name), { corpus: false, seed: seed + step }));
    }
  });

  if (sweep > 0) {
    it("is caught by the command with default settings", () => {
      const report = fuzzJson([], faulty(name));
      expect(report.status).toBe(1);
      expectSmall(report);
    });
  }
});

it("a correct encoder passes, with cases of every group", async () => {
  for (let step = 0; step < Math.max(1, sweep); step++) {
    const report = await inProcess(encoderWith(), { seed: seed + step });
    expect(report).toMatchObject({ ok: true, skipped: 0, failure: null });
    for (const { passed } of Object.values(report.groups)) expect(passed).toBeGreaterThan(500);
  }
});

it("a seed gives the same requests, and another seed others", async () => {
  const requestsOf = async (seed) => {
    const lines = [];
    await inProcess((line) => lines.push(line) && "skip", { seed, runs: 600, corpus: false });
    return lines;
  };
  const first = await requestsOf(5);
  expect(await requestsOf(5)).toEqual(first);
  expect(await requestsOf(6)).not.toEqual(first);
  expect(new Set(first).size).toBeGreaterThan(450);
});

it("shrinking stops when its time is up, and still reports the failure", async () => {
  const { failure } = await inProcess(encoderWith("count written as a byte"), { runs: 0, shrinkTime: 0 });
  expect(failure).toMatchObject({ kind: "wrong-bytes", reproduced: true, minimal: false });
});

it("a failure that does not come back is reported as such", async () => {
  let asked = 0;
  const { ok, failure } = await inProcess((line) => (++asked === 5 ? "error once" : encoderWith()(line)), { runs: 0 });
  expect(ok).toBe(false);
  expect(failure).toMatchObject({ kind: "refused-valid", actual: "error once", reproduced: false });
});

it.each([
  ["encode", ""],
  ["encode", "OK 00000000"],
  ["encode", "ok 0000000"],
  ["encode", "ok 00-00-00-00"],
  ["decode", "ok"],
  ["decode", "ok 0 1"],
  ["decode", "ok 1 0 0 0 0"],
  ["decode", "ok 99999999999999 1"],
  ["decode", "ok 1 0x0 00000000 00000000 0"],
])("the reply to %s %j is junk", async (verb, reply) => {
  const { failure } = await inProcess((line) => (line.startsWith(verb) ? reply : "skip"), { runs: 0 });
  expect(failure).toMatchObject({ kind: "junk", actual: reply });
});

it("an encoder that cuts its output at 8 KiB is caught", async () => {
  const cut = (line) => (line.startsWith("encode") ? encoderWith()(line).slice(0, "ok ".length + 2 * 8192) : "skip");
  const { failure } = await inProcess(cut, { runs: 0, shrinkTime: 0 });
  expect(failure).toMatchObject({ kind: "wrong-bytes", reproduced: true });
});
