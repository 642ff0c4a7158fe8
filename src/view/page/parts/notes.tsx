import type { JSX } from "preact";
import { plural } from "../../../base/wording.js";
import { capitalised } from "../model/subjects.js";
import { PagedList } from "./lists.js";

/** What the command would say beside its output, such as what could not be read. */
export function Notes({ notes = [] }: { notes?: readonly string[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <details class="notice warning notes" open={notes.length === 1}>
      <summary>{plural(notes.length, "note")}</summary>
      <PagedList items={notes}>{(note) => <p class="aside">{capitalised(note)}</p>}</PagedList>
    </details>
  );
}
