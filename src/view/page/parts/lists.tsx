import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCount } from "../../../base/wording.js";
import { usePage } from "../model/page-context.js";
import { type CardSubject, type Naming, namingOf } from "../model/subjects.js";

const PAGE_SIZE = 50;

interface ListProps<Item> {
  readonly items: readonly Item[];
  /** How many are shown at first. */
  readonly first?: number;
  children(item: Item, index: number): ComponentChildren;
}

export function PagedList<Item>({ items, first = PAGE_SIZE, children }: ListProps<Item>): JSX.Element {
  const [{ shown, firstNew }, setPage] = useState({ shown: first, firstNew: -1 });
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const row = list.current?.children[firstNew] as HTMLElement | undefined;
    (row?.querySelector("button") ?? row)?.focus();
  }, [firstNew]);
  return (
    <>
      <ul class="rows" ref={list}>
        {items.slice(0, shown).map((item, index) => (
          <li key={index} tabIndex={index === firstNew ? -1 : undefined}>
            {children(item, index)}
          </li>
        ))}
      </ul>
      {items.length > shown && (
        <button type="button" class="link more" onClick={() => setPage({ shown: shown + PAGE_SIZE, firstNew: shown })}>
          Show more ({formatCount(items.length - shown)} left)
        </button>
      )}
    </>
  );
}

interface Figure {
  readonly value?: string | number;
  /** In place of a value: what it is to the card, such as "origin". */
  readonly note?: string;
  /** From 0 to 1: the length of a bar under the row. */
  readonly share?: number;
  readonly tone?: "gain" | "loss";
  /** Of the bar, in place of a tone. */
  readonly colour?: string;
}

/** A line never breaks within coordinates, where a minus sign could end up on its own. */
export function withWholePlaces(text: string): ComponentChildren {
  return text.split(/(near -?\d+, -?\d+)/).map((part, at) =>
    at % 2 ? (
      <span key={at} class="place">
        {part}
      </span>
    ) : (
      part
    ),
  );
}

function RowContent({ title, detail, value, note, share, tone, colour }: Naming & Figure): JSX.Element {
  return (
    <>
      <span class="name">
        <span>{withWholePlaces(title)}</span> {detail && <small>{withWholePlaces(detail)}</small>}
      </span>{" "}
      {value !== undefined && <span class="value">{typeof value === "number" ? formatCount(value) : value}</span>}
      {note && <span class="value note">{note}</span>}
      {share !== undefined && <span class={`bar ${tone ?? ""}`} style={{ "--share": share, "--tone": colour }} />}
    </>
  );
}

/** A click's handler that a double click runs only once. */
export function once(action: () => void): (event: MouseEvent) => void {
  return ({ detail: clicks }) => (clicks > 1 ? undefined : action());
}

/** A row that opens its subject's card. */
export function SubjectRow(props: { subject: CardSubject; current?: boolean } & Partial<Naming> & Figure): JSX.Element {
  const { scene, open } = usePage();
  const { subject, current, ...content } = props;
  return (
    <button type="button" class="row" aria-current={current || undefined} onClick={once(() => open(subject))}>
      <RowContent {...namingOf(scene, subject)} {...content} />
    </button>
  );
}

export function PlainRow(props: Naming & Figure): JSX.Element {
  return (
    <div class="row">
      <RowContent {...props} />
    </div>
  );
}

interface SectionProps {
  readonly title: string;
  readonly action?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function ListSection({ title, action, children }: SectionProps): JSX.Element {
  return (
    <div class="section" data-section={title}>
      <div class="heading">
        <h3>{title}</h3>
        {action}
      </div>
      {children}
    </div>
  );
}

/** Names beside values. Those without a value are left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }): JSX.Element {
  const known = Object.entries(of).filter(([, value]) => value !== undefined && value !== false);
  return (
    <dl class="facts">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The positions of the counts that are not zero, largest first. */
export function ranked(counts: Int32Array): number[] {
  // A city has far fewer different counts than lanes, so they are sorted into a bucket for each.
  const byCount: number[][] = [];
  for (let at = 0; at < counts.length; at++) {
    if (counts[at] <= 0) continue;
    byCount[counts[at]] ??= [];
    byCount[counts[at]].push(at);
  }
  return ([] as number[]).concat(...Object.values(byCount).reverse());
}
