import { PathpackError } from "../../../base/errors.js";
import { printable } from "../../../base/wording.js";
import type { Failure } from "../../../fuzz/adapter/campaign.js";
import { parseRequest } from "../../../fuzz/paths/protocol.js";
import { describeCounts, describeFailure, type FuzzReport, fuzzAdapter } from "../../../fuzz/paths/run.js";
import { AdapterProcess } from "../../../node/adapter/adapter-process.js";
import { paint, print, printJson } from "../../terminal.js";
import { describeReplay, describeTotals, type FuzzJob, replayCommand, watchProgress } from "./flags.js";

export async function fuzz(job: FuzzJob): Promise<Failure[]> {
  const { adapter, flags } = job;
  if (flags.compiler || flags.define)
    throw new PathpackError("usage", "--compiler and --define apply only to C# source");
  if (flags.ignore) throw new PathpackError("usage", "--ignore applies only to components and systems");
  const replay = job.replay?.map((lines) => lines.map(parseRequest));
  const report = await fuzzAdapter(() => new AdapterProcess(adapter), { ...flags, replay, progress: watchProgress() });
  const { failure } = report;
  if (!report.ok) process.exitCode = 1;
  if (flags.json)
    await printJson({
      ...report,
      failure: failure && { ...failure, replay: replayCommand(failure, report.seed, job) },
    });
  else await print(`${describe(report, job).join("\n")}\n`);
  return failure ? [failure] : [];
}

function describe(report: FuzzReport, job: FuzzJob): string[] {
  const { ok, failure, seed } = report;
  const totals = describeTotals(report, job);
  if (ok) return [`${paint("green", "passed")}: ${totals}`, ...describeCounts(report)];
  if (!failure) return [`${paint("red", "failed")}: the adapter skipped every case (${totals})`];
  return [
    `${paint("red", "failed")}: ${printable(failure.message)}`,
    ...describeFailure(failure),
    `Before it, ${totals}.`,
    ...describeReplay(failure, replayCommand(failure, seed, job)),
  ];
}
