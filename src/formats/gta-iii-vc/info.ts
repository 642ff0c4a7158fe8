import { GROUP_GAME_TITLES } from "../../gta/iii-vc/group.js";
import type { GroupWorldSummary } from "../../gta/iii-vc/world/summary.js";
import type { Report } from "../format.js";
import { figureLines, tableLines } from "../report.js";

export function worldReport(summary: GroupWorldSummary): Report {
  const { game, files, groups, vehicle, pedestrian, limits } = summary;
  const rows = [
    ["placed groups", "placedGroups"],
    ["nodes", "nodes"],
    ["links", "links"],
    ["joins", "joins"],
    ["open externals", "openExternals"],
    ["connected parts", "components"],
  ] as const;
  const lines = [
    `${GROUP_GAME_TITLES[game]} paths`,
    ...figureLines({
      files,
      groups,
      "water nodes": game === "vc" ? vehicle.waterNodes : undefined,
      "dead-end nodes": vehicle.deadEnds,
      "one-way links": vehicle.oneWayLinks,
    }),
    ...tableLines(
      ["", "vehicle", "pedestrian"],
      rows.map(([title, key]) => [title, vehicle[key], pedestrian[key]]),
    ),
    ...tableLines(
      ["limit", "used", "allowed", "headroom", "counts"],
      limits.map(({ name, used, limit, headroom, counts }) => [
        name,
        used,
        limit,
        headroom,
        headroom < 0 ? `${counts} (over)` : counts,
      ]),
    ),
  ];
  return { json: { format: "gta-iii-vc", ...summary }, lines };
}
