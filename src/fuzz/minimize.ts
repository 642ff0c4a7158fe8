import { isWrongAnswer } from "./oracle.js";
import { type FuzzCase, formatRequest } from "./protocol.js";
import { type Incident, type PlayOptions, PROBE, type Session } from "./session.js";
import { simplerSequences } from "./shrink.js";

export interface Minimized extends Incident {
  /** It was seen to fail in a new process, with just these requests. */
  reproduced: boolean;
  /** False if the time for shrinking ran out. */
  minimal: boolean;
}

const SHORTEST_WAIT = 0.25;

export async function minimize(
  found: Incident,
  session: Session,
  timeout: number,
  seconds: number,
): Promise<Minimized> {
  if (found.sequence[0] === PROBE) return { ...found, reproduced: true, minimal: true };
  const deadline = performance.now() + 1000 * seconds;
  const inTime = (): boolean => performance.now() < deadline;

  async function failsAlike(sequence: readonly FuzzCase[], options: PlayOptions): Promise<Incident | undefined> {
    const again = await session.play(sequence, options);
    if (!again) return undefined;
    const alike = isWrongAnswer(found.fault) ? isWrongAnswer(again.fault) : again.fault.kind === found.fault.kind;
    return alike ? again : undefined;
  }

  async function shrink(from: Incident, options: PlayOptions): Promise<Minimized> {
    const tried = new Set([keyOf(from.sequence)]);
    let best = from;
    for (let improved = true; improved; ) {
      improved = false;
      for (const candidate of simplerSequences(best.sequence)) {
        if (!inTime()) return { ...best, reproduced: true, minimal: false };
        if (tried.size === tried.add(keyOf(candidate)).size) continue;
        const again = await failsAlike(candidate, { ...options, deadline });
        if (!again) continue;
        best = again;
        improved = true;
        break;
      }
    }
    return { ...best, reproduced: true, minimal: true };
  }

  // The quick way: one process, and no long wait for a hang. So its result has to be confirmed the proper way.
  const shortWait = Math.min(timeout, Math.max(SHORTEST_WAIT, 10 * session.slowestReply));
  const alone = { ...found, sequence: found.sequence.slice(-1) };
  const quick = await shrink(alone, { timeout: shortWait, reuse: true });
  const confirmed = await failsAlike(quick.sequence, { timeout });
  if (confirmed) return { ...quick, ...confirmed };

  // The adapter carries state from one request to the next: find how much of the history it takes.
  for (let length = 1; length < 2 * found.sequence.length && inTime(); length *= 2) {
    const again = await failsAlike(found.sequence.slice(-length), { timeout, deadline });
    if (again) return shrink(again, { timeout });
  }
  return { ...alone, reproduced: false, minimal: false };
}

function keyOf(sequence: readonly FuzzCase[]): string {
  return sequence.map(formatRequest).join("\n");
}
