// For a save that the game will not load: the deep check, the mod that it blames, and a rescued copy.

import type { JSX } from "preact";
import { capitalised } from "../../../view/page/model/subjects.js";
import type { CheckOutcome, Consent, Repaired, RescueQuestion } from "../../protocol.js";
import { DownloadButton } from "../files.js";
import { ask, JobStatus, useJob } from "../job.js";
import { ModDllRequest, useDlls } from "./dlls.js";
import { CopyNotice, downloaded } from "./mend.js";
import { useSource } from "./source.js";

/** `checked` is the deep check's outcome, once it has run. */
export function DeepCheck({ checked, onStart }: { checked?: CheckOutcome; onStart(): void }): JSX.Element {
  const { dlls } = useDlls();
  const misfits =
    checked?.marks.map(({ finding }) => finding).filter(({ mod, severity }) => mod && severity === "error") ?? [];
  const mods = [...new Set(misfits.map(({ mod = "" }) => mod))];
  // Each is `migrate SAVE --from-layouts OLD --layouts NEW`, where an earlier release fits the data.
  const commands = mods.map((name) => misfits.find(({ mod }) => mod === name)?.mendCommand ?? []);
  const [from, to] = ["--from-layouts", "--layouts"].map((flag) =>
    commands.flatMap((words) => (words.includes(flag) ? words[words.indexOf(flag) + 1] : [])),
  );
  const waiting = mods.filter((_, at) => commands[at].length === 0);
  if (mods.length > 0) {
    return (
      <div class="deep">
        <p class="notice error">
          The game cannot load this save with the installed <b>{mods.join(" and ")}</b>, which reads other data than the
          save holds.
        </p>
        {waiting.length > 0 && (
          <>
            <p class="aside">
              To rescue it, give the DLL of {waiting.join(" and ")} that the city was last saved with.
              {waiting.some((name) => dlls.filter(({ assembly }) => assembly === name).length > 1) &&
                " None of the earlier ones so far fits."}
            </p>
            <ModDllRequest areEarlier />
          </>
        )}
        {from.length > 0 && <Rescue from={from} to={to} left={waiting} />}
      </div>
    );
  }
  if (!checked) {
    return (
      <div class="deep">
        <h3>If the game will not load it</h3>
        <p class="aside">
          The deep check reads every component. With your mods' DLLs, it names a mod whose data does not fit.
        </p>
        <div class="buttons">
          <button type="button" class="button" onClick={onStart}>
            Run the deep check
          </button>
        </div>
      </div>
    );
  }
  return (
    <div class="deep">
      <h3>Deep check</h3>
      <p class="aside">
        {checked.unreadMods.length > 0
          ? `It could not read all the data of ${checked.unreadMods.join(", ")}. It needs each mod's DLL for that.`
          : "No mod's data is at fault."}
      </p>
      {checked.unreadMods.length > 0 && <ModDllRequest />}
    </div>
  );
}

/** `left` is the mods that the copy cannot help with yet. */
function Rescue({ from, to, left }: { from: string[]; to: string[]; left: readonly string[] }): JSX.Element {
  const { chosen } = useSource();
  const job = useJob<Repaired | RescueQuestion>();
  const rescue = (consent: Consent): void =>
    job.start("Rescuing", async (onStep) => {
      const outcome = await ask("rescue", [chosen, { from, to, consent }], onStep);
      return "question" in outcome ? outcome : downloaded(outcome);
    });
  const { result } = job;
  return (
    <>
      <div class="buttons">
        <DownloadButton class="button primary" isBusy={Boolean(job.step)} onStart={() => rescue({})}>
          Download a rescued copy
        </DownloadButton>
      </div>
      <p class="aside">
        An earlier release fits, so the copy gets its data as the installed one reads it. Your own save is not changed.
        {left.length > 0 && ` It leaves the data of ${left.join(" and ")} as it is.`}
      </p>
      <JobStatus job={job} />
      {result && "question" in result && (
        <div class="notice warning question" role="status">
          <p>{capitalised(result.question)}.</p>
          <div class="buttons">
            <DownloadButton class="button" onStart={() => rescue(result.consent)}>
              Go on all the same
            </DownloadButton>
          </div>
        </div>
      )}
      {result && "files" in result && <CopyNotice copy={result} />}
    </>
  );
}
