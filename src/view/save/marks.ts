import type { Finding } from "../../base/finding.js";
import { placeElement } from "../../graph/curve.js";
import { NETWORKS, type Point } from "../../graph/graph.js";
import { SAVE_RULES } from "../../pathfind/rules.js";
import { findMissingAssets } from "../../save/check/city.js";
import { ColumnReader } from "../../save/lanes/column-reader.js";
import { pointAt } from "../../save/lanes/column-specs.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { readNames } from "../../save/systems/names.js";
import type { Traffic } from "../../traffic/model.js";
import type { Mark, Scene } from "../scene.js";

// A broken element often has no place of its own, so the mark goes where its path was last, or is next, on a lane.
const SEARCHED = 16;

/** A finding about a traveller as a whole, or one whose path is nowhere, is marked where the traveller is. */
export async function saveMarks(
  { save, layouts, lanes, journeys }: Traffic,
  paths: SavePaths,
  findings: readonly Finding[],
): Promise<Pick<Scene, "marks" | "remedies">> {
  const { targets, x, y } = paths.buffers;
  const onPath = ({ entity = -1, element = 0 }: Finding): Omit<Mark, "finding"> | undefined => {
    const buffer = paths.bufferOf(entity);
    if (buffer < 0) return undefined;
    const [start, end] = paths.buffers.range(buffer);
    const at = (step: number, which: 0 | -1): Omit<Mark, "finding"> | undefined => {
      const lane = step >= start && step < end ? lanes.rowOf(targets[step]) : -1;
      const curve = lanes.curves.subarray(12 * lane, 12 * lane + 12);
      const position: Point | undefined = placeElement(Number.isFinite(curve[0]) ? curve : [], x[step], y[step]).at(
        which,
      );
      return position && { position, network: NETWORKS[lanes.networks[lane]] };
    };
    for (let distance = 0; distance <= SEARCHED; distance++) {
      const place = at(start + element + distance, 0) ?? at(start + element - distance, -1);
      if (place) return place;
    }
    return undefined;
  };
  const atTraveller = ({ entity = -1 }: Finding): Omit<Mark, "finding"> | undefined => {
    const row = journeys.rowOf(entity);
    const position = row < 0 ? undefined : pointAt(journeys.positions, row);
    return position && { position, network: NETWORKS[lanes.networks[journeys.current[row]]] };
  };
  const hasAssets = findings.some(({ rule }) => rule === "missing-asset");
  const assets = hasAssets
    ? await findMissingAssets(await ColumnReader.open(save, { layouts }), await readNames(save, layouts))
    : [];
  const marks = findings.map((finding): Mark => {
    const asset = finding.rule === "missing-asset" && assets.find(({ prefab }) => prefab === finding.entity);
    if (asset)
      return {
        finding,
        position: finding.position,
        asset: {
          name: asset.name,
          places: asset.positions.filter((place) => place !== undefined),
          count: asset.entities.length,
        },
      };
    const [first, second] = finding.element === undefined ? [atTraveller, onPath] : [onPath, atTraveller];
    return { finding, ...(finding.position ? { position: finding.position } : (first(finding) ?? second(finding))) };
  });
  const remedies = Object.entries(SAVE_RULES).filter(([name]) => findings.some(({ rule }) => rule === name));
  return { marks, remedies: Object.fromEntries(remedies.map(([name, { remedy }]) => [name, remedy])) };
}
