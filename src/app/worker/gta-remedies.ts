// How a modder mends what a repair does not: one sentence for each group of GTA's rules.

import type { GroupRule } from "../../gta/iii-vc/findings.js";
import type { GtaVRule } from "../../gta/v/check/check.js";

const REMEDIES: [rules: (GroupRule | GtaVRule)[], sentence: string][] = [
  // III and Vice City
  [
    [
      "syntax",
      "missing-fields",
      "extra-fields",
      "unknown-type",
      "stray-lines",
      "missing-end",
      "bad-placement",
      "bad-model",
    ],
    "Correct that line in a text editor.",
  ],
  [["game-misreads"], "Save the file as plain text, without what the message names."],
  [["group-size"], "Give the group exactly 12 node lines, padded with null nodes."],
  [["slot-order"], "Put the internal nodes first, then the externals, then the nulls, and correct each next to match."],
  [["bad-next"], "Make next name another node of the group, or −1 for none."],
  [["untied-external", "external-links"], "Link the external with exactly one internal node of its group."],
  [["bad-lanes", "laneless-link"], "Give the externals at the ends of this road at least one lane."],
  [["over-limit"], "Remove or move some nodes, or run the game with a limit adjuster."],
  [
    ["open-external"],
    "If the way should go on, move the external onto that of the next group. A dead end needs nothing.",
  ],
  [["lane-mismatch"], "Give one side of the join the other's lanes, with left and right swapped."],
  [["height-gap", "mixed-join"], "If these two should not join, move their externals apart."],
  [["island"], "If traffic should reach these nodes, join them to the network with a pair of externals."],
  [["duplicate-group"], "Delete one of the two groups."],
  [["same-position"], "Move or delete one of the two nodes."],
  [["width-capped", "too-many-lanes"], "Lower the value to what the game stores."],
  [
    ["undefined-model", "dynamic-model"],
    "Attach the group to a model that an .ide defines and object.dat does not list.",
  ],
  [["odd-value"], "If the value is a slip, set one within the usual range."],
  [["model-name"], "Correct the model's id or its name, so that both mean the same model."],
  [["ignored-section"], "Move the groups to an .ide file."],
  [["missing-file"], "Choose the folder that holds this file too, or take it off the list."],
  // V
  [["self-link", "duplicate-link", "mixed-link"], "Remove the link."],
  [["half-disabled"], "Set or clear the node's Disabled flag, which writes both of its bits."],
  [["square-conflict"], "Only one mod's square is loaded. The command joins them: pathpack merge BASE MOD… -o FOLDER"],
  [["unreadable-file"], "Get a fresh copy of this file from the mod's author."],
  [["sealed-file"], "Only the mod's author can check or change this file."],
];

export function gtaRemedy(rule: string): string | undefined {
  return REMEDIES.find(([rules]) => rules.some((own) => own === rule))?.[1];
}
