import type { Finding, Rule, Severity } from "../../../base/finding.js";

const repaired = (severity: Severity, remedy: string): Rule => ({ severity, remedy, mend: "repair" });
const REMOVE_LINK = "Remove the link.";
const RELINK = "A repair finds the node that was meant by its position, and deletes the link if that node is gone.";

export const GTA_V_RULE_TABLE = {
  "dangling-link": repaired("error", RELINK),
  "no-reverse-link": repaired("error", RELINK),
  "mixed-link": { severity: "error", remedy: REMOVE_LINK },
  "node-address": {
    severity: "error",
    remedy: "Give the file its own name back, or restore the node that was cut out by hand.",
  },
  "node-order": repaired("error", "A repair puts the vehicle nodes first."),
  "node-count": repaired("error", "A repair counts the nodes again."),
  "junction-reference": { severity: "error", remedy: "Correct or delete the reference in the square's XML." },
  limit: { severity: "error", remedy: "Lower the value to what a .ynd holds." },
  "lanes-not-mirrored": repaired("warning", "A repair gives both ends of the link the same lanes."),
  "self-link": { severity: "warning", remedy: REMOVE_LINK },
  "duplicate-link": { severity: "warning", remedy: REMOVE_LINK },
  "outside-square": repaired("warning", "A repair moves the node into the file of the square where it lies."),
  "half-disabled": {
    severity: "warning",
    remedy: "Set or clear the node's Disabled flag, which writes both of its bits.",
  },
  "junction-order": {
    severity: "warning",
    remedy: "In the square's XML, list the references and height maps in order of node.",
  },
  "record-order": { severity: "warning", remedy: "Any edit of the square writes its records in order." },
  // These are about files and layers, so `checkYndNetwork` never reports them.
  "unreadable-file": { severity: "error", remedy: "Get a fresh copy of this file from the mod's author." },
  "sealed-file": { severity: "warning", remedy: "Only the mod's author can check or change this file." },
  "not-started": {
    severity: "warning",
    remedy: "If the resource should run, start it in server.cfg and check again. If not, nothing needs doing.",
  },
  "square-conflict": {
    severity: "warning",
    remedy:
      "The game loads only one mod's square. Given the game's own map, the command pathpack merge joins the mods.",
  },
} as const satisfies Record<string, Rule>;

export type GtaVRule = keyof typeof GTA_V_RULE_TABLE;

/** Every rule, with its severity. */
export const GTA_V_RULES = Object.fromEntries(
  Object.entries(GTA_V_RULE_TABLE).map(([rule, { severity }]) => [rule, severity]),
) as Readonly<Record<GtaVRule, Severity>>;

export function gtaVFinding(rule: GtaVRule, message: string, where: Pick<Finding, "file" | "line" | "node">): Finding {
  return { rule, severity: GTA_V_RULES[rule], message, ...where };
}
