import type { JSX } from "preact";
import { Icon } from "../../../view/page/parts/icons.js";
import { inputsOf } from "../../protocol.js";
import { download } from "../files.js";
import { ask, JobStatus, useJob } from "../job.js";
import { useSource } from "./source.js";

interface Props {
  readonly by: string;
  readonly through?: number;
  readonly isComparison?: boolean;
}

/** The table that `traffic --by` gives, whole, whatever the map's filters. */
export function DownloadTable({ by, through, isComparison }: Props): JSX.Element {
  const { chosen, earlier } = useSource();
  const job = useJob<void>();
  const what = [isComparison && "changes", `by ${by}`, through !== undefined && `through ${through}`].filter(Boolean);
  const start = (): void =>
    job.start("Making the table", async (onStep) => {
      const table = await ask("table", [chosen, { by, through, earlier: isComparison ? earlier : undefined }], onStep);
      download(table, `${[inputsOf(chosen)[0].replace(/\.[^.]*$/, ""), ...what].join(" ")}.csv`);
    });
  return (
    <>
      <button
        type="button"
        class="link"
        aria-label={`CSV ${what.join(" ")}`}
        aria-busy={Boolean(job.step)}
        onClick={start}
      >
        <Icon name="download" /> CSV
      </button>
      {job.failure && <JobStatus job={job} />}
    </>
  );
}
