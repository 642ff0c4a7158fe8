import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount } from "../../../base/wording.js";
import { NETWORKS } from "../../../graph/graph.js";
import { usePage } from "../model/page-context.js";
import { ranked } from "../parts/lists.js";

/** Above the map, where it is at hand whichever card is open: a save's owners, or GTA's networks. */
export function FilterBar(): JSX.Element {
  return <div class="filter-bar">{usePage().scene.paths ? <OwnerFilter ofTraffic /> : <NetworkFilter />}</div>;
}

export function OwnerFilter({ ofTraffic }: { ofTraffic: boolean }): JSX.Element | null {
  const { scene, settings, change } = usePage();
  const { paths } = scene;
  if (!paths) return null;
  return (
    <Filter
      title={ofTraffic ? "Owners" : "Other owners"}
      names={paths.ownerNames}
      column={paths.owners}
      offers={(name) => ofTraffic !== Boolean(paths.hiddenOwners?.includes(name))}
      hidden={settings.hiddenOwners}
      onChange={(hiddenOwners) => change({ hiddenOwners })}
    />
  );
}

export function NetworkFilter(): JSX.Element {
  const { scene, settings, change } = usePage();
  const { nodes, links } = scene.graph;
  const column = scene.paths ? links.networks : nodes.networks;
  const onChange = (hidden: readonly string[]): void => change({ hidden });
  return <Filter title="Networks" names={NETWORKS} column={column} hidden={settings.hidden} onChange={onChange} />;
}

interface FilterProps {
  readonly title: string;
  readonly names: readonly string[];
  /** Positions in `names`. Only the names that it uses are offered. */
  readonly column: Uint8Array;
  readonly hidden: readonly string[];
  offers?(name: string): boolean;
  onChange(hidden: readonly string[]): void;
}

function Filter({ title, names, column, hidden, offers = () => true, onChange }: FilterProps): JSX.Element {
  const counts = useMemo(() => {
    const sums = new Int32Array(names.length);
    for (let at = 0; at < column.length; at++) sums[column[at]]++;
    return sums;
  }, [column]);
  const present = ranked(counts).map((index) => names[index]);
  const offered = present.filter(offers);
  const unrelated = hidden.filter((name) => !names.includes(name));
  return (
    <fieldset class="filter" aria-label={title}>
      {offered.map((name) => (
        <span key={name} class="chip">
          <label>
            <input
              type="checkbox"
              name={name}
              checked={!hidden.includes(name)}
              onChange={() => onChange(toggled(hidden, name))}
            />
            {name} <small>{formatCount(counts[names.indexOf(name)])}</small>
          </label>
          {present.length > 1 && (
            <button
              type="button"
              aria-label={`Only ${name}`}
              onClick={() => onChange([...unrelated, ...present.filter((other) => other !== name)])}
            >
              only
            </button>
          )}
        </span>
      ))}
      {offered.length > 1 && (
        <button
          type="button"
          class="link"
          aria-label={`All ${title.toLowerCase()}`}
          onClick={() => onChange(hidden.filter((name) => !offered.includes(name)))}
        >
          All
        </button>
      )}
    </fieldset>
  );
}

export function toggled(names: readonly string[], name: string): string[] {
  return names.includes(name) ? names.filter((other) => other !== name) : [...names, name];
}
