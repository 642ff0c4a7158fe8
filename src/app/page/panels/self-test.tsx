import type { JSX } from "preact";
import type { Chosen } from "../../protocol.js";
import { ask, JobStatus, useJob } from "../job.js";
import { CopyButton, Printout } from "../printout.js";

/** It also works on a save that does not open, whose report matters most. */
export function SelfTest({ chosen }: { chosen: Chosen }): JSX.Element {
  const testing = useJob<string[]>();
  const test = (): void => testing.start("Testing", (onStep) => ask("selfTest", [chosen], onStep));
  return (
    <>
      <p class="aside">
        This tests pathpack on your save. The report names no city, file or mod. Sharing it, pass or fail, tells the
        project what real saves contain.
      </p>
      <div class="buttons">
        <button type="button" class="button" onClick={test}>
          Run the self-test
        </button>
        {testing.result && <CopyButton from="report" label="Copy the report" class="button primary" />}
      </div>
      <JobStatus job={testing} />
      {testing.result && <Printout id="report" text={testing.result.join("\n")} />}
    </>
  );
}
