import { describePlace } from "../../base/finding.js";
import { formatCount } from "../../base/wording.js";
import { NETWORKS } from "../../graph/graph.js";
import { legendOf } from "../legend.js";
import type { Mark, Scene } from "../scene.js";
import { colourChoices, strokesOf } from "../style.js";
import { button, checkbox, element, pagedList, section } from "./dom.js";
import type { Inspector } from "./inspector.js";
import type { MapCanvas } from "./map-canvas.js";
import { searchForm } from "./search.js";

export interface PanelState {
  readonly hidden: Set<string>;
  readonly hiddenOwners: Set<string>;
  flag?: string;
}

export function panelSections(scene: Scene, map: MapCanvas, inspector: Inspector, state: PanelState): HTMLElement[] {
  const { graph, paths, grid, marks } = scene;
  const legend = element("div", { className: "keys" });
  const restyle = (): void => {
    map.strokes = strokesOf(scene, state);
    map.restyle();
    legend.replaceChildren(
      ...legendOf(scene, map.strokes).map(({ label, colour, shape }) => {
        const key = element("i", { className: shape });
        key.style.color = colour;
        return element("div", {}, key, label);
      }),
    );
  };
  /** A box for each name that `column` uses. */
  const filters = (names: readonly string[], column: Uint8Array, hidden: Set<string>): HTMLElement[] =>
    names.flatMap((name, index) => {
      const count = column.reduce((sum, value) => sum + Number(value === index), 0);
      const toggle = (checked: boolean): void => {
        hidden[checked ? "delete" : "add"](name);
        restyle();
      };
      return count > 0 ? [checkbox(name, toggle, count)] : [];
    });
  const layer = (label: string, name: keyof MapCanvas["layers"]): HTMLElement =>
    checkbox(label, (checked) => {
      map.layers[name] = checked;
      map.restyle();
    });

  const flags = flagChoice(scene, state.flag);
  flags.onchange = (): void => {
    state.flag = flags.value || undefined;
    restyle();
  };
  restyle();
  return [
    element("header", {}, element("h1", {}, scene.title), element("p", {}, scene.subtitle)),
    searchForm(scene, map, inspector),
    section("legend", "Legend", !paths && flags, legend),
    ...(paths ? [section("owners", "Owners", ...filters(paths.ownerNames, paths.owners, state.hiddenOwners))] : []),
    section(
      "layers",
      "Layers",
      ...filters(NETWORKS, graph.links.networks, state.hidden),
      !paths && layer("one-way arrows", "arrows"),
      !paths && layer("nodes", "nodes"),
      grid && layer("grid squares", "grid"),
      marks.length > 0 && layer("findings", "findings"),
    ),
    // No marks may also mean that nothing was checked.
    ...(marks.length > 0
      ? [section("findings", `Findings (${formatCount(marks.length)})`, ...findingGroups(marks, inspector))]
      : []),
  ];
}

function flagChoice({ graph }: Scene, chosen: string | undefined): HTMLSelectElement {
  const groups = colourChoices(graph).map(([label, names]) =>
    element(
      "optgroup",
      { label },
      ...names.map((name) => element("option", { value: name, selected: name === chosen }, name)),
    ),
  );
  return element(
    "select",
    { ariaLabel: "Colour by" },
    element("option", { value: "" }, "Colour by network"),
    ...groups,
  );
}

function findingGroups(marks: readonly Mark[], inspector: Inspector): HTMLElement[] {
  const keyOf = ({ finding }: Mark): string => `${finding.severity} ${finding.rule}`;
  return [...new Set(marks.map(keyOf))].sort().map((key) => {
    const own = marks.filter((mark) => keyOf(mark) === key);
    const { severity, rule } = own[0].finding;
    const row = (mark: Mark): HTMLElement =>
      button(() => inspector.showMark(mark), describePlace(mark.finding), element("small", {}, mark.finding.message));
    const summary = element("summary", { className: severity }, rule, element("small", {}, formatCount(own.length)));
    return element("details", { open: marks.length <= 20 }, summary, pagedList(own, row));
  });
}
