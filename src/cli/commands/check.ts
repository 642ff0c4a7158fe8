import type { Command } from "commander";
import type { Gap } from "../../base/coverage.js";
import { describePlace, type Finding } from "../../base/finding.js";
import { formatCount, plural, printable } from "../../base/wording.js";
import type { Dataset } from "../../formats/format.js";
import { commandLine } from "../../node/command-line.js";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { paint, print, printJsonList, printLines } from "../terminal.js";
import { addIgnoreOption, coverage, gapKeys, gapLines, refuseUnknownRules } from "../verdict.js";

const SHOWN_PER_RULE = 10;

interface Flags {
  json?: boolean;
  all?: boolean;
  ignore?: string[];
}

interface Group {
  count: number;
  shown: Finding[];
}

export function define(command: Command): void {
  command
    .argument("<INPUT...>", INPUT_HELP)
    .option("--json", "print every finding as JSON")
    .option("--all", `list every finding, not the first ${SHOWN_PER_RULE} of each rule`);
  addIgnoreOption(command);
  const options = addFormatOptions(command);
  addExamples(command, "city.cok", "data/gta_vc.dat --limit nodes=20000", "stream --ignore no-reverse-link");
  command.action((paths: string[], flags: Flags) =>
    withInput(command, paths, options(), async ({ format, dataset, cannot }) => {
      const all = [...(await (dataset.check?.() ?? cannot()))];
      refuseUnknownRules(flags.ignore, [...(dataset.rules ?? []), ...all.map(({ rule }) => rule)]);
      const findings = all.filter((finding) => !coverage.isIgnored(finding));
      if (findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
      if (flags.json) return printJsonList("findings", findings, gapKeys());
      const input = commandLine([...paths, ...options().takenBy("patch", format.options).arguments]);
      await print(describe(findings, flags.all ? findings.length : SHOWN_PER_RULE, dataset, input));
      const gaps = gapLines(
        (gap) => findings.some((finding) => isAbout(finding, gap)),
        flags.all ? Infinity : undefined,
      );
      if (gaps.length > 0) await printLines([...gaps, ""]);
      await print(`${summary(findings, all.length - findings.length)}\n`);
    }),
  );
}

function isAbout({ rule, component, file }: Finding, gap: Gap): boolean {
  return rule === gap.rule && (component ?? file) === gap.name;
}

function* describe(findings: Finding[], most: number, dataset: Dataset, input: string): Generator<string> {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.rule}`;
    const group = groups.get(key) ?? { count: 0, shown: [] };
    groups.set(key, group);
    if (group.count++ < most) group.shown.push(finding);
  }
  for (const [, { count, shown }] of [...groups].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const { severity, rule } = shown[0];
    yield `${paint(severity === "error" ? "red" : "yellow", severity)} ${rule} (${formatCount(count)})\n`;
    for (const finding of shown)
      yield `  ${printable([describePlace(finding), finding.message].filter(Boolean).join(": "))}\n`;
    if (count > shown.length)
      yield paint("dim", `  and ${formatCount(count - shown.length)} more (--all lists them)\n`);
    const remedy = dataset.remedy?.(rule);
    if (remedy) yield `  to mend: ${printable(`pathpack patch ${input} ${remedy}`)}\n`;
    for (const line of new Set(shown.flatMap(({ mendCommand }) => (mendCommand ? commandLine(mendCommand) : []))))
      yield `  to mend: pathpack ${printable(line)}\n`;
    yield "\n";
  }
}

function summary(findings: readonly Finding[], ignored: number): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const counts = `${plural(errors, "error")}, ${plural(findings.length - errors, "warning")}`;
  const none = paint(coverage.isAnswered ? "green" : "yellow", "no findings");
  const rest = ignored > 0 ? ` (${formatCount(ignored)} ignored)` : "";
  return coverage.qualify(findings.length === 0 ? none : counts) + rest;
}
