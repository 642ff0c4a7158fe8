// The last tab: what `info` says, with a save's mods and self-test, or GTA's layers.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { formatCount, plural } from "../../../base/wording.js";
import { Facts, ListSection, PagedList, PlainRow } from "../../../view/page/parts/lists.js";
import { Notes } from "../../../view/page/parts/notes.js";
import { type About, type ChosenFile, inputsOf, type Mod } from "../../protocol.js";
import { type Choice, chosenOf } from "../choice.js";
import { Chooser } from "../files.js";
import { ask, type Job, JobStatus, useJob } from "../job.js";
import { Printout } from "../printout.js";
import { SelfTest } from "./self-test.js";
import { useSource } from "./source.js";

const FIGURES = ["city", "population", "version", "entities", "archetypes"];

/** `mayStart` holds it back until the more urgent work is done. */
function useAbout(mayStart: boolean): [About | undefined, JSX.Element] {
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
      {about && <Mods mods={about.figures.mods as Mod[]} enabled={about.figures.modsEnabled as string[]} />}
      <ListSection title="Self-test">
        <SelfTest chosen={chosen} />
      </ListSection>
    </>
  );
}

function Mods({ mods, enabled }: { mods: readonly Mod[]; enabled: readonly string[] }): JSX.Element {
  return (
    <ListSection title="Mods">
      {mods.length === 0 && <p class="aside">No mod has data in this save.</p>}
      {mods.map(({ assembly, components }) => (
        <details key={assembly}>
          <summary>
            <span class="name">{assembly}</span> <small>{plural(components.length, "component")}</small>
          </summary>
          <PagedList items={components}>
            {({ name, entities, bytes }) => (
              <PlainRow title={name} detail={`${plural(entities, "entity", "entities")}, ${plural(bytes, "byte")}`} />
            )}
          </PagedList>
        </details>
      ))}
      {enabled.length > 0 && (
        <details>
          <summary>
            <span class="name">Active when it was saved</span> <small>{plural(enabled.length, "mod")}</small>
          </summary>
          <PagedList items={enabled}>{(name) => <PlainRow title={name} />}</PagedList>
        </details>
      )}
    </ListSection>
  );
}

interface FilesProps {
  readonly mayStart: boolean;
  readonly notes?: readonly string[];
  onOpen(choice: Choice): void;
}

export function FilesPanel({ mayStart, notes, onOpen }: FilesProps): JSX.Element {
  const { chosen } = useSource();
  const [about, status] = useAbout(mayStart);
  const inputs = inputsOf(chosen);
  const addLayer = (files: ChosenFile[]): void => {
    // Most mods keep their files in a folder of the same name.
    const rename = (name: string): string => (inputs.includes(name) ? rename(`${inputs.length + 1} ${name}`) : name);
    const added = files.map((file) => ({ ...file, path: file.path.replace(/^[^/]+/, rename) }));
    onOpen({ chosen: chosenOf([...chosen.files, ...added], chosen.flags) });
  };
  const isIsland = chosen.flags?.network !== undefined;
  const switchNetwork = (): void =>
    onOpen({ chosen: chosenOf(chosen.files, isIsland ? undefined : { network: ["island"] }) });
  return (
    <>
      <Notes notes={notes} />
      <ListSection title="Opened, in load order">
        <PagedList items={inputs} first={8}>
          {(name) => <PlainRow title={name} />}
        </PagedList>
        <div class="buttons">
          <Chooser kind="folder" class="button" onChoose={addLayer}>
            Add a mod's folder
          </Chooser>
          {(isIsland || Boolean(about?.figures.island)) && (
            <button type="button" class="button" onClick={switchNetwork}>
              Show {isIsland ? "the mainland" : "Cayo Perico"}
            </button>
          )}
        </div>
      </ListSection>
      <ListSection title="Figures">
        {status}
        {about && <Printout text={about.lines.join("\n")} />}
      </ListSection>
    </>
  );
}
