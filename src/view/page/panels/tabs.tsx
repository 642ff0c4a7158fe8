import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CHANGE, TRANSIT } from "../../draw/strokes.js";
import { TransitPanel } from "../cards/transit-cards.js";
import { type Tab, usePage } from "../model/page-context.js";
import { Notes } from "../parts/notes.js";
import { FindingsPanel } from "./findings-panel.js";
import { LayersPanel } from "./layers-panel.js";
import { TrafficPanel } from "./traffic-panel.js";

/** A longer number would push the last tab out of sight. */
const MOST_COUNTED = 99;

/** Every tab stays in the page, so that each keeps its place in its lists. */
export function Tabs({ isCovered, onChoose }: { isCovered: boolean; onChoose(): void }): JSX.Element {
  const { scene, extras, settings, change } = usePage();
  const { paths, marks, transit, changes } = scene;
  const tabs: Tab[] = [
    ...(paths ? [{ name: "Traffic", content: <TrafficPanel paths={paths} /> }] : []),
    ...(transit ? [{ name: "Transit", content: <TransitPanel transit={transit} /> }] : []),
    // No marks may also mean that nothing was checked.
    ...(marks.length > 0 || extras.aboveFindings
      ? [{ name: "Findings", count: marks.length, content: <FindingsPanel /> }]
      : []),
    { name: "Layers", content: <LayersPanel /> },
    ...(extras.tabs ?? []),
  ];
  const [chosen, setChosen] = useState(extras.firstTab ?? (settings.flag === TRANSIT ? "Transit" : tabs[0].name));
  // The map follows these two tabs.
  const choose = (name: string): void => {
    setChosen(name);
    if (name === "Transit") change({ flag: TRANSIT });
    if (name === "Traffic" && settings.flag === TRANSIT) change({ flag: changes && CHANGE });
  };
  useEffect(() => document.getElementById(`tab-${extras.firstTab}`)?.focus({ focusVisible: false }), []);
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const at = tabs.findIndex(({ name }) => name === chosen);
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 };
    const next = key in moves ? tabs.at(moves[key]) : undefined;
    if (!next) return;
    choose(next.name);
    document.getElementById(`tab-${next.name}`)?.focus();
  };
  return (
    <div class="sheet" inert={isCovered}>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {tabs.map(({ name, count }) => (
          <button
            type="button"
            role="tab"
            key={name}
            id={`tab-${name}`}
            aria-selected={name === chosen}
            aria-controls={name.toLowerCase()}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => {
              choose(name);
              onChoose();
            }}
          >
            {name} {count ? <span class="count">{count > MOST_COUNTED ? `${MOST_COUNTED}+` : count}</span> : undefined}
          </button>
        ))}
      </div>
      <div class="stack">
        {tabs.map(({ name, content }) => (
          <div
            class="sheet scroller"
            role="tabpanel"
            key={name}
            id={name.toLowerCase()}
            aria-labelledby={`tab-${name}`}
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
            tabIndex={0}
            inert={name !== chosen}
          >
            <h2 class="unseen">{name}</h2>
            {(name !== "Layers" || tabs.length === 1) && <Notes notes={scene.notes} />}
            {content}
          </div>
        ))}
      </div>
    </div>
  );
}
