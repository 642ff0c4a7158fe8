import type { JSX } from "preact";
import { IconButton } from "../../../view/page/parts/icons.js";
import { Facts } from "../../../view/page/parts/lists.js";
import { Notes } from "../../../view/page/parts/notes.js";
import type { SceneChanges } from "../../../view/scene.js";
import type { Chosen, ChosenFile } from "../../protocol.js";
import { chosenOf, layersOf, timeOfFile } from "../choice.js";
import { Chooser } from "../files.js";
import { type Job, JobStatus } from "../job.js";
import { useSource } from "./source.js";

export interface ComparedSaves {
  readonly earlier: Chosen;
  /** By owner. */
  readonly changes: Record<string, SceneChanges>;
  readonly notes: readonly string[];
}

export function ComparePanel({
  job,
  onEarlier,
}: {
  job: Job<ComparedSaves>;
  onEarlier(earlier: Chosen): void;
}): JSX.Element {
  const { chosen, onOpen } = useSource();
  if (job.result) {
    const { earlier, notes } = job.result;
    return (
      <>
        <div class="notice comparison">
          <Facts of={{ earlier: <SaveName of={earlier} />, later: <SaveName of={chosen} /> }} />
          <IconButton
            icon="swap"
            label="Swap the two saves"
            onClick={() => onOpen({ chosen: earlier, earlier: chosen })}
          />
          <IconButton icon="close" label="Stop comparing" onClick={job.clear} />
          <small>The map, and the lists below the changes, are of the later save.</small>
        </div>
        <Notes notes={notes} />
      </>
    );
  }
  const saveOf = (files: ChosenFile[]): Chosen => chosenOf(layersOf(files));
  return (
    <>
      <div class="compare">
        Compare with
        <Chooser kind="file" class="link" onChoose={(files) => onEarlier(saveOf(files))}>
          an earlier save
        </Chooser>
        or
        <Chooser kind="file" class="link" onChoose={(files) => onOpen({ chosen: saveOf(files), earlier: chosen })}>
          a later save
        </Chooser>
      </div>
      <JobStatus job={job} />
    </>
  );
}

function SaveName({ of: { layers } }: { of: Chosen }): JSX.Element {
  return (
    <>
      <b>{layers[0].name}</b> <small>{timeOfFile(layers[0].files[0])}</small>
    </>
  );
}
