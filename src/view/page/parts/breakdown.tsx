import type { JSX } from "preact";
import type { ScenePaths } from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { ListSection, PagedList, PlainRow, ranked } from "./lists.js";

const FIRST_SHOWN = 6;
/** The tables of `traffic`, by the heading of the same figures here. */
const TABLES: Record<string, string> = { owner: "owner", purpose: "purpose", job: "job", destination: "district" };

interface Props {
  readonly paths: ScenePaths;
  readonly counted: readonly number[];
  /** The entity of the place that they pass. */
  readonly through?: number;
  /** For paths that no table of `traffic` has. */
  readonly withoutTables?: boolean;
}

/** Sums some paths by owner, and by each of their traits. */
export function Breakdown({ paths, counted, through, withoutTables }: Props): JSX.Element {
  const { extras } = usePage();
  const Download = withoutTables ? undefined : extras.Download;
  const traits = Object.entries({ owner: { codes: paths.owners, names: paths.ownerNames }, ...paths.traits });
  const sections = traits.map(([trait, { codes, names }]) => {
    const counts = new Int32Array(names.length);
    for (const path of counted) if (codes[path] >= 0) counts[codes[path]]++;
    const order = ranked(counts);
    if (order.length === 0) return undefined;
    return (
      <ListSection
        key={trait}
        title={`By ${trait}`}
        action={Download && <Download by={TABLES[trait]} through={through} />}
      >
        <PagedList items={order} first={FIRST_SHOWN}>
          {(code) => <PlainRow title={names[code]} value={counts[code]} share={counts[code] / counted.length} />}
        </PagedList>
      </ListSection>
    );
  });
  return <>{sections}</>;
}
