import { buildPathGraph } from "pathpack/graph";

const straight = ([x1, y1], [x2, y2]) =>
  [0, 1, 2, 3].flatMap((i) => [x1 + ((x2 - x1) * i) / 3, y1 + ((y2 - y1) * i) / 3, 0]);

// Entities 10 to 15. The quiet lane lies a hand's breadth from the busy one.
const LANES = [
  ["feeder", [0, -300], [0, 0]],
  ["busy", [0, 0], [400, 0]],
  ["quiet", [0, 0.2], [400, 0.2]],
  ["eastern", [400, 0], [400, 300]],
  ["footpath", [0, 200], [200, 200], "pedestrian"],
  ["unused", [100, -300], [400, -300]],
];

// Entities from 1000: how many, their owner, their purpose and their lanes.
const GROUPS = [
  [260, 0, 0, [0, 1, 3]],
  [20, 1, -1, [0, 1]],
  [2, 0, 1, [2]],
  [5, 2, 1, [4]],
  [1, 3, -1, [5]],
];

/** A scene in which every count is known: Long Avenue (road 51) carries 282 trips, and the bus line is no traffic. */
export function avenueScene() {
  const nodes = LANES.flatMap(([, from, to]) => [from, to].map((point) => ({ position: [...point, 0] })));
  const links = LANES.map(([, from, to, network], lane) => {
    return { id: 10 + lane, from: 2 * lane, to: 2 * lane + 1, backward: 0, network, curve: straight(from, to) };
  });
  const paths = GROUPS.flatMap(([count, ...rest]) => Array(count).fill(rest));
  const places = Int32Array.from(paths.flatMap(([, , lanes]) => lanes));
  const offsets = [0];
  for (const [, , lanes] of paths) offsets.push(offsets.at(-1) + lanes.length);
  const finding = (rule, entity) => ({ rule, severity: "warning", message: `about ${entity}`, entity });
  return {
    title: "Avenue",
    subtitle: "a test",
    graph: buildPathGraph(nodes, links),
    paths: {
      entities: Int32Array.from(paths, (_, path) => 1000 + path),
      owners: Uint8Array.from(paths, ([owner]) => owner),
      ownerNames: ["car", "bicycle", "pedestrian", "route-segment"],
      hiddenOwners: ["route-segment"],
      offsets: Int32Array.from(offsets),
      places,
      x: new Float32Array(places.length),
      y: new Float32Array(places.length).fill(1),
      flags: new Uint8Array(places.length),
      flagNames: [],
      spotEntities: Int32Array.of(77),
      spotPositions: Float32Array.of(-50, -250, 0),
      spotLabels: ["Bus Depot"],
      unplaced: 0,
      origins: Int32Array.from(paths, (_, path) => (path === 3 ? LANES.length : -1)),
      traits: { purpose: { codes: Int32Array.from(paths, ([, purpose]) => purpose), names: ["Working", "Leisure"] } },
    },
    roads: {
      ofLink: Int32Array.of(0, 1, 1, 2, -1, 3),
      entities: Int32Array.of(50, 51, 52, 53),
      labels: ["South Lane", "Long Avenue", "North Lane", "Gravel Road near 250, -300"],
      middles: Int32Array.of(0, -150, 200, 0, 400, 150, 250, -300),
      streets: Int32Array.of(1, 0, 2, 3),
      streetEntities: Int32Array.of(60, 61, 62, 63, 64),
      // The fourth has no name, and the road that describes it lies far from the one that is drawn.
      streetNames: ["Long Avenue", "South Lane", "North Lane", "Gravel Road near 900, -300", "Königstraße"],
      numbers: { lanes: Float32Array.of(1, 2, 1, 1) },
    },
    jams: [
      {
        head: 1001,
        vehicles: [1000, 1001],
        gridlock: false,
        where: "Long Avenue",
        cause: "a red light",
        position: [400, 150, 0],
      },
    ],
    marks: [
      { finding: finding("stuck", 1282), position: [100, 260, 0], network: "pedestrian" },
      { finding: finding("failed", 1282), position: [100, 260, 0], network: "pedestrian" },
    ],
  };
}
