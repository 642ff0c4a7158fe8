import { type PathRule, RULE_REMEDIES } from "../../pathfind/rules.js";
import { type CheckOutcome, type Chosen, inputsOf } from "../protocol.js";
import { gtaRemedy } from "./gta-remedies.js";
import type { OpenInput } from "./session.js";

export async function checked(session: OpenInput, chosen: Chosen): Promise<CheckOutcome> {
  const { dataset, isSave } = session;
  const earlierNotes = new Set(session.host.notes);
  const findings = [...((await dataset.check?.()) ?? [])];
  const marks = isSave ? (await session.city()).marks(findings) : ((await dataset.scene?.(true))?.marks ?? []);
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  const isRepaired = (rule: string): boolean => dataset.remedy?.(rule)?.split(" ").includes("--repair") ?? false;
  const inputs = inputsOf(chosen).map((name) => (name.includes(" ") ? `"${name}"` : name));
  const remedyOf = (rule: string): string => {
    const flags = dataset.remedy?.(rule);
    const sentence = isSave ? RULE_REMEDIES[rule as PathRule] : gtaRemedy(rule);
    if (isRepaired(rule)) return (isSave && sentence) || "The repaired copy mends this.";
    const command = flags && `The command can mend it: pathpack patch ${inputs.join(" ")} ${flags}`;
    return [sentence, command].filter(Boolean).join(" ") || "Only an edit of the file mends this.";
  };
  return {
    marks,
    remedies: Object.fromEntries(rules.map((rule) => [rule, remedyOf(rule)])),
    notes: [...session.host.notes].filter((note) => !earlierNotes.has(note)),
    canRepair: rules.some(isRepaired),
  };
}
