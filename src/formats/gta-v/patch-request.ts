import { attempt, PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { gtaVNodeFlagSet } from "../../gta/v/model/fields.js";
import type { GtaVRegion } from "../../gta/v/model/grid.js";
import { parseDecimal } from "../../gta/v/text-numbers.js";
import { badValue, type Options } from "../options.js";

export interface PatchRequest {
  /** As typed. */
  remove: string[];
  regions: GtaVRegion[];
  set: number;
  clear: number;
  repair: boolean;
  paths?: string;
}

export function patchRequest(options: Options): PatchRequest {
  const [set, clear] = ["set-flags", "clear-flags"].map((name) => options.bits(name, gtaVNodeFlagSet));
  const regions = options.all("region").map(parseRegion);
  const remove = options.list("remove-node") ?? [];
  const [repair, paths] = [options.has("repair"), options.text("paths")];
  const usage = (reason: string): PathpackError => new PathpackError("usage", reason);
  if (set & clear) throw usage(`${gtaVNodeFlagSet.names(set & clear).join(", ")} cannot be both set and cleared`);
  if (set | clear && regions.length === 0) throw usage("say which nodes get the flags: --region X1,Y1,X2,Y2");
  if (!(set | clear) && regions.length > 0) throw usage("--region needs --set-flags or --clear-flags");
  if (regions.length + remove.length === 0 && !repair && paths === undefined) {
    throw usage("say what to change: --remove-node, --region with --set-flags or --clear-flags, --repair, or --paths");
  }
  return { remove, regions, set, clear, repair, paths };
}

export function summarised(changes: readonly string[]): string[] {
  return [...changes, changes.length === 0 ? "nothing to change" : plural(changes.length, "change")];
}

export function emptyRegion({ minX, minY, maxX, maxY }: GtaVRegion): string {
  return `the region ${minX},${minY},${maxX},${maxY} holds no nodes`;
}

function parseRegion(text: string): GtaVRegion {
  const corners = attempt(() => text.split(",").map((part) => parseDecimal(part, "region")));
  if (corners instanceof PathpackError || corners.length !== 4)
    throw badValue("region", text, "two corners, as X1,Y1,X2,Y2");
  const [x1, y1, x2, y2] = corners;
  return { minX: Math.min(x1, x2), minY: Math.min(y1, y2), maxX: Math.max(x1, x2), maxY: Math.max(y1, y2) };
}
