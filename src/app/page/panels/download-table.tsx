import type { JSX } from "preact";
import { filteredOwners, usePage } from "../../../view/page/model/page-context.js";
import { inputsOf } from "../../protocol.js";
import { DownloadButton, download } from "../files.js";
import { ask, JobStatus, useJob } from "../job.js";
import { useSource } from "./source.js";

interface Props {
  readonly by: string;
  readonly through?: number;
  readonly isComparison?: boolean;
  readonly isUnfiltered?: boolean;
}

/** The whole table that `traffic --by` gives, of the owners that the filter leaves. */
export function DownloadTable({ by, through, isComparison, isUnfiltered }: Props): JSX.Element {
  const { chosen, earlier } = useSource();
  const job = useJob<void>();
  const page = usePage();
  const owners = isUnfiltered ? undefined : filteredOwners(page);
  const what = [
    isComparison && "changes",
    `by ${by}`,
    through !== undefined && `through ${through}`,
    owners && `only ${owners.join(" and ") || "nobody"}`,
  ].filter(Boolean);
  const start = (): void =>
    job.start("Making the table", async (onStep) => {
      const table = await ask(
        "table",
        [chosen, { by, through, owners, earlier: isComparison ? earlier : undefined }],
        onStep,
      );
      download(table, `${[inputsOf(chosen)[0].replace(/\.[^.]*$/, ""), ...what].join(" ")}.csv`);
    });
  return (
    <>
      <DownloadButton class="link" label={`CSV ${what.join(" ")}`} isBusy={Boolean(job.step)} onStart={start}>
        CSV
      </DownloadButton>
      {job.failure && <JobStatus job={job} />}
    </>
  );
}
