import { plural } from "../../../base/wording.js";

/** Counts what a conversion drops, so that it reports only what really was there. */
export class Losses {
  private readonly counts = new Map<string, [count: number, noun: string]>();

  add(when: unknown, what: string, noun: string): void {
    if (!when) return;
    const entry = this.counts.get(what);
    if (entry) entry[0]++;
    else this.counts.set(what, [1, noun]);
  }

  get lines(): string[] {
    return [...this.counts].map(([what, [count, noun]]) => `${what} (${plural(count, noun)})`);
  }
}
