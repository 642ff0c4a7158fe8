// Streets and districts. As in a played city, only some have a name that is saved.

import { type GroundPoint, span } from "./geometry.js";
import { type Edge, WAYS } from "./ways.js";

export interface Street {
  entity: number;
  name?: string;
  readonly edges: Edge[];
}

export interface District {
  entity: number;
  readonly name?: string;
  /** Its south-western and north-eastern corners. */
  readonly from: GroundPoint;
  readonly to: GroundPoint;
}

const STREET_NAMES = [
  "Ring Road",
  "High Street",
  "Station Road",
  "Mill Lane",
  "Harbour Road",
  "Park Avenue",
  "Church Street",
  "Orchard Way",
];
const DISTRICT_NAMES = ["Docklands", "Riverside", "Northfield", "Old Town"];
const DISTRICT_METRES = 1800;

/** Each unbroken run of one road. The grandest come first, and get the names. */
export function streetsOf(edges: readonly Edge[]): Street[] {
  const streets: Street[] = [];
  let last: Edge | undefined;
  for (const edge of edges.filter(({ kind }) => WAYS[kind].mode === "road")) {
    if (last?.way === edge.way && last.to === edge.from) streets[streets.length - 1].edges.push(edge);
    else streets.push({ entity: 0, edges: [edge] });
    last = edge;
  }
  const rank = ({ edges }: Street): number => WAYS[edges[0].kind].speed * edges.length;
  streets.sort((a, b) => rank(b) - rank(a));
  for (const [at, street] of streets.slice(0, STREET_NAMES.length).entries()) street.name = STREET_NAMES[at];
  return streets;
}

/** A chequerboard over the square that reaches this far from the middle. */
export function districtsWithin(reach: number): District[] {
  const across = Math.max(2, Math.round((2 * reach) / DISTRICT_METRES));
  const line = (at: number): number => Math.round(reach * ((2 * at) / across - 1));
  return span(0, across * across - 1).map((at) => {
    const [column, row] = [at % across, Math.floor(at / across)];
    return {
      entity: 0,
      name: DISTRICT_NAMES[at],
      from: { x: line(column), z: line(row) },
      to: { x: line(column + 1), z: line(row + 1) },
    };
  });
}

export function districtAt(districts: readonly District[], { x, z }: GroundPoint): District | undefined {
  return districts.find(({ from, to }) => x >= from.x && x < to.x && z >= from.z && z < to.z);
}
