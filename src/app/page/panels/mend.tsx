import type { JSX } from "preact";
import { plural } from "../../../base/wording.js";
import { Icon } from "../../../view/page/parts/icons.js";
import { PagedList } from "../../../view/page/parts/lists.js";
import { Notes } from "../../../view/page/parts/notes.js";
import type { CheckOutcome, Repaired } from "../../protocol.js";
import { download } from "../files.js";
import { ask, JobStatus, useJob } from "../job.js";
import { useSource } from "./source.js";

export function MendPanel({ checked: { marks, canRepair, notes } }: { checked: CheckOutcome }): JSX.Element {
  const { chosen, isSave } = useSource();
  const job = useJob<Repaired>();
  const errors = marks.filter(({ finding }) => finding.severity === "error").length;
  const repair = (): void =>
    job.start("Repairing", async (onStep) => {
      const repaired = await ask("repair", [chosen], onStep);
      for (const file of repaired.files) download(file, file.name);
      return repaired;
    });
  return (
    <div class="mend">
      <p class="verdict">
        {marks.length === 0 ? "No findings" : `${plural(errors, "error")}, ${plural(marks.length - errors, "warning")}`}
      </p>
      {marks.length === 0 && (
        <p class="aside">
          There is nothing to mend. Click the map to see {isSave ? "who uses a road" : "a node or a link"}.
        </p>
      )}
      <Notes notes={notes} />
      {canRepair && (
        <>
          <button type="button" class="button primary" onClick={repair}>
            <Icon name="download" /> Download a repaired copy
          </button>
          <p class="aside">Your own {isSave ? "save is" : "files are"} not changed.</p>
        </>
      )}
      <JobStatus job={job} />
      {job.result && (
        <div class="notice done" role="status">
          {job.result.files.length > 1 && (
            <p>Put both files beside your other saves. If the browser held one back, take it from here:</p>
          )}
          {job.result.files.map((file) => (
            <button type="button" key={file.name} class="link file" onClick={() => download(file, file.name)}>
              <Icon name="download" /> {file.name}
            </button>
          ))}
          <details>
            <summary>What was changed</summary>
            <PagedList items={job.result.report}>{(line) => <small>{line}</small>}</PagedList>
          </details>
        </div>
      )}
    </div>
  );
}
