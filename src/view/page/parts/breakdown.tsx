import type { JSX } from "preact";
import type { ScenePaths } from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { groupsOf, labelOfGroup, traitsOfPaths, wordFor } from "../model/subjects.js";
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
  /** The heading of a trait that they all share. */
  readonly except?: string;
}

/** Sums some paths by owner, and by each of their traits. Each list adds up to all of them. */
export function Breakdown({ paths, counted, through, withoutTables, except }: Props): JSX.Element {
  const { extras } = usePage();
  const Download = withoutTables ? undefined : extras.Download;
  const sections = traitsOfPaths(paths).map(([heading, { codes, names }]) => {
    const groups = groupsOf(paths).filter((group) => group.heading === heading);
    // The last is of those without a value.
    const counts = new Int32Array(groups.length);
    for (const path of counted) counts[codes[path] < 0 ? names.length : codes[path]]++;
    if (heading === except || counts[names.length] === counted.length) return undefined;
    const action = Download && <Download by={TABLES[heading]} through={through} />;
    return (
      <ListSection key={heading} title={`By ${wordFor(heading)}`} action={action}>
        <PagedList items={ranked(counts)} first={FIRST_SHOWN}>
          {(at) => <PlainRow title={labelOfGroup(groups[at])} value={counts[at]} share={counts[at] / counted.length} />}
        </PagedList>
      </ListSection>
    );
  });
  return <>{sections}</>;
}
