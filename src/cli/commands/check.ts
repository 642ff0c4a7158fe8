import type { Command } from "commander";
import { describePlace, type Finding } from "../../base/finding.js";
import { formatCount, plural, printable } from "../../base/wording.js";
import type { Dataset } from "../../formats/format.js";
import { commandLine } from "../../node/command-line.js";
import { addExamples, addFormatOptions, INPUT_HELP, withInput } from "../inputs.js";
import { paint, print, printJsonList } from "../terminal.js";

const SHOWN_PER_RULE = 10;

interface Group {
  count: number;
  shown: Finding[];
}

export function define(command: Command): void {
  command
    .argument("<INPUT...>", INPUT_HELP)
    .option("--json", "print every finding as JSON")
    .option("--all", `list every finding, not the first ${SHOWN_PER_RULE} of each rule`);
  const options = addFormatOptions(command);
  addExamples(command, "city.cok", "data/gta_vc.dat --limit nodes=20000");
  command.action((paths: string[], flags: { json?: boolean; all?: boolean }) =>
    withInput(command, paths, options(), async ({ dataset, cannot }) => {
      const findings = [...(await (dataset.check?.() ?? cannot()))];
      if (findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
      if (flags.json) return printJsonList("findings", findings);
      const input = commandLine([...paths, ...options().arguments]);
      return print(describe(findings, flags.all ? findings.length : SHOWN_PER_RULE, dataset, input));
    }),
  );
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
    yield "\n";
  }
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const summary = `${plural(errors, "error")}, ${plural(findings.length - errors, "warning")}`;
  yield `${findings.length === 0 ? paint("green", "no findings") : summary}\n`;
}
