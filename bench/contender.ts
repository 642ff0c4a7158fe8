// The fresh process of one contender, so that none inherits another's heap or type feedback.

import { Bench } from "tinybench";
import type { Contender, Outcome, Prepared } from "./harness.js";

const [module, name, input, expectedDigest] = process.argv.slice(2);
const contenders: Record<string, Contender> = (await import(module)).contenders;
console.log(JSON.stringify(await measure(await contenders[name](input))));

async function measure(prepared: Prepared): Promise<Outcome> {
  if ("skipped" in prepared) return prepared;
  if (prepared.digest !== expectedDigest) throw new Error(`${name} gives other values than expected on ${input}`);
  if (!("run" in prepared)) return prepared;
  const bench = new Bench({ time: 500, iterations: 3, warmupTime: 150, warmupIterations: 1, throws: true });
  const [{ result }] = await bench.add(name, prepared.run, { async: true }).run();
  if (result.state !== "completed") throw new Error(`${name} did not complete`);
  return { digest: prepared.digest, milliseconds: result.latency.p50 };
}
