// An invented town on the four squares round the origin, in every form, and a mod that breaks it.

import {
  GtaVLinkFlags,
  type GtaVListLink,
  type GtaVListNode,
  GtaVNodeFlags,
  type GtaVPathList,
  gtaVStreetHash,
  writeGtaVPathsIpl,
  writeYnd,
  writeYndXml,
  YndSquare,
  yndFromPathList,
} from "pathpack/gta";
import type { CorpusFile } from "../generate.js";

const FOLDER = "samples/gta-v";
const STREETS = [-150, -50, 50, 150];

export default function* gtaV(): Generator<CorpusFile> {
  const list = town();
  const mainland = yndFromPathList(list).network.squares.map(withHeightMaps);
  const track = [0, 1, 2].map((step) => node(4700 + 40 * step, -5900, 12, { flags: GtaVNodeFlags.OffRoad }));
  const island = yndFromPathList({ nodes: track, links: [link(0, 1), link(1, 2)] }, { island: true }).network.squares;
  for (const square of [...mainland, ...island])
    yield { path: `${FOLDER}/map/${square.fileName}`, content: writeYnd(square) };

  const northEast = mainland[3];
  yield { path: `${FOLDER}/${northEast.fileName}.xml`, content: writeYndXml(northEast) };
  yield { path: `${FOLDER}/mod/stream/${northEast.fileName}`, content: writeYnd(broken(northEast)) };
  yield { path: `${FOLDER}/mod/fxmanifest.lua`, content: "fx_version 'cerulean'\ngame 'gta5'\nthis_is_a_map 'yes'\n" };
  yield { path: `${FOLDER}/paths.ipl`, content: writeGtaVPathsIpl(list) };
  yield { path: `${FOLDER}/paths.xml`, content: [...pathsXml(list)].join("") };
}

export function node(x: number, y: number, z: number, fields: Partial<GtaVListNode> = {}): GtaVListNode {
  return { x, y, z, flags: 0, speed: 1, special: 0, density: 8, street: 0, ...fields };
}

export function link(source: number, target: number, fields: Partial<GtaVListLink> = {}): GtaVListLink {
  return { source, target, lanesForward: 1, lanesBack: 1, width: 0, flags: 0, ...fields };
}

/** Four streets each way. The southern one is a highway, the northern one is one-way to the east. */
function town(): GtaVPathList {
  const nodes = STREETS.flatMap((y, row) =>
    STREETS.map((x, column) => {
      const streetLabel = ["Ring", "Market", "Mill", "Hill"][row];
      const highway = row === 0 && { flags: GtaVNodeFlags.Highway, speed: 3, density: 12 };
      return node(x, y, 20 + 1.5 * row + 0.25 * column, {
        street: gtaVStreetHash(streetLabel),
        streetLabel,
        ...highway,
      });
    }),
  );
  const lanesByRow = [{ lanesForward: 2, lanesBack: 2, width: 3 }, {}, { width: -1 }, { lanesBack: 0 }];
  const links = nodes.flatMap((_, index) => [
    ...(index % 4 < 3 ? [link(index, index + 1, lanesByRow[index >> 2])] : []),
    ...(index < 12 ? [link(index, index + 4)] : []),
  ]);
  nodes[5].special = 15;
  nodes.push(node(220, 50, 24, { flags: GtaVNodeFlags.OffRoad | GtaVNodeFlags.NoBigVehicles, speed: 0 }));
  links.push(link(11, 16, { flags: GtaVLinkFlags.Narrow }), link(10, 15, { flags: GtaVLinkFlags.Shortcut }));
  nodes.push(...[-20, 20, 40].map((x) => node(x, 60, 23.5, { special: 10 })));
  links.push(link(17, 18), link(18, 19));
  return { nodes, links };
}

function withHeightMaps({ number, content }: YndSquare): YndSquare {
  for (const entry of content.nodes.filter(({ links }) => links.length >= 4)) {
    const { area, id, x, y, z } = entry;
    const heights = Uint8Array.from({ length: 12 }, (_, index) => 20 * index + id);
    entry.flags |= GtaVNodeFlags.HeightMap;
    content.references.push({ area, id, junction: content.junctions.length, unknown: 0 });
    content.junctions.push({ x: x - 3, y: y - 2, minZ: z - 0.5, maxZ: z + 0.5, columns: 4, rows: 3, heights });
  }
  return new YndSquare(number, content);
}

/** One dangling link, one that is one-sided, and lanes that were changed at one end only. */
function broken({ number, content }: YndSquare): YndSquare {
  const edited = structuredClone(content);
  const [first, second, third] = edited.nodes;
  third.links.push({ ...third.links[0], id: 40 });
  first.links = first.links.filter(({ area }) => area !== 527);
  second.links[0].lanesForward = 2;
  return new YndSquare(number, edited);
}

/** In the structure that spec/gta-v.md describes. The root's name and `rotation` are made up. */
export function* pathsXml({ nodes, links }: GtaVPathList): Generator<string> {
  const guid = (index: number): string =>
    `{${index.toString(16).toUpperCase().padStart(8, "0")}-0000-4000-8000-000000000000}`;
  const object = (index: number, kind: string, at: GtaVListNode, attributes: object, ends: number[] = []): string =>
    [
      `<object guid="${guid(index)}" name="${kind}${index}" class="${kind}">`,
      "  <transform>",
      "    <object>",
      `      <position x="${at.x}" y="${at.y}" z="${at.z}" />`,
      '      <rotation x="0" y="0" z="0" w="1" />',
      "    </object>",
      "  </transform>",
      "  <attributes>",
      ...Object.entries(attributes).flatMap(([name, value]) =>
        value === false || value === undefined ? [] : [`    <attribute name="${name}" value="${value}" />`],
      ),
      "  </attributes>",
      ...(ends.length > 0
        ? ["  <references>", ...ends.map((end) => `    <ref guid="${guid(end)}" />`), "  </references>"]
        : []),
      "</object>",
    ]
      .map((line) => `    ${line}\n`)
      .join("");
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<scene>\n  <objects>\n';
  for (const [index, entry] of nodes.entries()) {
    const { flags, speed, special, density, streetLabel } = entry;
    yield object(index, "vehiclenode", entry, {
      Streetname: streetLabel,
      Speed: speed !== 1 && speed,
      Special: special !== 0 && special,
      Density: density !== 8 && density,
      Highway: (flags & GtaVNodeFlags.Highway) > 0,
      "Off Road": (flags & GtaVNodeFlags.OffRoad) > 0,
      "No Big Vehicles": (flags & GtaVNodeFlags.NoBigVehicles) > 0,
    });
  }
  for (const [index, { source, target, lanesForward, lanesBack, width, flags }] of links.entries()) {
    const attributes = {
      "Lanes In": lanesForward !== 1 && lanesForward,
      "Lanes Out": lanesBack !== 1 && lanesBack,
      Width: width !== 0 && width,
      Narrowroad: (flags & GtaVLinkFlags.Narrow) > 0,
      Shortcut: (flags & GtaVLinkFlags.Shortcut) > 0,
    };
    yield object(nodes.length + index, "vehiclelink", nodes[source], attributes, [source, target]);
  }
  yield "  </objects>\n</scene>\n";
}
