// A component of the large city to a table and back, by the whole command, against one thread of DuckDB.

import { largeCity } from "../city/city.js";
import { peerWith, type TableForm } from "../city/duckdb.js";
import { type Cost, inScratchFolder, inTurns, runCommand } from "../command.js";
import type { Result } from "../harness.js";

/** With the column that the edit changes in every row. */
const COMPONENTS = { PathElement: "target", "Game.Net.Curve": "bezier.a.y" };
const WRITING_TARGETS: Record<TableForm, number> = { parquet: 4, csv: 2, ndjson: 2 };

export default async function tables(): Promise<Result[]> {
  const results: Result[] = [];
  for (const [component, column] of Object.entries(COMPONENTS))
    results.push(...(await inScratchFolder((file) => resultsFor(component, column, file))));
  return results;
}

async function resultsFor(component: string, column: string, file: (name: string) => string): Promise<Result[]> {
  const on = [largeCity(), "--component", component, "--force"];
  const decode = (form: TableForm): Cost => runCommand(["decode", ...on, "-o", file(`ours.${form}`)]);
  const patch = (rows: string, outcome: RegExp): Cost => {
    const run = runCommand(["patch", ...on, "--rows", file(rows), "-o", file("patched.cok")]);
    if (!outcome.test(run.stdout.slice(-100))) throw new Error(`patch of ${rows} ended in ${run.stdout.slice(-100)}`);
    return run;
  };
  decode("parquet");
  const peer = await peerWith(file("ours.parquet"));
  await peer.writeEdited(column, `"${column}" + 1`, file("edited.csv"));
  const forms = Object.keys(WRITING_TARGETS) as TableForm[];
  const costs = await inTurns<string>({
    ...Object.fromEntries(
      forms.flatMap((form) => [
        [form, () => decode(form)],
        [`${form}, DuckDB`, () => peer.write(form, file(`peer.${form}`))],
      ]),
    ),
    unchanged: () => patch("ours.csv", /^nothing/),
    "unchanged, DuckDB": () => peer.read(file("ours.csv")),
    edited: () => patch("edited.csv", /\d (row|path)s changed/),
  });
  peer.close();
  const over = (name: string, base: string): number => costs[name].milliseconds / costs[base].milliseconds;
  const peak = Math.max(...Object.values(costs).map(({ megabytes }) => megabytes));
  return [
    ...forms.map((form) => ({
      work: `decode to ${form}, time over DuckDB`,
      value: over(form, `${form}, DuckDB`),
      atMost: WRITING_TARGETS[form],
    })),
    { work: "patch --rows, unchanged, time over DuckDB", value: over("unchanged", "unchanged, DuckDB"), atMost: 5 },
    { work: "patch --rows, all edited, time over unchanged", value: over("edited", "unchanged"), atMost: 2 },
    { work: "highest peak of these", value: peak, atMost: 500, unit: " MB" },
  ].map((result) => ({ ...result, work: `${component}: ${result.work}` }));
}
