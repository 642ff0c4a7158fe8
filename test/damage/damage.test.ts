import { describe, expect, it } from "vitest";
import { CAPS, MIB, resultsOf } from "./watchdog.js";

const faultsIn = (results) => results.filter(({ outcome }) => outcome === "fault");
const parsersOf = (results) => new Set(results.map(({ parser }) => parser));

describe("the damage fuzzer", () => {
  it("starts from seeds on which every command works", async () => {
    const results = await resultsOf({ source: "seedInputs" });
    expect(faultsIn(results)).toEqual([]);
    // A command is tried with several flags, and on several seeds, of which some do not suit it.
    const commandsOf = (some) => new Set(some.map(({ parser, command }) => `${parser}: ${command.split(" --")[0]}`));
    expect(commandsOf(results.filter(({ outcome }) => outcome === "ok"))).toEqual(commandsOf(results));
  });

  const seed = Number(process.env.PATHPACK_SEED ?? 20261225);
  it(`finds no fault with seed ${seed}`, async () => {
    const results = await resultsOf({ source: "damagedInputs", seed, runs: 4000 });
    expect(faultsIn(results)).toEqual([]);
    expect(results).toHaveLength(4000);
    // Damage that the first check always refuses would prove little.
    const accepted = results.filter(({ outcome }) => outcome === "ok");
    expect(parsersOf(accepted).size).toBeGreaterThan(0.8 * parsersOf(results).size);
    expect(accepted.length).toBeLessThan(0.7 * results.length);
  });

  it("sees each kind of fault, and keeps its input", async () => {
    const caps = { ...CAPS, heap: 64 * MIB, resident: 300 * MIB };
    const results = [
      ...(await resultsOf({ source: "plantedFaults", until: 1, hangSeconds: 1 })),
      ...(await resultsOf({ source: "plantedFaults", from: 1, caps })),
    ];
    expect(Object.fromEntries(results.map(({ parser, outcome, fault }) => [parser, fault ?? outcome]))).toEqual({
      hang: expect.stringContaining("it hangs"),
      "own error": "corrupt",
      "other error": expect.stringContaining("SyntaxError"),
      escape: expect.stringContaining("a control character"),
      formula: expect.stringContaining("can act as a formula"),
      heap: expect.stringContaining("heap out of memory"),
      "untouched memory": expect.stringContaining("ArrayBuffers are over the cap"),
      "resident memory": expect.stringContaining("over the cap on resident memory"),
      result: "ok",
    });
    for (const { parser, input } of faultsIn(results)) expect(atob(input)).toBe(parser);
  });
});
