// The Save tab: what `info` says, with the save's mods and its self-test.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { formatCount, plural } from "../../../base/wording.js";
import { usePage } from "../../../view/page/model/page-context.js";
import { Facts, ListSection, PagedList, PlainRow, SubjectRow } from "../../../view/page/parts/lists.js";
import { type About, inputsOf, type Mod } from "../../protocol.js";
import { ask, type Job, JobStatus, useJob } from "../job.js";
import { KnownDllList, ModDllRequest, useDlls } from "./dlls.js";
import { SelfTest } from "./self-test.js";
import { useSource } from "./source.js";

const FIGURES = ["city", "population", "version", "entities", "archetypes"];

/** `mayStart` holds it back until the more urgent work is done. */
export function useAbout(mayStart: boolean): [About | undefined, JSX.Element] {
  const { chosen } = useSource();
  const job: Job<About> = useJob();
  const read = (): void => job.start("Measuring", (onStep) => ask("about", [chosen], onStep));
  useEffect(() => (mayStart ? read() : undefined), [mayStart]);
  return [job.result, <JobStatus key="status" job={job} retry={read} />];
}

export function SavePanel({ mayStart }: { mayStart: boolean }): JSX.Element {
  const { chosen } = useSource();
  const [about, status] = useAbout(mayStart);
  const figures = FIGURES.map((name) => {
    const value = about?.figures[name] ?? undefined;
    return [name, typeof value === "number" ? formatCount(value) : value];
  });
  return (
    <>
      <ListSection title="This save">
        <Facts of={{ file: inputsOf(chosen)[0], ...Object.fromEntries(figures) }} />
        {status}
      </ListSection>
      {about && <Requirements requires={about.figures.requires as string[]} />}
      <MissingAssets />
      {about && <Mods mods={about.figures.mods as Mod[]} enabled={about.figures.modsEnabled as string[]} />}
      <ListSection title="The game's and mods' DLLs">
        <p class="aside">
          They say how the data is stored, so that a newer game's and the mods' can be read too. They are never run.
        </p>
        {useDlls().dlls.length > 0 && <KnownDllList />}
        <ModDllRequest />
      </ListSection>
      <ListSection title="Self-test">
        <SelfTest chosen={chosen} />
      </ListSection>
    </>
  );
}

function Requirements({ requires }: { requires: readonly string[] }): JSX.Element {
  return (
    <ListSection title="DLC and asset mods that it needs">
      {requires.length === 0 && <p class="aside">It names none.</p>}
      <PagedList items={requires} first={8}>
        {(name) => {
          const [, number] = /^Mod:(\d+)$/.exec(name) ?? [];
          return number ? (
            <PlainRow title={`Asset mod ${number}`} note="on Paradox Mods" />
          ) : (
            <PlainRow title={name} note="DLC" />
          );
        }}
      </PagedList>
    </ListSection>
  );
}

function MissingAssets(): JSX.Element | null {
  const { marks } = usePage().scene;
  const missing = [...marks.keys()].filter((index) => marks[index].asset);
  if (missing.length === 0) return null;
  return (
    <ListSection title="Missing assets">
      <PagedList items={missing} first={8}>
        {(index) => <SubjectRow subject={{ kind: "finding", index }} />}
      </PagedList>
      <p class="aside">These were already missing when the city was saved. What is missing now, a save cannot say.</p>
    </ListSection>
  );
}

function Mods({ mods, enabled }: { mods: readonly Mod[]; enabled: readonly string[] }): JSX.Element {
  return (
    <ListSection title="Mods with data in it">
      {mods.length === 0 && <p class="aside">No mod has data in this save.</p>}
      {mods.map(({ assembly, components, systems }) => (
        <details key={assembly}>
          <summary>
            <span class="name">{assembly}</span>{" "}
            <small>
              {[
                components.length > 0 && plural(components.length, "component"),
                systems.length > 0 && plural(systems.length, "system"),
              ]
                .filter(Boolean)
                .join(", ")}
            </small>
          </summary>
          <PagedList items={components}>
            {({ name, entities, bytes }) => (
              <PlainRow title={name} detail={`${plural(entities, "entity", "entities")}, ${plural(bytes, "byte")}`} />
            )}
          </PagedList>
          <PagedList items={systems}>
            {({ name, bytes }) => (
              <PlainRow title={name} detail={`a system${bytes === null ? "" : `, ${plural(bytes, "byte")}`}`} />
            )}
          </PagedList>
        </details>
      ))}
      {enabled.length > 0 && (
        <details>
          <summary>
            <span class="name">All that the city was ever saved with</span>{" "}
            <small>{plural(enabled.length, "mod")}</small>
          </summary>
          <PagedList items={enabled}>{(name) => <PlainRow title={name} />}</PagedList>
        </details>
      )}
    </ListSection>
  );
}
