import { plural } from "../../../base/wording.js";
import { LEFT_TO_GAME } from "../../../pathfind/rules.js";

// What a patch tells the user beside its changes: what was lost, what was not done and why, and what the game will do.
const NOTES = {
  informationCut: (count) =>
    `fields that this layout lacks were dropped from the information of ${plural(count, "path")}`,
  riders: (count) =>
    `${plural(count, "rider")} kept their elements, or passengers would get off at the next stop; they find a new path on leaving the vehicle`,
  unstuck: (count) =>
    `Stuck was cleared from ${plural(count, "path")}, which only postpones the game's own remedy for a blockage`,
  doomed: (count) =>
    `Stuck or Failed was set on ${plural(count, "path")}; the game may send their owners home or delete them`,
  skipped: (count) => `skipped ${plural(count, "path")} without a PathOwner: no safe way to redo them is known`,
  awaiting: (count) => `left ${plural(count, "faulty path")} awaiting the game, which will find them anew`,
  stuck: (count) => `left ${plural(count, "stuck path")} alone: ${LEFT_TO_GAME.stuck}`,
  failed: (count) => `left ${plural(count, "failed path")} alone: ${LEFT_TO_GAME.failed}`,
} satisfies Record<string, (count: number) => string>;

type Event = keyof typeof NOTES;

/** Counts the paths that each note is about. */
export class Tally {
  private readonly counts = new Map<Event, number>();

  add(event: Event): void {
    this.counts.set(event, (this.counts.get(event) ?? 0) + 1);
  }

  notes(): string[] {
    return [...this.counts].map(([event, count]) => NOTES[event](count));
  }
}
