import { boundsOf, type Scene } from "../scene.js";
import { element } from "./dom.js";
import type { Inspector } from "./inspector.js";
import type { MapCanvas } from "./map-canvas.js";

export function searchForm(scene: Scene, map: MapCanvas, inspector: Inspector): HTMLElement {
  const wanted = scene.paths ? "entity" : "node";
  const example = scene.paths ? scene.paths.entities[0] : scene.graph.nodes.names[0];
  const placeholder = `Find ${wanted}${example === undefined ? "" : `, such as ${example}`}`;
  const input = element("input", { type: "search", placeholder, ariaLabel: `Find ${wanted} or X,Y` });
  const status = element("small", { role: "status" });
  const form = element("form", { id: "search" }, input, status);
  form.onsubmit = (event): void => {
    event.preventDefault();
    const query = input.value.trim().toLowerCase();
    status.textContent =
      query === "" || find(query, scene, map, inspector) ? "" : `No ${wanted} matches. X,Y goes to a position.`;
  };
  return form;
}

function find(query: string, { graph, paths }: Scene, map: MapCanvas, inspector: Inspector): boolean {
  const position = /^(-?[\d.]+)\s*,\s*(-?[\d.]+)$/.exec(query)?.slice(1).map(Number);
  if (position?.every(Number.isFinite)) {
    map.frame(boundsOf([position[0] - 100, position[1] - 100, 0, position[0] + 100, position[1] + 100, 0]));
    return true;
  }
  if (paths) {
    const entity = Number(query.replace(/^(entity|lane)\s*/, ""));
    const path = paths.entities.indexOf(entity);
    const [link, spot] = [graph.links.ids.indexOf(entity), paths.spotEntities.indexOf(entity)];
    if (path >= 0) inspector.showPath(paths, path);
    else if (link >= 0 || spot >= 0) inspector.showPlace(paths, link >= 0 ? link : graph.links.count + spot);
    return path >= 0 || link >= 0 || spot >= 0;
  }
  // A whole name, or a whole part of one: a line number alone, or an attached node without its placement.
  const names = graph.nodes.names.map((name) => name.toLowerCase());
  const exact = names.indexOf(query);
  const node =
    exact >= 0
      ? exact
      : names.findIndex((name) => name.split(" at ").some((part) => part === query || part.endsWith(`:${query}`)));
  if (node >= 0) inspector.showNode(node);
  return node >= 0;
}
