// Public transport: its tab, and the cards of a line and of a stop.

import type { JSX } from "preact";
import { formatCount, plural } from "../../../base/wording.js";
import { colourOfLine, legsOfLine } from "../../draw/draw-transit.js";
import type { SceneLeg, SceneLine, SceneTransit } from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { namingOf, pathOfEntity, type Thing } from "../model/subjects.js";
import { Facts, ListSection, PagedList, SubjectRow } from "../parts/lists.js";
import { UnfilteredNote } from "../parts/notes.js";
import { OwnFindings } from "./finding-card.js";
import { PathList } from "./path-cards.js";

const FIRST_SHOWN = 6;

export function TransitPanel({ transit }: { transit: SceneTransit }): JSX.Element {
  const { lines, stops, transfers } = transit;
  const fullest = [...lines.keys()].sort(
    (a, b) => shareTaken(lines[b]) - shareTaken(lines[a]) || lines[b].riders - lines[a].riders,
  );
  const longest = [...stops.keys()].sort((a, b) => stops[b].waiting - stops[a].waiting);
  const stopRow = (index: number): JSX.Element => {
    const { waiting } = stops[index];
    const share = waiting / (stops[longest[0]].waiting || 1);
    return <SubjectRow subject={{ kind: "stop", index }} value={`${formatCount(waiting)} waiting`} share={share} />;
  };
  return (
    <>
      <UnfilteredNote what="public transport" />
      <ListSection title="Fullest lines" action={<TransitTable by="line" />}>
        <PagedList items={fullest} first={FIRST_SHOWN}>
          {(line) => <LineRow transit={transit} line={line} />}
        </PagedList>
      </ListSection>
      <ListSection title="Longest queues" action={<TransitTable by="stop" />}>
        <PagedList items={longest} first={FIRST_SHOWN}>
          {stopRow}
        </PagedList>
      </ListSection>
      <Transfers transit={transit} transfers={transfers} />
      <p class="aside">
        A save holds only what people still have ahead of them, so rides and transfers that they have made are not
        counted.
      </p>
    </>
  );
}

export function LineCard({ transit, line }: { transit: SceneTransit; line: number }): JSX.Element {
  const { Components } = usePage().extras;
  const { lines, legs, stops, lineOfPath } = transit;
  const { entity, riders, capacity, waiting, vehicles } = lines[line];
  const own = legsOfLine(lines[line]).map((leg) => legs[leg]);
  const most = Math.max(1, ...own.map(({ trips }) => trips));
  const legRow = (leg: SceneLeg): JSX.Element => (
    <SubjectRow
      subject={{ kind: "stop", index: leg.from }}
      detail={describeLeg(leg, stops[leg.to].label)}
      value={leg.trips}
      share={leg.trips / most}
      colour={colourOfLine(lines[line])}
    />
  );
  return (
    <>
      <UnfilteredNote what="public transport" />
      <p class="totals">
        <span>
          <b>{plural(riders, "rider")}</b> {capacity ? `with room for ${formatCount(capacity)}` : ""}
        </span>
      </p>
      <Facts of={{ waiting: plural(waiting, "person", "people"), vehicles: formatCount(vehicles) }} />
      <OwnFindings where={({ finding }) => finding.entity === entity} />
      <ListSection title="Trips from each stop to the next" action={<TransitTable by="leg" through={entity} />}>
        <PagedList items={own}>{legRow}</PagedList>
      </ListSection>
      <PathList title="Vehicles" paths={[...lineOfPath.keys()].filter((path) => lineOfPath[path] === line)} />
      {Components && <Components entity={entity} />}
    </>
  );
}

export function StopCard({ transit, stop }: { transit: SceneTransit; stop: number }): JSX.Element {
  const { scene, extras } = usePage();
  const { stops, legs, rides, transfers, stateNames } = transit;
  const { entity, waiting, boarding, alighting } = stops[stop];
  const calling = [...new Set(legs.filter(({ from }) => from === stop).map(({ line }) => line))];
  const queue = [...rides.from.keys()]
    .filter((ride) => rides.from[ride] === stop && stateNames[rides.state[ride]] === "waiting")
    .map((ride) => pathOfEntity(scene.paths, rides.entities[ride]))
    .filter((path) => path >= 0);
  return (
    <>
      <UnfilteredNote what="public transport" />
      <p class="totals">
        <b>{formatCount(waiting)} waiting</b>
      </p>
      <Facts
        of={{
          "will board": plural(boarding, "person", "people"),
          "will alight": plural(alighting, "person", "people"),
        }}
      />
      <ListSection title="Lines">
        <PagedList items={calling}>{(line) => <LineRow transit={transit} line={line} />}</PagedList>
      </ListSection>
      <Transfers
        transit={transit}
        transfers={transfers.filter(({ from, to }) => from === stop || to === stop)}
        through={entity}
      />
      <PathList title="Waiting, alone or with a party" paths={queue} />
      {extras.Components && <extras.Components entity={entity} />}
    </>
  );
}

function LineRow({ transit: { lines }, line }: { transit: SceneTransit; line: number }): JSX.Element {
  const { riders, capacity, waiting } = lines[line];
  const subject: Thing = { kind: "line", index: line };
  return (
    <SubjectRow
      subject={subject}
      detail={`${namingOf(usePage().scene, subject).detail} · ${formatCount(waiting)} waiting`}
      value={capacity ? `${formatCount(riders)} of ${formatCount(capacity)}` : plural(riders, "rider")}
      share={Math.min(shareTaken(lines[line]), 1)}
      colour={colourOfLine(lines[line])}
    />
  );
}

function Transfers(props: {
  transit: SceneTransit;
  transfers: SceneTransit["transfers"];
  through?: number;
}): JSX.Element | null {
  const {
    transit: { lines, stops },
    transfers,
    through,
  } = props;
  if (transfers.length === 0) return null;
  return (
    <ListSection title="Transfers ahead" action={<TransitTable by="transfer" through={through} />}>
      <PagedList items={transfers} first={FIRST_SHOWN}>
        {({ from, to, fromLine, toLine, people }) => (
          <SubjectRow
            subject={{ kind: "stop", index: stops[from].entity === through ? to : from }}
            title={`${lines[fromLine].label} → ${lines[toLine].label}`}
            detail={from === to ? `at ${stops[from].label}` : `from ${stops[from].label} to ${stops[to].label}`}
            value={people}
          />
        )}
      </PagedList>
    </ListSection>
  );
}

function TransitTable({ by, through }: { by: string; through?: number }): JSX.Element | null {
  const { Download } = usePage().extras;
  return Download ? <Download by={by} through={through} isUnfiltered /> : null;
}

function shareTaken({ riders, capacity }: SceneLine): number {
  return capacity ? riders / capacity : 0;
}

function describeLeg({ now, broken, plannedTime, measuredTime }: SceneLeg, next: string): string {
  if (broken) return `no way was found to ${next}`;
  const times = [
    measuredTime && `takes ${Math.round(measuredTime)} s`,
    plannedTime && `planned ${Math.round(plannedTime)} s`,
  ];
  return [`${formatCount(now)} aboard now`, ...times].filter(Boolean).join(" · ");
}
