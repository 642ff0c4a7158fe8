// The map with its lists and cards. `view` shows it for a packed scene, and the app for a file that it has opened.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { legendOf } from "../draw/draw-map.js";
import { CHANGE } from "../draw/strokes.js";
import { countedPaths } from "../draw/usage.js";
import type { Scene, SceneChanges } from "../scene.js";
import { Card } from "./cards/card.js";
import type { MapCanvas } from "./map/map-canvas.js";
import { MapView } from "./map/map-view.js";
import { type Centre, readAddress, writeCentre, writeState } from "./model/address.js";
import { useCardStack } from "./model/card-stack.js";
import { shownChanges, useDrawing } from "./model/drawing.js";
import { type Extras, type Page, PageContext } from "./model/page-context.js";
import type { CardSubject } from "./model/subjects.js";
import { FilterBar } from "./panels/filters.js";
import { SearchBox } from "./panels/search-box.js";
import { Tabs } from "./panels/tabs.js";
import { IconButton } from "./parts/icons.js";

/** Browsers refuse to change the address on every frame. */
const ADDRESS_DELAY_MS = 200;
/** How much of a phone's screen the lists take. */
const [SMALL, HALF, LARGE] = [0, 1, 2];

const SIZE_KEY = "pathpack.panelSize";

interface Props {
  /** It may gain marks and notes, but its graph and paths must stay the same. */
  readonly scene: Scene;
  /** What changed since an earlier save, by owner. */
  readonly comparison?: Readonly<Record<string, SceneChanges>>;
  readonly extras?: Extras;
  /** Another screen lies over it. */
  readonly isCovered?: boolean;
}

export function MapPage({ scene: given, comparison, extras = {}, isCovered }: Props): JSX.Element {
  const { paths } = given;
  const start = useMemo(() => readAddress(given), []);
  const [settings, setSettings] = useState(start.settings);
  const changes = useMemo(
    () => comparison && shownChanges(comparison, settings.hiddenOwners),
    [comparison, settings.hiddenOwners],
  );
  const scene = useMemo(() => (changes ? { ...given, changes } : given), [given, changes]);
  const [chosenSize, choosePanelSize] = usePanelSize();
  // A card or a tab that is opened must be seen, even where the user keeps the lists small.
  const [isRaised, setRaised] = useState(false);
  const panelSize = Math.max(chosenSize, isRaised ? HALF : SMALL);
  const resize = (step: number): void => {
    setRaised(false);
    choosePanelSize(Math.min(Math.max(panelSize + step, SMALL), LARGE));
  };
  const map = useRef<MapCanvas>(undefined);
  const addressTimer = useRef<number>(undefined);
  const stack = useCardStack(scene, map, start.subject);
  const subject = stack.cards.at(-1)?.subject;
  const counted = useMemo(() => (paths ? countedPaths(paths, settings.hiddenOwners) : []), [settings.hiddenOwners]);
  const drawing = useDrawing(scene, settings, counted, subject);

  useLayoutEffect(() => map.current?.draw(drawing), [drawing]);
  useLayoutEffect(() => writeState(scene, settings, subject), [settings, subject]);
  useLayoutEffect(() => setRaised(subject !== undefined), [subject]);
  useLayoutEffect(() => {
    if (comparison) setSettings((old) => ({ ...old, flag: CHANGE }));
    else setSettings((old) => (old.flag === CHANGE ? { ...old, flag: undefined } : old));
  }, [comparison]);
  useLayoutEffect(() => {
    if (start.centre) map.current?.moveTo(start.centre);
    else map.current?.frame();
    clearTimeout(addressTimer.current);
    map.current?.canvas.focus({ focusVisible: false });
    return () => clearTimeout(addressTimer.current);
  }, []);
  useLayoutEffect(() => {
    const goBack = ({ key }: KeyboardEvent): void => {
      if (key === "Escape" && !isCovered && stack.cards.length > 0) stack.keep(stack.cards.length - 1);
    };
    addEventListener("keydown", goBack);
    return () => removeEventListener("keydown", goBack);
  }, [stack.cards, isCovered]);

  const open: typeof stack.open = (next, how) => {
    setRaised(true);
    stack.open(next, how);
  };
  const onMove = (centre: Centre): void => {
    clearTimeout(addressTimer.current);
    addressTimer.current = window.setTimeout(() => writeCentre(centre), ADDRESS_DELAY_MS);
  };
  const beforePick = useRef(stack.cards);
  const onPick = (picked: CardSubject | undefined, focus: boolean): void => {
    beforePick.current = stack.cards;
    if (picked) open(picked, { alone: true, go: picked.kind === "path", focus });
    else stack.keep(0, { stay: true });
  };
  const page: Page = {
    scene,
    extras,
    settings,
    counted,
    change: (changed) => setSettings({ ...settings, ...changed }),
    open: (next) => open(next, { go: true, focus: true }),
    turnTo: stack.turnTo,
    frame: (bounds) => map.current?.frame(bounds),
  };
  return (
    <PageContext.Provider value={page}>
      <div class="page" data-panel-size={panelSize} inert={isCovered}>
        <header class="top">
          <h1>{scene.title}</h1>
          {extras.actions}
          <small>{scene.subtitle}</small>
        </header>
        <SearchBox onFound={(found) => open(found, { alone: true, go: true, focus: true })} />
        <main class="stage">
          <FilterBar />
          <MapView
            scene={scene}
            handle={map}
            onMove={onMove}
            onPick={onPick}
            onTakeBack={() => stack.restore(beforePick.current)}
            hasCards={subject !== undefined}
          />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <ul class="legend" aria-label="Legend" tabIndex={0}>
            {legendOf(scene, drawing).map(({ label, colour, shape }) => (
              <li key={label}>
                <i class={shape} style={{ color: colour }} />
                {label}
              </li>
            ))}
          </ul>
        </main>
        <aside class="panel" aria-label="Lists and details">
          <div class="resizer">
            <IconButton icon="down" label="Larger map" onClick={() => resize(-1)} />
            <IconButton icon="up" label="Larger lists" onClick={() => resize(1)} />
          </div>
          {extras.status}
          <div class="stack">
            <Tabs isCovered={subject !== undefined} onChoose={() => setRaised(true)} />
            {stack.cards.map((card, depth) => (
              <Card
                key={card.key}
                subject={card.subject}
                isTop={depth === stack.cards.length - 1}
                onBack={() => stack.keep(depth)}
                onClose={() => stack.keep(0, { stay: true })}
              />
            ))}
          </div>
        </aside>
      </div>
    </PageContext.Provider>
  );
}

/** It is kept for the next map too, where the browser allows. */
function usePanelSize(): [size: number, choose: (size: number) => void] {
  const withStorage = <Result,>(use: (storage: Storage) => Result): Result | undefined => {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  };
  const [size, setSize] = useState(() => {
    const kept = withStorage((storage) => storage.getItem(SIZE_KEY));
    return [SMALL, LARGE].find((each) => String(each) === kept) ?? HALF;
  });
  const choose = (chosen: number): void => {
    setSize(chosen);
    withStorage((storage) => storage.setItem(SIZE_KEY, String(chosen)));
  };
  return [size, choose];
}
