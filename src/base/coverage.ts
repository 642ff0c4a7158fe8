// What a result does not cover. Readers record it here, and whoever gives a verdict must state it.

import { checkArgument, listOf } from "./arguments.js";
import { formatCount, plural } from "./wording.js";

/** One thing that could not be read or judged. */
export interface Gap {
  /** Its kind, such as `no-layout` or `does-not-fit`. */
  readonly rule: string;
  /** The component, system or file. */
  readonly name: string;
  /** What is missing and why, as a sentence that names it. */
  readonly message: string;
  /** What would mend it. */
  readonly remedy?: string;
  /** Whether the user asked about it. The result is then no pass; otherwise this is only a limit of the result. */
  readonly asked: boolean;
}

/** A finding, a difference or a gap, by what can name it. */
export interface Ignorable {
  readonly rule?: unknown;
  readonly name?: unknown;
  readonly component?: unknown;
  readonly oldComponent?: unknown;
  readonly file?: unknown;
}

const GAPS_LISTED_PER_RULE = 10;

/** Collects what could not be read, so that a verdict can say how much it covers. */
export class Coverage {
  private readonly found = new Map<string, Gap>();
  private readonly shares = new Map<string, { read: number; total: number }>();
  private ignored: { rule: string; name?: string }[] = [];

  /** The same gap can be met twice. It counts once, and as asked about if it ever was. */
  add(gap: Gap): void {
    const key = `${gap.rule}:${gap.name}`;
    if (!this.found.has(key) || (gap.asked && !this.found.get(key)?.asked)) this.found.set(key, gap);
  }

  /** How much the verdict covers, as in "700 of 745 components". `things` is in the plural. */
  count(things: string, read: number, total: number): void {
    this.shares.set(things, { read, total });
  }

  /** Each item is `RULE`, or `RULE:NAME` for one thing. */
  ignore(items: readonly string[]): void {
    this.ignored = listOf(items, "string", "items").map((item) => {
      const [rule, ...name] = item.toLowerCase().split(":");
      return { rule: rule.trim(), name: name.length > 0 ? withSlashes(name.join(":").trim()) : undefined };
    });
  }

  /** A type goes by its name with or without the namespace, and a file by its path or the end of it. */
  isIgnored(finding: Ignorable): boolean {
    checkArgument(finding, "object", "finding");
    const { rule, name, component, oldComponent, file } = finding;
    return this.ignored.some((item) => {
      if (item.rule !== rule) return false;
      const isNamed = (own: unknown): boolean => {
        const text = typeof own === "string" ? withSlashes(own.toLowerCase()) : "";
        return text === item.name || [".", "+", "/"].some((mark) => text.endsWith(mark + item.name));
      };
      return item.name === undefined || [name, component, oldComponent, file].some(isNamed);
    });
  }

  /** Ignored ones too. */
  get allGaps(): Gap[] {
    return [...this.found.values()];
  }

  /** Those that were asked about come first. */
  get gaps(): Gap[] {
    return this.allGaps.filter((gap) => !this.isIgnored(gap)).sort((a, b) => Number(b.asked) - Number(a.asked));
  }

  /** Whether all that the user asked about was read. */
  get isAnswered(): boolean {
    return !this.gaps.some(({ asked }) => asked);
  }

  /** "no findings" becomes "no findings in 700 of 745 components". */
  qualify(verdict: string): string {
    const shares = [...this.shares].filter(([, { total }]) => total > 0);
    const parts = shares.map(([things, { read, total }]) => `${formatCount(read)} of ${formatCount(total)} ${things}`);
    if (shares.some(([, { read, total }]) => read < total)) return `${verdict} in ${parts.join(", ")}`;
    const { length } = this.gaps;
    return length > 0 ? `${verdict} in what was read; ${plural(length, "item")} left out` : verdict;
  }

  /** The keys that a JSON result gains where it has gaps. */
  toJSON(): { unread?: Gap[]; covered?: Record<string, { read: number; total: number }> } {
    const { gaps } = this;
    if (gaps.length === 0) return {};
    return { unread: gaps, ...(this.shares.size > 0 && { covered: Object.fromEntries(this.shares) }) };
  }
}

/** For people: the first few gaps of each rule, and each remedy once. */
export function describeGaps(gaps: readonly Gap[], most = GAPS_LISTED_PER_RULE): string[] {
  const groups = new Map<string, Gap[]>();
  for (const gap of gaps) {
    const heading = `${gap.asked ? "not read" : "not covered"}: ${gap.rule}`;
    if (!groups.get(heading)?.push(gap)) groups.set(heading, [gap]);
  }
  return [...groups].flatMap(([heading, group]) => [
    `${heading} (${formatCount(group.length)})`,
    ...group.slice(0, most).map(({ message }) => `  ${message}`),
    ...(group.length > most ? [`  and ${formatCount(group.length - most)} more (JSON lists them)`] : []),
    ...new Set(group.slice(0, most).flatMap(({ remedy }) => (remedy ? `  to mend: ${remedy}` : []))),
  ]);
}

function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
