import type { JSX } from "preact";
import { usePage } from "../model/page-context.js";
import { type CardSubject, namingOf } from "../model/subjects.js";
import { IconButton } from "../parts/icons.js";
import { Facts, PagedList, SubjectRow, withWholePlaces } from "../parts/lists.js";
import { FindingCard } from "./finding-card.js";
import { LinkCard, NodeCard } from "./graph-cards.js";
import { JamCard, PathCard } from "./path-cards.js";
import { GroupCard, PlaceCard } from "./place-card.js";
import { LineCard, StopCard } from "./transit-cards.js";

interface Props {
  readonly subject: CardSubject;
  readonly isTop: boolean;
  onBack(): void;
  onClose(): void;
}

/** It takes the place of the tabs, so it never covers the map. */
export function Card({ subject, isTop, onBack, onClose }: Props): JSX.Element {
  const { title, detail } = namingOf(usePage().scene, subject);
  return (
    <div class="sheet card" id={isTop ? "card" : undefined} inert={!isTop}>
      <div class="card-heading">
        <IconButton icon="back" label="Back" onClick={onBack} />
        <div>
          <h2 tabIndex={-1}>{withWholePlaces(title)}</h2>
          {detail && <small>{withWholePlaces(detail)}</small>}
        </div>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="scroller" tabIndex={0}>
        <CardBody subject={subject} />
      </div>
    </div>
  );
}

function CardBody({ subject }: { subject: CardSubject }): JSX.Element | null {
  const { paths, changes, transit } = usePage().scene;
  switch (subject.kind) {
    case "choice":
      return <PagedList items={subject.things}>{(thing) => <SubjectRow subject={thing} />}</PagedList>;
    case "node":
      return <NodeCard node={subject.index} />;
    case "link":
      return <LinkCard link={subject.index} />;
    case "finding":
      return <FindingCard index={subject.index} />;
    case "line":
      return transit ? <LineCard transit={transit} line={subject.index} /> : null;
    case "stop":
      return transit ? <StopCard transit={transit} stop={subject.index} /> : null;
    case "jam":
      return <JamCard index={subject.index} />;
    case "removed":
      return <Facts of={{ "trips before": changes?.removedTrips[subject.index] }} />;
    case "group":
      return paths ? <GroupCard paths={paths} index={subject.index} /> : null;
    case "path":
      return paths ? <PathCard paths={paths} path={subject.index} via={subject.via} /> : null;
    default:
      return paths ? <PlaceCard paths={paths} thing={subject} /> : null;
  }
}
