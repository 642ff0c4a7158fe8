import type { JSX } from "preact";
import { IconButton } from "../../../view/page/parts/icons.js";
import { Notes } from "../../../view/page/parts/notes.js";
import type { SceneChanges } from "../../../view/scene.js";
import { type Chosen, inputsOf } from "../../protocol.js";
import { chosenOf } from "../choice.js";
import { Chooser } from "../files.js";
import { type Job, JobStatus } from "../job.js";
import { DownloadTable } from "./download-table.js";

export interface ComparedSaves {
  readonly earlier: Chosen;
  readonly changes: SceneChanges;
  readonly notes: readonly string[];
}

interface Props {
  readonly job: Job<ComparedSaves>;
  onEarlier(earlier: Chosen): void;
  onLater(later: Chosen): void;
}

export function ComparePanel({ job, onEarlier, onLater }: Props): JSX.Element {
  if (job.result) {
    return (
      <>
        <div class="notice comparison">
          <p>
            Changes since <b>{inputsOf(job.result.earlier)[0]}</b>
          </p>
          <DownloadTable by="road" isComparison />
          <IconButton icon="close" label="Stop comparing" onClick={job.clear} />
        </div>
        <Notes notes={job.result.notes} />
      </>
    );
  }
  return (
    <>
      <div class="compare">
        Compare with
        <Chooser kind="file" class="link" onChoose={(files) => onEarlier(chosenOf(files))}>
          an earlier save
        </Chooser>
        or
        <Chooser kind="file" class="link" onChoose={(files) => onLater(chosenOf(files))}>
          a later save
        </Chooser>
      </div>
      <JobStatus job={job} />
    </>
  );
}
