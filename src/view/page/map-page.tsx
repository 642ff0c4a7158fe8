// The map with its lists and cards. `view` shows it for a packed scene, and the app for a file that it has opened.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { legendOf } from "../draw/draw-map.js";
import { CHANGE } from "../draw/strokes.js";
import { countedPaths } from "../draw/usage.js";
import type { Scene } from "../scene.js";
import { Card } from "./cards/card.js";
import type { MapCanvas } from "./map/map-canvas.js";
import { MapView } from "./map/map-view.js";
import { type Centre, readAddress, writeCentre, writeState } from "./model/address.js";
import { useCardStack } from "./model/card-stack.js";
import { useDrawing } from "./model/drawing.js";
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

/** `scene` may gain marks and changes, but its graph and paths must stay the same. */
export function MapPage({ scene, extras = {} }: { scene: Scene; extras?: Extras }): JSX.Element {
  const { paths, changes } = scene;
  const start = useMemo(() => readAddress(scene), []);
  const [settings, setSettings] = useState(start.settings);
  const [panelSize, setPanelSize] = useState(HALF);
  const map = useRef<MapCanvas>(undefined);
  const addressTimer = useRef<number>(undefined);
  const stack = useCardStack(scene, map, start.subject);
  const subject = stack.cards.at(-1)?.subject;
  const counted = useMemo(() => (paths ? countedPaths(paths, settings.hiddenOwners) : []), [settings.hiddenOwners]);
  const drawing = useDrawing(scene, settings, counted, subject);

  useLayoutEffect(() => map.current?.draw(drawing), [drawing]);
  useLayoutEffect(() => writeState(scene, settings, subject), [settings, subject]);
  useLayoutEffect(() => {
    if (changes) setSettings((old) => ({ ...old, flag: CHANGE }));
    else setSettings((old) => (old.flag === CHANGE ? { ...old, flag: undefined } : old));
  }, [changes]);
  useLayoutEffect(() => {
    if (start.centre) map.current?.moveTo(start.centre);
    else map.current?.frame();
    clearTimeout(addressTimer.current);
    map.current?.canvas.focus({ focusVisible: false });
    return () => clearTimeout(addressTimer.current);
  }, []);
  useLayoutEffect(() => {
    const goBack = ({ key }: KeyboardEvent): void => {
      if (key === "Escape" && stack.cards.length > 0) stack.keep(stack.cards.length - 1);
    };
    addEventListener("keydown", goBack);
    return () => removeEventListener("keydown", goBack);
  }, [stack.cards]);

  const open: typeof stack.open = (next, how) => {
    setPanelSize(HALF);
    stack.open(next, how);
  };
  const onMove = (centre: Centre): void => {
    clearTimeout(addressTimer.current);
    addressTimer.current = window.setTimeout(() => writeCentre(centre), ADDRESS_DELAY_MS);
  };
  const onPick = (picked: CardSubject | undefined, focus: boolean): void => {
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
      <div class="page" data-panel-size={panelSize}>
        <header class="top">
          <h1>{scene.title}</h1>
          {extras.actions}
          <small>{scene.subtitle}</small>
        </header>
        <SearchBox onFound={(found) => open(found, { alone: true, go: true, focus: true })} />
        <main class="stage">
          <FilterBar />
          <MapView scene={scene} handle={map} onMove={onMove} onPick={onPick} />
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
            <IconButton icon="down" label="Larger map" onClick={() => setPanelSize(Math.max(panelSize - 1, SMALL))} />
            <IconButton icon="up" label="Larger lists" onClick={() => setPanelSize(Math.min(panelSize + 1, LARGE))} />
          </div>
          {extras.status}
          <div class="stack">
            <Tabs isCovered={subject !== undefined} onChoose={() => setPanelSize(Math.max(panelSize, HALF))} />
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
