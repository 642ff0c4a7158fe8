import { useMemo } from "preact/hooks";
import type { Drawing } from "../../draw/draw-map.js";
import { CHANGE, strokesOf } from "../../draw/strokes.js";
import { passing } from "../../draw/usage.js";
import type { Mark, Scene } from "../../scene.js";
import type { MapSettings } from "./address.js";
import { travellerPositions } from "./highlights.js";
import { type CardSubject, pathOfEntity, placesOfSubject } from "./subjects.js";

/** What the map shows, given the filters and the open card. Each part is made again only when it has to be. */
export function useDrawing(
  scene: Scene,
  settings: MapSettings,
  counted: readonly number[],
  subject?: CardSubject,
): Drawing {
  const { graph, paths, marks, jams = [], labels = [], changes } = scene;
  const { hidden, hiddenOwners, flag } = settings;
  const through = useMemo(() => {
    const places = placesOfSubject(scene, subject);
    const found = paths && places.length > 0 ? passing(paths, counted, places) : undefined;
    return found?.paths.length ? found : undefined;
  }, [graph, counted, subject]);
  const strokes = useMemo(
    () => strokesOf(scene, { hidden, counted, flag, through }),
    [graph, changes, hidden, counted, flag, through],
  );
  const travellers = useMemo(() => {
    let positions: Float32Array | undefined;
    return paths && (() => (positions ??= travellerPositions(scene, paths, through?.paths ?? counted)));
  }, [graph, counted, through]);
  return useMemo(() => {
    const shows = (layer: string): boolean => !hidden.includes(layer);
    // An owner that is hidden from the start is no traffic, but its faults still matter.
    const filtered = hiddenOwners.filter((owner) => !paths?.hiddenOwners?.includes(owner));
    const isShown = ({ network, finding }: Mark): boolean =>
      shows(network ?? "") &&
      !(paths && filtered.includes(paths.ownerNames[paths.owners[pathOfEntity(paths, finding.entity)]]));
    return {
      strokes,
      marks: shows("findings") ? marks.filter(isShown) : [],
      jams: shows("jams") ? jams : [],
      labels: shows("names") ? labels : [],
      removed: flag === CHANGE && changes && !through ? changes.removed.map(({ points }) => points) : [],
      travellers: shows("travellers") ? travellers : undefined,
      grid: shows("grid"),
      arrows: shows("arrows"),
      nodes: shows("nodes"),
    };
  }, [strokes, travellers, marks]);
}
