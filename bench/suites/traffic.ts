import { BIN } from "../../test/support/command.js";
import { generateCity } from "../city/city.js";
import { type Cost, measure } from "../city/measure.js";
import { inScratchFolder } from "../command.js";
import type { Result } from "../harness.js";

const ROUNDS = 3;

export default function trafficSuite(): Promise<Result[]> {
  return inScratchFolder(async (file) => {
    const city = await generateCity(file("city.cok"));
    const writing = (name: string, ...flags: string[]): string[] => [
      "traffic",
      city,
      ...flags,
      "--force",
      "-o",
      file(name),
    ];
    const works: Record<string, string[]> = {
      check: ["check", city],
      traffic: ["traffic", city],
      "traffic through a street": ["traffic", city, "--through", "Ring Road"],
      "traffic by road, as GeoJSON": writing("roads.geojson"),
      "traffic by trip, as CSV": writing("trips.csv", "--by", "trip"),
      "traffic of two saves": ["traffic", city, city],
    };
    // In turns, so that a slow spell of the machine falls on all alike.
    const runs = new Map<string, Cost[]>();
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, args] of Object.entries(works))
        runs.set(name, [...(runs.get(name) ?? []), await measure(BIN, args, name)]);
    }
    const timeOf = (name: string): number =>
      Math.min(...(runs.get(name) ?? []).map(({ milliseconds }) => milliseconds));
    return [...runs].slice(1).flatMap(([name, costs]): Result[] => {
      const hasTarget = name === "traffic";
      const peak = Math.max(...costs.map(({ megabytes }) => megabytes));
      return [
        { work: `${name}, time over check`, value: timeOf(name) / timeOf("check"), atMost: hasTarget ? 3 : undefined },
        { work: `${name}, peak memory`, value: peak, atMost: hasTarget ? 500 : undefined, unit: " MB" },
      ];
    });
  });
}
