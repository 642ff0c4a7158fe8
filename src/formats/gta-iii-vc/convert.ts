import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { convertToViceCity } from "../../gta/iii-vc/convert.js";
import { limitFindings } from "../../gta/iii-vc/world/check.js";
import { summarizeGroupWorld } from "../../gta/iii-vc/world/summary.js";
import type { GroupWorld } from "../../gta/iii-vc/world/world.js";
import { spellFlag } from "../flag-advice.js";
import type { Edit } from "../format.js";
import type { Options } from "../options.js";
import { limitsFrom } from "./read/load.js";

export function convertWorld(source: GroupWorld, options: Options, output: string): Edit {
  if (/\.(json|ndjson|csv|xml|ynd|dat)$/i.test(output)) {
    throw new PathpackError("usage", "convert writes a Vice City .ipl", { hint: "decode writes JSON, NDJSON and CSV" });
  }
  const { bytes, world, losses } = convertToViceCity(source, output);
  const summary = summarizeGroupWorld(world);
  const figures = (["vehicle", "pedestrian"] as const).map((graph) => {
    const { nodes, links, joins } = summary[graph];
    return `  ${graph}: ${plural(nodes, "node")}, ${plural(links, "link")}, ${plural(joins, "join")}`;
  });
  const [excess, ...more] = limitFindings(world, limitsFrom(options, "vc"), spellFlag);
  const report = [
    `${plural(summary.groups, "detached group")} for Vice City, with speed 0, no flags and spawn rate 1`,
    ...figures,
    "not carried over:",
    ...losses.map((loss) => `  ${loss}`),
    ...(excess
      ? [`over Vice City's limits: ${excess.message}${more.length > 0 ? ` (check lists ${more.length} more)` : ""}`]
      : []),
  ];
  return { report, files: [{ path: output, content: bytes }] };
}
