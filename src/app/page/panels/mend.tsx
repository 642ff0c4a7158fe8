import type { ComponentChildren, JSX } from "preact";
import { plural } from "../../../base/wording.js";
import { isMendedByRepair } from "../../../view/page/cards/finding-card.js";
import { boundsAround } from "../../../view/page/model/highlights.js";
import { usePage } from "../../../view/page/model/page-context.js";
import { capitalised } from "../../../view/page/model/subjects.js";
import { PagedList } from "../../../view/page/parts/lists.js";
import { Notes } from "../../../view/page/parts/notes.js";
import type { CheckOutcome, Repaired } from "../../protocol.js";
import { DownloadButton, download } from "../files.js";
import { ask, JobStatus, useJob } from "../job.js";
import { useSource } from "./source.js";

export function MendPanel({ checked, children }: { checked: CheckOutcome; children: ComponentChildren }): JSX.Element {
  const { marks, verdict, isClean, notes } = checked;
  const { notes: ofMap = [] } = usePage().scene;
  const { chosen, isSave } = useSource();
  const job = useJob<Repaired>();
  const repairable = marks.filter(isMendedByRepair).length;
  const repair = (): void =>
    job.start("Repairing", async (onStep) => downloaded(await ask("repair", [chosen], onStep)));
  return (
    <div class="mend">
      <p class="verdict">{capitalised(verdict)}</p>
      <Notes notes={notes.filter((note) => !ofMap.includes(note))} />
      {isClean && (
        <p class="aside">
          There is nothing to mend in the paths. Click the map to see {isSave ? "who uses a road" : "a node or a link"}.
        </p>
      )}
      {repairable > 0 && (
        <>
          <DownloadButton class="button primary" isBusy={Boolean(job.step)} onStart={repair}>
            Download a repaired copy
          </DownloadButton>
          <p class="aside">
            It deals with {repairable === marks.length ? "all" : repairable} of the findings.{" "}
            {isSave
              ? "Your own save is not changed."
              : "A link that cannot be mended is deleted, which cuts its road. Your own files are not changed."}
          </p>
        </>
      )}
      <JobStatus job={job} />
      {job.result && <CopyNotice copy={job.result} />}
      {children}
    </div>
  );
}

export function downloaded(copy: Repaired): Repaired {
  for (const file of copy.files) download(file, file.name);
  return copy;
}

/** What was downloaded, where it goes, and what changed. */
export function CopyNotice({ copy: { files, where, report, cuts } }: { copy: Repaired }): JSX.Element {
  const { frame } = usePage();
  const cutRow = ({ message, position }: Repaired["cuts"][number]): JSX.Element => {
    const bounds = position && boundsAround([[position]]);
    return (
      <button type="button" class="row" disabled={!bounds} onClick={() => bounds && frame(bounds)}>
        <small>{capitalised(message)}</small>
      </button>
    );
  };
  return (
    <>
      <div class="notice done" role="status">
        <p>{where}</p>
        {files.map((file) => (
          <DownloadButton key={file.name} class="link file" onStart={() => download(file, file.name)}>
            {file.name}
          </DownloadButton>
        ))}
        <details>
          <summary>What was changed</summary>
          <PagedList items={report}>{(line) => <small>{line}</small>}</PagedList>
        </details>
      </div>
      {cuts.length > 0 && (
        <div class="notice error cuts">
          <b>The copy cuts {plural(cuts.length, "road")}</b>
          <p class="aside">
            Traffic no longer passes there. Press one to see it, and link it anew in a map editor unless it is meant to
            end.
          </p>
          <PagedList items={cuts} first={5}>
            {cutRow}
          </PagedList>
        </div>
      )}
    </>
  );
}
