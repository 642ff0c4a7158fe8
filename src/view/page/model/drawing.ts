import { useMemo } from "preact/hooks";
import type { Drawing } from "../../draw/draw-map.js";
import { transitDrawingOf } from "../../draw/draw-transit.js";
import { CHANGE, strokesOf, TRANSIT } from "../../draw/strokes.js";
import { passing } from "../../draw/usage.js";
import type { Mark, Scene, SceneChanges } from "../../scene.js";
import type { MapSettings } from "./address.js";
import { travellerPositions } from "./highlights.js";
import { type CardSubject, legsOfSubject, membersOfGroup, pathOfEntity, placesOfSubject } from "./subjects.js";

/** What the map shows, given the filters and the open card. Each part is made again only when it has to be. */
export function useDrawing(
  scene: Scene,
  settings: MapSettings,
  filtered: readonly number[],
  subject?: CardSubject,
): Drawing {
  const { graph, paths, marks, jams = [], labels = [], changes } = scene;
  const { hidden, hiddenOwners } = settings;
  const group = subject?.kind === "group" ? subject.index : undefined;
  const counted = useMemo(
    () => (paths && group !== undefined ? membersOfGroup(paths, group, filtered) : filtered),
    [filtered, group],
  );
  const legs = useMemo(() => legsOfSubject(scene, subject), [graph, subject]);
  const flag = legs ? TRANSIT : group === undefined ? settings.flag : undefined;
  const through = useMemo(() => {
    const places = placesOfSubject(scene, subject);
    const found = paths && places.length > 0 ? passing(paths, counted, places) : undefined;
    return found?.paths.length ? found : undefined;
  }, [graph, counted, subject]);
  const strokes = useMemo(
    () => strokesOf(scene, { hidden, counted, flag, through }),
    [graph, changes, hidden, counted, flag, through],
  );
  const showsLines = flag === TRANSIT && !through;
  const transit = useMemo(
    () => (showsLines && scene.transit ? transitDrawingOf(scene, scene.transit, legs) : undefined),
    [showsLines, legs],
  );
  const travellers = useMemo(() => {
    let positions: Float32Array | undefined;
    return paths && (() => (positions ??= travellerPositions(scene, paths, through?.paths ?? counted)));
  }, [graph, counted, through]);
  return useMemo(() => {
    const shows = (layer: string): boolean => !hidden.includes(layer);
    // An owner that is hidden from the start is no traffic, but its faults still matter.
    const unwanted = hiddenOwners.filter((owner) => !paths?.hiddenOwners?.includes(owner));
    const isShown = ({ network, finding }: Mark): boolean =>
      shows(network ?? "") &&
      !(paths && unwanted.includes(paths.ownerNames[paths.owners[pathOfEntity(paths, finding.entity)]]));
    return {
      strokes,
      marks: shows("findings") ? marks.filter(isShown) : [],
      transit,
      jams: shows("jams") && !transit ? shownJams(scene, hiddenOwners).map(({ index }) => jams[index]) : [],
      labels: shows("names") ? [...(transit?.labels ?? []), ...labels] : [],
      removed:
        flag === CHANGE && changes && !through
          ? changes.removed.flatMap(({ kind, lines }) => (kind === "road" ? lines : []))
          : [],
      travellers: shows("travellers") && !transit ? travellers : undefined,
      grid: shows("grid"),
      arrows: shows("arrows") && !transit,
      nodes: shows("nodes"),
    };
  }, [strokes, travellers, marks, transit]);
}

/** The jams that hold a vehicle of an owner that is shown, and how many such. As in `traffic`, a jam stays whole. */
export function shownJams(
  { jams = [], paths }: Scene,
  hiddenOwners: readonly string[],
): { index: number; shown: number }[] {
  const isShown = (entity: number): boolean =>
    !paths || !hiddenOwners.includes(paths.ownerNames[paths.owners[pathOfEntity(paths, entity)]]);
  return jams
    .map(({ vehicles }, index) => ({ index, shown: vehicles.filter(isShown).length }))
    .filter(({ shown }) => shown > 0);
}

/** What changed for the owners that are shown. A journey has one owner, so their figures add up. */
export function shownChanges(
  byOwner: Readonly<Record<string, SceneChanges>>,
  hiddenOwners: readonly string[],
): SceneChanges {
  const [first] = Object.values(byOwner);
  const shown = Object.entries(byOwner).flatMap(([owner, changes]) => (hiddenOwners.includes(owner) ? [] : [changes]));
  const sum = (columnOf: (changes: SceneChanges) => Int32Array): Int32Array => {
    const columns = shown.map(columnOf);
    return columnOf(first).map((trips, at) =>
      trips < 0 ? trips : columns.reduce((all, column) => all + column[at], 0),
    );
  };
  const [roads, streets] = (["roads", "streets"] as const).map((kind) => ({
    before: sum((changes) => changes[kind].before),
    after: sum((changes) => changes[kind].after),
  }));
  return { roads, streets, removed: first.removed, removedTrips: sum(({ removedTrips }) => removedTrips) };
}
