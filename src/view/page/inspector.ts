// The card that describes what was clicked or found, and highlights it on the map.

import { describePlace } from "../../base/finding.js";
import { floatToBits, formatFloatBits } from "../../base/float.js";
import { plural } from "../../base/wording.js";
import { placeElement, pointsOfLink } from "../../graph/curve.js";
import { NETWORKS, namesOfBits, numbersOf, type Point, positionOf } from "../../graph/graph.js";
import { boundsOf, type Mark, type Scene, type ScenePaths, shapeOfPlace } from "../scene.js";
import { button, type Child, element, pagedList } from "./dom.js";
import type { MapCanvas } from "./map-canvas.js";
import type { Picked } from "./pick.js";

// World units shown around something that the map goes to.
const SURROUNDINGS = 70;
// Room to the east of a long path, so that the card does not cover its end.
const CARD_SHARE = 0.4;

export class Inspector {
  readonly card = element("aside", { id: "details", hidden: true, ariaLive: "polite" });

  constructor(
    private readonly scene: Scene,
    private readonly map: MapCanvas,
    private readonly hiddenOwners: ReadonlySet<string>,
  ) {}

  showPicked(picked: Picked | undefined): void {
    if (!picked) this.close();
    else if ("mark" in picked) this.showMark(picked.mark, false);
    else if ("node" in picked) this.showNode(picked.node, false);
    else if (this.scene.paths) this.showPlace(this.scene.paths, picked.link, false);
    else this.showLink(picked.link, false);
  }

  close(): void {
    this.card.hidden = true;
    this.map.select([]);
  }

  showMark({ finding, position }: Mark, go = true): void {
    const { paths } = this.scene;
    const path = paths?.entities.indexOf(finding.entity ?? -1) ?? -1;
    const body = [
      element("p", {}, describePlace(finding)),
      element("p", {}, finding.message),
      !position && element("p", {}, "It has no place on the map."),
      paths && path >= 0 && button(() => this.showPath(paths, path), "Show the path"),
    ];
    this.show(`${finding.severity}: ${finding.rule}`, position ? [[[...position]]] : [], go, body);
  }

  showNode(node: number, go = true): void {
    const { graph } = this.scene;
    const { nodes, links } = graph;
    const position = positionOf(graph, node);
    const own = [...links.ids.keys()].filter((link) => links.from[link] === node || links.to[link] === node);
    this.show(`Node ${nodes.names[node] ?? node}`, [[position]], go, [
      facts({
        network: NETWORKS[nodes.networks[node]],
        position: position.map((value) => +value.toFixed(2)).join(", "),
        flags: namesOfBits(nodes.flags[node], nodes.flagNames).join(", ") || "none",
        ...numbersOf(graph, node),
      }),
      pagedList(own, (link) => {
        const other = links.from[link] === node ? links.to[link] : links.from[link];
        return button(() => this.showLink(link, false), `link to ${nodes.names[other] ?? other}`);
      }),
    ]);
  }

  showLink(link: number, go = true): void {
    const { nodes, links } = this.scene.graph;
    const ends = Object.entries({ from: links.from[link], to: links.to[link] });
    this.show(`Link ${links.ids[link]}`, [pointsOfLink(this.scene.graph, link)], go, [
      facts({
        network: NETWORKS[links.networks[link]],
        lanes: `${links.forward[link]} forward, ${links.backward[link]} back`,
        flags: namesOfBits(links.flags[link], links.flagNames).join(", ") || "none",
      }),
      pagedList(ends, ([end, node]) => button(() => this.showNode(node, false), `${end} ${nodes.names[node] ?? node}`)),
    ]);
  }

  /** A lane or another target, with the paths through it. */
  showPlace(paths: ScenePaths, place: number, go = true): void {
    const { links } = this.scene.graph;
    const { entities, owners, ownerNames, offsets, places } = paths;
    const through = [...entities.keys()].filter(
      (path) =>
        !this.hiddenOwners.has(ownerNames[owners[path]]) &&
        places.subarray(offsets[path], offsets[path + 1]).includes(place),
    );
    const title = `${place < links.count ? "Lane" : "Target"} ${this.entityOf(paths, place)}`;
    this.show(title, [placeElement(shapeOfPlace(this.scene, place), 0, 1)], go, [
      element(
        "p",
        {},
        `${place < links.count ? `${NETWORKS[links.networks[place]]}, ` : ""}${plural(through.length, "path")}`,
      ),
      pagedList(through, (path) => {
        const at = places.indexOf(place, offsets[path]);
        const summary = `element ${at - offsets[path]} of ${offsets[path + 1] - offsets[path]}: ${describeElement(paths, at)}`;
        const name = `entity ${entities[path]} (${ownerNames[owners[path]]})`;
        return button(() => this.showPath(paths, path, place), name, element("small", {}, summary));
      }),
    ]);
  }

  /** `from` is the place whose list led here. */
  showPath(paths: ScenePaths, path: number, from?: number): void {
    const { entities, owners, ownerNames, offsets, places, x, y } = paths;
    const positions = Array.from({ length: offsets[path + 1] - offsets[path] }, (_, index) => offsets[path] + index);
    const parts = positions.map((at) => placeElement(shapeOfPlace(this.scene, places[at]), x[at], y[at]));
    const unplaced = parts.filter((part) => part.length === 0).length;
    const summary = [
      ownerNames[owners[path]],
      plural(positions.length, "element"),
      unplaced > 0 && `${unplaced} not placed`,
    ];
    this.show(`Entity ${entities[path]}`, parts, true, [
      element("p", {}, summary.filter(Boolean).join(", ")),
      from !== undefined &&
        button(() => this.showPlace(paths, from, false), `← paths through ${this.entityOf(paths, from)}`),
      pagedList(positions, (at) => {
        const row = button(
          () => this.showPlace(paths, places[at]),
          `${at - offsets[path]}: target ${this.entityOf(paths, places[at])}`,
        );
        row.append(element("small", {}, describeElement(paths, at)));
        row.ariaCurrent = String(places[at] === from);
        return row;
      }),
    ]);
  }

  private entityOf({ spotEntities }: ScenePaths, place: number): string {
    const { ids, count } = this.scene.graph.links;
    const entity = place < count ? ids[place] : spotEntities[place - count];
    return entity === -1 ? "none" : String(entity);
  }

  private show(title: string, parts: Point[][], go: boolean, body: Child[]): void {
    const close = Object.assign(
      button(() => this.close(), "×"),
      { className: "close", ariaLabel: "Close" },
    );
    this.card.replaceChildren(element("div", {}, close, element("h2", {}, title), ...body));
    this.card.hidden = false;
    const placed = parts.filter((part) => part.length > 0);
    this.map.select(placed);
    if (!go || placed.length === 0) return;
    const { minX, minY, maxX, maxY } = boundsOf(placed.flat(2));
    this.map.frame({
      minX: minX - SURROUNDINGS,
      minY: minY - SURROUNDINGS,
      maxX: maxX + SURROUNDINGS + CARD_SHARE * (maxX - minX),
      maxY: maxY + SURROUNDINGS,
    });
  }
}

function facts(values: Record<string, string | number>): HTMLElement {
  return element(
    "dl",
    {},
    ...Object.entries(values).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, String(value))]),
  );
}

function describeElement({ x, y, flags, flagNames }: ScenePaths, at: number): string {
  const delta = [x[at], y[at]].map((value) => (Number.isNaN(value) ? "NaN" : formatFloatBits(floatToBits(value))));
  return [delta.join(" → "), ...namesOfBits(flags[at], flagNames)].join(", ");
}
