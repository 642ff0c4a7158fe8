import type { JSX } from "preact";
import { formatCount, plural } from "../../../base/wording.js";
import { NETWORKS } from "../../../graph/graph.js";
import { filteredOwners, usePage } from "../model/page-context.js";
import { capitalised } from "../model/subjects.js";
import { PagedList } from "./lists.js";

const FIRST_SHOWN = 2;

/** What the command would say beside its output, such as what could not be read. It is never folded away. */
export function Notes({ notes = [] }: { notes?: readonly string[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <div class="notice warning notes">
      <PagedList items={notes} first={FIRST_SHOWN}>
        {(note) => <p>{capitalised(note)}</p>}
      </PagedList>
    </div>
  );
}

/** Says whom the figures below count, where that is not simply all traffic. */
export function FilterNote(): JSX.Element | null {
  const page = usePage();
  const { scene, settings, counted, extras } = page;
  const owners = filteredOwners(page);
  const added = scene.paths?.hiddenOwners?.filter((owner) => !settings.hiddenOwners.includes(owner)) ?? [];
  if (!owners && added.length === 0) return null;
  const who = owners ? `only ${[...owners, ...added].join(", ") || "nobody"}` : `also ${added.join(", ")}`;
  return (
    <p class="notice filtered">
      Counting {who}:{" "}
      {added.length > 0 ? plural(counted.length, "path") : `${formatCount(counted.length)} of the city's trips`}.
      {added.length > 0 && extras.Download && ` CSV files and comparisons leave out ${added.join(", ")}.`}
    </p>
  );
}

/** For lists that count everybody, whatever the filter. */
export function UnfilteredNote({ what }: { what: string }): JSX.Element | null {
  const page = usePage();
  const isFiltered = filteredOwners(page) || NETWORKS.some((network) => page.settings.hidden.includes(network));
  return isFiltered ? <p class="notice filtered">The filter does not apply to {what}.</p> : null;
}
