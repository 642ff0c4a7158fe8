import type { JSX } from "preact";
import { PagedList, Section } from "../../view/page/parts/lists.js";
import type { ChosenFile } from "../protocol.js";
import { modifiedAt } from "./choice.js";

const FIRST_SHOWN = 6;

interface Props {
  readonly saves: readonly ChosenFile[];
  onChoose(save: ChosenFile): void;
}

/** The saves of a folder, to pick one from. */
export function SaveList({ saves, onChoose }: Props): JSX.Element | null {
  if (saves.length === 0) return null;
  const timeOf = ({ content }: ChosenFile): string =>
    new Date(modifiedAt(content)).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <Section title="Which save?">
      <PagedList items={saves} first={FIRST_SHOWN}>
        {(save) => (
          <button type="button" class="row" onClick={() => onChoose(save)}>
            <span class="name">{save.path}</span> <span class="value note">{timeOf(save)}</span>
          </button>
        )}
      </PagedList>
    </Section>
  );
}
