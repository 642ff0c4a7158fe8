// Random mods, made with the editor. Each keeps to nodes of its own, so that any two are independent.

import fc from "fast-check";
import { GtaVNodeFlags, gtaVNodeKind, YndEditor, yndAreaAt } from "pathpack/gta";

const metres = fc.integer({ min: -12, max: 12 });
const step = fc.record({
  kind: fc.constantFrom("remove", "move", "add", "link", "unlink", "relane", "flag"),
  pick: fc.nat(),
  // Links break at a square's border, so most edits are made there.
  atBorder: fc.nat(3).map(Boolean),
  dx: metres,
  dy: metres,
});
export const steps = fc.array(step, { minLength: 4, maxLength: 14 });

/** Edits of `area`, as functions of an editor. `taken` holds the nodes that earlier edits touch, and their neighbours. */
export function plan(map, area, drawn, taken) {
  const { nodes } = map.square(area).content;
  const near = (node) => [node, ...node.links.map((link) => map.node(link))];
  const edits = [];
  for (const { kind, pick, atBorder, dx, dy } of drawn) {
    const free = nodes.filter(
      (node) =>
        node.links.length > 0 &&
        (!atBorder || node.links.some((link) => link.area !== area)) &&
        near(node)
          .flatMap(near)
          .every((other) => !taken.has(other)),
    );
    const node = free[pick % free.length];
    if (!node) continue;
    const to = { x: node.x + dx, y: node.y + dy, z: node.z + 0.5 };
    if (yndAreaAt(to.x, to.y) !== area) continue;
    const link = node.links.find((own) => own.area !== area) ?? node.links[0];
    const beyond = map
      .node(link)
      .links.find((own) => [area, link.area].includes(own.area) && !near(node).includes(map.node(own)));
    for (const other of near(node).flatMap(near)) taken.add(other);
    const special = gtaVNodeKind(node) === "vehicle" ? 0 : node.special;
    const byKind = {
      remove: (editor) => editor.removeNode(node),
      move: (editor) => editor.moveNode(node, to),
      add: (editor) => editor.addLink(editor.addNode({ ...to, special }), link, { lanesForward: 2, lanesBack: 0 }),
      link: (editor) => beyond && editor.addLink(node, beyond, { width: 2 }),
      unlink: (editor) => editor.removeLink(node, link),
      relane(editor) {
        editor.removeLink(node, link);
        editor.addLink(node, link, { lanesForward: 5, lanesBack: 4 });
        // Only the lanes are meant, and relinking also works out Junction anew.
        for (const end of [node, map.node(link)]) editor.updateNode(end, { flags: end.flags });
      },
      flag: (editor) => editor.changeNodes([node], { set: GtaVNodeFlags.NoGps, density: 1 }),
    };
    edits.push(byKind[kind]);
  }
  return edits;
}

export function applied(map, edits) {
  const editor = new YndEditor(map);
  for (const edit of edits) edit(editor);
  return editor.finish();
}

/** Every node with its values, height map and roads, by position and in any order. */
export function roadSet(network) {
  const place = ({ x, y, z }) => `${x},${y},${z}`;
  const lines = [];
  network.forEachNode((node, { id }, { content }) => {
    const links = node.links.map((link) => {
      const target = network.node(link);
      return `${target ? place(target) : network.nameOf(link)} ${link.lanesForward}/${link.lanesBack} ${link.width} ${link.flags}`;
    });
    const heights = content.junctions[content.references.find((reference) => reference.id === id)?.junction]?.heights;
    lines.push(`${place(node)} ${node.flags} ${node.density} ${heights} -> ${links.sort().join(" | ")}`);
  });
  return new Set(lines);
}

/** What only one of the two has. */
export function unlike(a, b) {
  const [first, second] = [roadSet(a), roadSet(b)];
  return [
    ...[...first].filter((line) => !second.has(line)),
    ...[...second].filter((line) => !first.has(line)).map((line) => `not ${line}`),
  ];
}
